import { randomBytes } from 'node:crypto';
import { type ToolContext, type ToolSet, tool } from '@bridle/core';
import { z } from 'zod';
import { declaredEffects } from '../boundary/declared.ts';
import type { Rules } from '../rules/rules.ts';
import { readScript } from '../rules/script.ts';
import type { Site } from '../site.ts';
import { declare, lineOf, type ShellInput, workingFolder } from './declare.ts';
import { gitNeeds } from './git-needs.ts';
import type { Jobs } from './jobs.ts';
import { Refusals } from './notes.ts';
import { Output } from './output.ts';
import { liveOutput } from './progress.ts';
import { rightsIn } from './rights.ts';
import { DEFAULT_TIMEOUT_SECONDS, runCommand } from './run.ts';

const MAX_TIMEOUT_SECONDS = 3600;
const MAX_REQUESTED = 50;
const SAVED_OUTPUT_BYTES = 5_000_000;
const SAVED_OUTPUTS = 20;

export function shellTools(site: Site, jobs: Jobs, rules: Rules): ToolSet {
  const saved: string[] = [];

  /** The text for the model. Long output also goes to a file, where the model can search it. */
  async function present(output: Output): Promise<string> {
    if (!output.isCut) return output.text();
    const name = `output-${randomBytes(4).toString('hex')}.txt`;
    try {
      await site.machine.write(`${site.temp}/${name}`, output.start());
      if (saved.push(name) > SAVED_OUTPUTS) await site.machine.remove(`${site.temp}/${saved.shift()}`);
    } catch {
      // A full disk must not cost the model the result.
      return output.text();
    }
    return output.text(
      `; ${output.size > SAVED_OUTPUT_BYTES ? 'the first 5 MB are' : 'all of it is'} in $TMPDIR/${name}`,
    );
  }

  /** The `config` files that git needs and cannot be granted. It would fail to write them, and still exit with 0. */
  async function settingsOutOfReach({ command }: ShellInput, cwd: string): Promise<string[]> {
    const { confinement } = site;
    return confinement?.requests === 'deny'
      ? (await gitNeeds(site, confinement, cwd, readScript(command))).settings
      : [];
  }

  const id = z.string().describe('The id that shell returned');
  const owner = ({ threadId }: ToolContext): { site: Site; threadId: string } => ({ site, threadId });
  const request = (description: string): z.ZodOptional<z.ZodArray<z.ZodString>> =>
    z
      .array(z.string().min(1))
      .max(MAX_REQUESTED)
      .optional()
      .describe(site.confinement?.requests === 'ask' ? description : 'Leave out');
  return {
    shell: tool({
      description:
        'Run a bash command. Each call is a new shell, and what it starts ends with it. ' +
        'For a server or watcher, set background. Prefer the file tools for reading, searching and editing.',
      inputSchema: z.object({
        command: z.string().min(1),
        cwd: z.string().optional().describe('Default: the workspace root'),
        stdin: z.string().optional(),
        timeout_seconds: z
          .number()
          .positive()
          .max(MAX_TIMEOUT_SECONDS)
          .optional()
          .describe(`Default ${DEFAULT_TIMEOUT_SECONDS}. Not used in the background`),
        background: z.boolean().optional().describe('Return at once with an id for shell_output and shell_stop'),
        hosts: request('Exact hosts that it must reach. Asks the user once'),
        paths: request('Paths outside the workspace that it must write. Asks the user'),
      }),
      effects: (input, ctx) => declare(site, rules, input, ctx),
      preview: ({ command, cwd, stdin }) =>
        [cwd && `# in ${JSON.stringify(cwd)}`, stdin !== undefined && `# input: ${JSON.stringify(stdin)}`, command]
          .filter(Boolean)
          .join('\n'),
      async execute(input, ctx) {
        const { timeout_seconds: seconds = DEFAULT_TIMEOUT_SECONDS, background } = input;
        const rights = rightsIn(declaredEffects(ctx));
        // Autonomy can change between the gate and the start. A call that passed as a read stays one.
        const readOnly = rights.readOnly || ctx.autonomy === 'plan';
        const hosts = rights.hosts.filter((host) => !site.confinement?.reaches(host));
        if (hosts.length > 0) ctx.record({ hosts });
        const cwd = await workingFolder(site, input);
        const refusals = new Refusals(site, (message) => ctx.emit({ type: 'warning', message }));
        const launch = { ...rights, hosts, readOnly, cwd, onRefusal: refusals.add };
        if (background) return jobs.start(owner(ctx), lineOf(input), launch, refusals, ctx.abortSignal);

        const unsaved = readOnly ? [] : await settingsOutOfReach(input, cwd);
        const output = new Output(SAVED_OUTPUT_BYTES);
        const live = liveOutput((data) => ctx.progress(data));
        const options = { ...launch, timeoutMs: seconds * 1000, abortSignal: ctx.abortSignal };
        const { exitCode, timedOut } = await runCommand(site, lineOf(input), options, (chunk) => {
          output.add(chunk);
          live.add(chunk);
        }).finally(live.end);
        const text = (await present(output)).trimEnd();
        const refused = [...refusals.take(readOnly), ...refusals.unsavedSettings(unsaved)];
        const mode = readOnly ? 'plan' : rights.look ? 'look' : 'write';
        const lines = [
          text,
          ...(refused.length > 0 ? refused : refusals.explain(text, exitCode !== 0, mode)),
          timedOut &&
            `[timed out after ${seconds} s${refused.length > 0 ? '' : ': raise timeout_seconds, or set background'}]`,
          `[exit code ${exitCode}]`,
        ];
        return { failed: exitCode !== 0 || refusals.isIncomplete, text: lines.filter(Boolean).join('\n') };
      },
      toModelOutput: ({ output }) => ({ type: output.failed ? 'error-text' : 'text', value: output.text }),
    }),
    shell_output: tool({
      description: 'Read what a background command has printed since the last read, and whether it is still running.',
      inputSchema: z.object({
        id,
        wait_seconds: z.number().min(0).max(600).optional().describe('How long to wait for new output. Default 5'),
      }),
      effects: [],
      polls: true,
      execute: ({ id, wait_seconds = 5 }, ctx) => jobs.read(owner(ctx), id, wait_seconds * 1000, ctx.abortSignal),
    }),
    shell_stop: tool({
      description: 'End a background command and read its last output.',
      inputSchema: z.object({ id }),
      // The command is the thread's own, so ending it needs nobody's leave.
      effects: [],
      idempotent: true,
      execute: ({ id }, ctx) => jobs.stop(owner(ctx), id),
    }),
  };
}
