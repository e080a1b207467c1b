import { createInterface } from 'node:readline/promises';
import { styleText } from 'node:util';
import type { Answer, Pending, Run } from '@bridle/core';

type Style = Parameters<typeof styleText>[0];

let midLine = false;
let lastQuestion: Promise<unknown> = Promise.resolve();

/** Text from a model or a file must not be able to steer the terminal. */
const printable = (text: string): string => text.replace(/\r\n/g, '\n').replace(/[^\P{Cc}\n\t]/gu, '\ufffd');

export function say(text: string, style?: Style): void {
  process.stdout.write(`${midLine ? '\n' : ''}${style ? styleText(style, printable(text)) : printable(text)}\n`);
  midLine = false;
}

export function showDiff(diff: string): void {
  for (const line of diff.trimEnd().split('\n'))
    say(line, line.startsWith('+') ? 'green' : line.startsWith('-') ? 'red' : undefined);
}

export function show(run: Run): void {
  run
    .on('text-delta', ({ text }) => {
      process.stdout.write(printable(text));
      midLine = !text.endsWith('\n');
    })
    .on('tool-call', ({ toolName, input }) => {
      const { command, path, file_path, pattern } = input as Record<string, string>;
      say(`  > ${toolName} ${command ?? pattern ?? path ?? file_path ?? ''}`, 'cyan');
    })
    .on('tool-result', ({ toolName, status, output }) => {
      if (status !== 'ok') say(`    ${toolName}: ${String(output.value).trim().split('\n').at(-1)}`, 'dim');
    })
    .on('retry', ({ message, delayMs }) => say(`Trying again in ${delayMs} ms: ${message}`, 'yellow'))
    .on('warning', ({ message }) => say(message, 'yellow'))
    .on('verdict', ({ verdict }) => {
      for (const { source, status, description } of verdict.items) {
        if (source === 'model' || status === 'open') continue;
        say(`  Bridle checked "${description}": ${status}`, ['bold', status === 'pass' ? 'green' : 'red']);
      }
    });
}

/** Asks at the terminal, one question at a time. With no terminal, the answer is no. */
export function ask({ toolName, input, preview, reason }: Pending): Promise<Answer> {
  const answer = lastQuestion.then(async (): Promise<Answer> => {
    if (!process.stdin.isTTY) return { approved: false, reason: 'there is no terminal to ask at' };
    showDiff(preview ?? JSON.stringify(input));
    // This names the hosts and paths that a command asks for.
    if (reason) say(reason, 'yellow');
    const terminal = createInterface({ input: process.stdin, output: process.stdout });
    terminal.on('SIGINT', () => process.kill(process.pid, 'SIGINT'));
    const reply = await terminal.question(`Allow ${toolName}? [y/N] `).finally(() => terminal.close());
    return { approved: /^y/i.test(reply.trim()) };
  });
  lastQuestion = answer.catch(() => {});
  return answer;
}
