import { cpSync, existsSync, mkdtempSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { checklist, createAgent } from '@bridle/core';
import { workspace } from '@bridle/workspace';
import { differ } from './diff.ts';
import { modelFromEnvironment } from './model.ts';
import { scriptedFixer } from './script.ts';
import { ask, say, show, showDiff } from './terminal.ts';

const USAGE = 'Usage: npm start -- [--cwd DIR --check COMMAND "task"]';
const KEYS = 'ANTHROPIC_API_KEY, OPENAI_API_KEY, GOOGLE_GENERATIVE_AI_API_KEY, or OPENAI_BASE_URL and MODEL';

async function main(): Promise<boolean> {
  const { values, positionals } = parseArgs({
    options: { cwd: { type: 'string' }, check: { type: 'string' } },
    allowPositionals: true,
  });
  const model = await modelFromEnvironment();
  const task = positionals.join(' ');
  if (!model && (task || values.cwd || values.check)) throw new Error(`Your own task needs a real model. Set ${KEYS}.`);
  if (values.cwd && !(task && values.check)) throw new Error(`--cwd needs --check and a task.\n${USAGE}`);
  say(
    model
      ? `The model is ${model.modelId}.`
      : 'The model is scripted; everything else is real: the files, the edits and the tests.',
    'bold',
  );
  if (!model) say(`For a real model, set ${KEYS}.`, 'dim');

  const root = values.cwd ? ownProject(values.cwd) : sampleProject();
  const command = values.check ?? 'node --test';
  say(`Working in ${root}\n`, 'dim');

  const ws = workspace({ root, requests: 'ask', readBeforeWrite: true, rules: { allow: ['node --test'] } });
  const protect = ['{**/*.test.*,**/*.spec.*,test/**,tests/**,package.json}'];
  const changes = differ(root);
  const agent = createAgent({
    model: model ?? scriptedFixer(),
    instructions: 'You are a careful programmer. Find the cause, and make the smallest change that fixes it.',
    // Edits inside the root run. Commands run in the OS sandbox, and ask for the hosts and paths that they need.
    autonomy: 'act',
    plugins: [
      ws,
      changes,
      checklist({
        items: [{ id: 'check', description: `${command} passes`, check: ws.command(command, { protect }) }],
      }),
    ],
  });

  const abort = new AbortController();
  process.once('SIGINT', () => abort.abort());
  const run = agent.run(task || 'Make the tests pass.', { signal: abort.signal, onPending: ask });
  show(run);
  const { status, verified, reason, steps, changes: changed = [] } = await run;

  for (const change of changed) showDiff(`\n${changes.diff(change)}`);
  say(`\n${status}${verified ? ', verified' : ''} after ${steps} steps${reason ? `: ${reason}` : ''}`, 'bold');
  return status === 'completed';
}

function ownProject(folder: string): string {
  // npm runs scripts from the package's folder, and says where the user was.
  const root = resolve(process.env.INIT_CWD ?? '.', folder);
  if (!existsSync(root)) throw new Error(`There is no folder ${root}.`);
  return realpathSync(root);
}

function sampleProject(): string {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'bridle-')));
  cpSync(join(import.meta.dirname, 'project'), root, { recursive: true });
  return root;
}

const completed = await main().catch((error: Error) => console.error(error.message));
process.exit(completed ? 0 : 1);
