import { randomBytes } from 'node:crypto';
import { type Effect, type ToolContext, type ToolSet, tool } from '@bridle/core';
import { z } from 'zod';
import { declaredEffects } from '../boundary/declared.ts';
import { realPath } from '../boundary/paths.ts';
import { readScript } from '../rules/script.ts';
import { type Site, threadKey } from '../site.ts';
import type { Jobs } from './jobs.ts';
import { Output } from './output.ts';
import { liveOutput } from './progress.ts';
import { DEFAULT_TIMEOUT_SECONDS, runCommand } from './run.ts';

const MAX_TIMEOUT_SECONDS = 3600;
/** Linux refuses to start a program with an argument or variable over 128 KiB. */
const MAX_COMMAND_BYTES = 100_000;
const SAVED_OUTPUT_BYTES = 5_000_000;
const SAVED_OUTPUTS = 20;

const BLOCKED = /read-only file system|EROFS|permission denied|operation not permitted|resource busy|CONNECT tunnel/i;

export function shellTools(site: Site, jobs: Jobs): ToolSet {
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

  const id = z.string().describe('The id that shell returned');
  return {
    shell: tool({
      description:
        'Run a bash command in the workspace root. Each call is a new shell with no input, and what it starts ends with it. ' +
        'For a server or watcher, set background. Prefer the file tools for reading, searching and editing.',
      inputSchema: z.object({
        command: z.string().min(1),
        timeout_seconds: z
          .number()
          .positive()
          .max(MAX_TIMEOUT_SECONDS)
          .optional()
          .describe(`Default ${DEFAULT_TIMEOUT_SECONDS}. Not used in the background`),
        background: z.boolean().optional().describe('Return at once with an id for shell_output and shell_stop'),
      }),
      async effects({ command }, ctx): Promise<Effect[]> {
        if (command.includes('\0')) throw new Error('A command cannot contain a NUL character.');
        if (Buffer.byteLength(command) > MAX_COMMAND_BYTES) {
          throw new Error(`The command is over ${MAX_COMMAND_BYTES} bytes. Put it in a file with write_file.`);
        }
        const writes = await Promise.all(
          readScript(command).writes.map(
            async (path): Promise<Effect> =>
              path === undefined
                ? { kind: 'write' }
                : { kind: 'write', resource: await realPath(site.machine, site.root, path).catch(() => path) },
          ),
        );
        const kind = ctx.autonomy === 'plan' && site.sandbox === 'os' ? 'read' : 'exec';
        return [{ kind, resource: site.root }, ...writes];
      },
      preview: ({ command }) => command,
      async execute({ command, timeout_seconds: seconds = DEFAULT_TIMEOUT_SECONDS, background }, ctx) {
        const readOnly = isReadOnly(ctx);
        if (background) {
          const started = await jobs.start(threadKey(ctx), site, command, readOnly);
          return { failed: false, text: `Started ${started}. Read it with shell_output, and end it with shell_stop.` };
        }
        const output = new Output(SAVED_OUTPUT_BYTES);
        const live = liveOutput((data) => ctx.progress(data));
        const options = { readOnly, timeoutMs: seconds * 1000, abortSignal: ctx.abortSignal };
        const { exitCode, timedOut } = await runCommand(site, command, options, (chunk) => {
          output.add(chunk);
          live.add(chunk);
        }).finally(live.end);
        const text = (await present(output)).trimEnd();
        const lines = [
          text,
          timedOut && `[timed out after ${seconds} s: raise timeout_seconds, or set background]`,
          exitCode !== 0 && site.sandbox === 'os' && BLOCKED.test(text) && sandboxHint(readOnly),
          `[exit code ${exitCode}]`,
        ];
        return { failed: exitCode !== 0, text: lines.filter(Boolean).join('\n') };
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
      execute: ({ id, wait_seconds = 5 }, ctx) => jobs.read(threadKey(ctx), id, wait_seconds * 1000, ctx.abortSignal),
    }),
    shell_stop: tool({
      description: 'End a background command and read its last output.',
      inputSchema: z.object({ id }),
      // The command is the thread's own, so ending it needs nobody's leave.
      effects: [],
      idempotent: true,
      execute: ({ id }, ctx) => jobs.stop(threadKey(ctx), id),
    }),
  };
}

/** Autonomy can change between the gate and the start. A call that passed as a read stays one. */
function isReadOnly(ctx: ToolContext): boolean {
  return ctx.autonomy === 'plan' || declaredEffects(ctx)?.[0]?.kind === 'read';
}

function sandboxHint(readOnly: boolean): string {
  return readOnly
    ? '[The sandbox is read-only while planning.]'
    : '[The sandbox may have blocked this. Write only in the workspace or $TMPDIR. For git, MCP or Bridle configuration and .env files use the file tools, which ask the user.]';
}
