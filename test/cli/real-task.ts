// Counts the answers that a task of the real-project suite takes in a terminal, on default settings and a scripted
// model. Needs tmux and the package registry. Run: node --conditions=bridle-source test/cli/real-task.ts [TASK]
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { scriptedDeveloper } from '../../scripts/eval/real/developer.ts';
import { prepare } from '../../scripts/eval/real/prepare.ts';
import { projects } from '../../scripts/eval/real/projects.ts';
import { buildPackages } from '../support/build.ts';
import { project } from './support/project.ts';
import { terminal } from './support/terminal.ts';

const WAIT_MS = 1_200_000;
const QUESTION = /^(Check each task .*|Allow \w+\?)\n→ 1\./m;
const END = /^(Completed|Unverified|Stopped).*/m;

/** The suite's scripted developer, behind the simulated provider. */
function asStep(model) {
  return async ({ body }) => {
    const results = [body.messages.at(-1).content].flat().filter(({ type }) => type === 'tool_result');
    const content = results.map(({ is_error, content }) => ({
      type: 'tool-result',
      output: { type: is_error ? 'error-text' : 'text', value: content },
    }));
    const reply = { text: '', calls: [] };
    for await (const part of (await model.doStream({ prompt: [{ role: 'tool', content }] })).stream) {
      if (part.type === 'text-delta') reply.text += part.delta;
      if (part.type === 'tool-call') reply.calls.push({ toolName: part.toolName, input: JSON.parse(part.input) });
    }
    return reply.calls.length > 0 ? { calls: reply.calls } : reply.text;
  };
}

await buildPackages({ types: false });
const scratch = mkdtempSync(join(tmpdir(), 'bridle-real-task-'));
const cleanUp = [() => rmSync(scratch, { recursive: true, force: true })];
try {
  const id = process.argv[2] ?? 'npm-fastq';
  const task = await prepare(
    projects.find((each) => each.id === id),
    join(scratch, 'releases'),
    scratch,
  );
  const app = await project(asStep(scriptedDeveloper(task)), {
    config: { sandbox: undefined },
    // The user's own home has their registry's settings.
    env: { ...process.env, BRIDLE_HOME: undefined, ANTHROPIC_API_KEY: 'test-key', XDG_CACHE_HOME: scratch },
    onEnd: (end) => cleanUp.unshift(end),
  });
  app.env.BRIDLE_HOME = join(app.folder, 'home');
  cpSync(task.folder, app.root, { recursive: true });
  const tty = await terminal(app, { rows: 60 });
  await tty.start('"Make the new tests pass, and commit the fix."');

  for (let answers = 1; ; answers++) {
    const screen = await tty.see(new RegExp(`${QUESTION.source}|${END.source}`, 'm'), WAIT_MS);
    const question = QUESTION.exec(screen)?.[1];
    if (!question) {
      console.log(`${END.exec(screen)[0]}\n${id}: ${answers - 1} answers`);
      break;
    }
    const always = /2\. (Always allow (?!this exact).*),/.exec(screen)?.[1];
    console.log(`${answers}. ${[...screen.matchAll(/^\? (.*)/gm)].at(-1)?.[1] ?? question}: ${always ?? 'Yes'}`);
    await tty.press(always ? '2' : '1');
    while ((await tty.screen()) === screen);
  }
  await tty.leave();
} finally {
  for (const end of cleanUp) await end();
}
