import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { createAgent } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import { onTestFinished } from 'vitest';

/** A temporary folder with these files. `{ link }` makes a symbolic link. */
export function folder(files = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'bridle-conventions-')));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  for (const [route, content] of Object.entries(files)) {
    const path = join(root, route);
    mkdirSync(dirname(path), { recursive: true });
    if (typeof content.link === 'string') symlinkSync(content.link, path);
    else writeFileSync(path, content);
  }
  return root;
}

/** Steps that each make one call, given as `[toolName, input]`. */
export const calling = (...calls) => calls.map(([toolName, input]) => ({ calls: [{ toolName, input }] }));

export const textOf = (messages) =>
  messages
    .flatMap(({ content }) => (typeof content === 'string' ? content : content.map(({ text }) => text)))
    .join('\n');

/** Runs an agent with a scripted model, and gives what the model and the host saw. */
export async function drive(agent, steps = [], { thread, metadata, ...options } = {}) {
  const model = scriptedModel([...steps, 'Done.']);
  const run = agent.thread(thread, { metadata }).run('Go', { model, ...options });
  const warnings = [];
  const results = [];
  run.on('warning', ({ message }) => warnings.push(message));
  run.on('tool-result', ({ status, output }) => results.push({ status, text: output.value }));
  const result = await run;
  const [first] = model.requests;
  return {
    ...result,
    warnings,
    results,
    requests: model.requests,
    system: textOf(first.prompt.filter(({ role }) => role === 'system')),
    tools: (first.tools ?? []).map(({ name }) => name).filter((name) => name !== 'read_output'),
  };
}

export const agentWith = (...plugins) => createAgent({ model: scriptedModel([]), plugins });

/** What a loader gives, and its warnings. */
export async function loaded(load, dir) {
  const warnings = [];
  return { items: await load(dir, { onWarning: (message) => warnings.push(message) }), warnings };
}

/** Ways in which editors save the same text. */
export const SAVED = {
  'a BOM': (text) => `\uFEFF${text}`,
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  'a BOM and CRLF': (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`,
  'CR alone': (text) => text.replaceAll('\n', '\r'),
  'UTF-16': (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
  'spaces after the fences': (text) => text.replace(/^---$/gm, '---  '),
  'blank lines around it': (text) => `\n\n${text}\n\n`,
  'no last newline': (text) => text.trimEnd(),
};
