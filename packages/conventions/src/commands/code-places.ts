import { basename } from 'node:path/posix';
import { forEachChild, parse, type SyntaxNode } from 'unbash';

const WRAPPER = /^(command|env|exec|nice|nohup|sudo|time|timeout|xargs)$/;
/** What stands between a wrapper and its program. */
const WRAPPER_OPTION = /^(-|\d|\w+=)/;
const INTERPRETER = /^((ba|da|k|z)?sh|node|bun|perl|ruby|php|python[\d.]*)$/;
const TAKES_CODE = /^(-[a-z]*[cepr]|--eval|--print)$/;

/** Whether a command line would run what stands in place of `marker`, as a program or as code. */
export function runsAsCode(line: string, marker: string): boolean {
  if (!line.includes(marker)) return false;
  const isMarked = (word = ''): boolean => word.includes(marker);

  function runs([program = '', ...args]: string[]): boolean {
    if (isMarked(program)) return true;
    const name = basename(program);
    if (/^(eval|source|\.)$/.test(name)) return args.some(isMarked);
    if (WRAPPER.test(name)) {
      const start = args.findIndex((word) => !WRAPPER_OPTION.test(word));
      return start >= 0 && runs(args.slice(start));
    }
    if (!INTERPRETER.test(name)) return false;
    const start = args.findIndex((word) => !word.startsWith('-'));
    // With no script it runs its input.
    if (start < 0) return args.every((word) => /^-[sex]*$/.test(word));
    // A bare argument could be an option such as -c.
    return args[start] === marker || (TAKES_CODE.test(args[start - 1] ?? '') && isMarked(args[start]));
  }

  let found = false;
  function visit(node: SyntaxNode): void {
    if (node.type === 'Command' && node.name) {
      found ||= runs([node.name.value, ...node.args.map((word) => (word.type === 'Word' ? word.value : word.text))]);
    }
    forEachChild(node, visit);
  }
  visit(parse(line));
  return found;
}
