import { createInterface } from 'node:readline';
import { instructionFiles, memory } from '@bridle/conventions';
import { createAgent } from '@bridle/core';
import { sqliteStore } from '@bridle/sqlite';
import { chooseModel } from './model.ts';

const SHOWN_MESSAGES = 20;

const store = sqliteStore('.bridle/assistant/threads.db');
const agent = createAgent({
  model: chooseModel(),
  store,
  plugins: [
    // Confined, so that the AGENTS.md of a repository around this folder is no part of the persona.
    instructionFiles({ root: import.meta.dirname, confine: true }),
    memory({ dir: '.bridle/assistant/memory' }),
  ],
});

const [latest] = (await agent.threads({ limit: 1 })).threads;
let thread = agent.thread(latest?.id);
let answering: AbortController | undefined;

async function showHistory(): Promise<void> {
  const said = (await thread.inspect()).messages.flatMap(({ role, content, providerOptions }) => {
    if (providerOptions?.bridle?.note) return [];
    const text = typeof content === 'string' ? content : content.map((p) => (p.type === 'text' ? p.text : '')).join('');
    return text ? `${role === 'user' ? '> ' : ''}${text}` : [];
  });
  console.log(said.slice(-SHOWN_MESSAGES).join('\n'));
}

async function answer(input: string): Promise<void> {
  answering = new AbortController();
  try {
    const { status, reason } = await thread
      .run(input, { signal: answering.signal })
      .on('text-delta', ({ text }) => process.stdout.write(text))
      .on('tool-result', ({ toolName, status }) => console.log(`(${toolName}: ${status})`))
      .on('warning', ({ message }) => console.error(`Warning: ${message}`));
    console.log(status === 'completed' ? '' : `\n(Stopped: ${reason ?? status})`);
  } catch (error) {
    // The thread is intact, so the chat can go on.
    console.error(`Failed: ${(error as Error).message}`);
  }
  answering = undefined;
}

console.log('/new starts another conversation, and /exit ends the chat.');
if (latest) await showHistory();

const lines = createInterface({ input: process.stdin, output: process.stdout, prompt: '> ' });
let open = true;
lines.on('close', () => {
  open = false;
  if (process.stdin.isTTY) console.log();
});
lines.on('SIGINT', () => (answering ? answering.abort() : lines.close()));
lines.prompt();
for await (const line of lines) {
  const input = line.trim();
  if (input === '/exit') break;
  if (input === '/new') {
    thread = agent.thread();
    console.log('This is a new conversation. Memory is kept.');
  } else if (input) await answer(input);
  if (open) lines.prompt();
}
lines.close();
await store.close();
