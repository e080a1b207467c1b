import { randomUUID } from 'node:crypto';
import { basename } from 'node:path/posix';
import { forEachChild, type Pipeline, parse, type SyntaxNode } from 'unbash';

/** These pass text on, and exit with 0 whatever it says. */
const FILTERS = new Set('tail head tee cat cut sort uniq tr wc nl tac less more fold column ts sed awk'.split(' '));
const SEARCHES = new Set(['grep', 'egrep', 'fgrep', 'rg']);
/** These look at files and run nothing of the project's. */
const INSPECTIONS = new Set('git test [ ls diff cmp stat jq true false echo cd exit sleep touch mkdir cp'.split(' '));

type Edit = { pos: number; end: number; text: string };

/**
 * Rewrites each pipeline that ends in a filter, such as `npm test | tail`, to fail when the command before its filters
 * does. `pipefail` would also fail `npm test | grep -q FAIL`, and a passing `npm test | head`, whose pipe closes early.
 */
export function withHonestStatus(line: string): string {
  return edited(line, (node) => (node.type === 'Pipeline' ? unpiped(line, node) : undefined));
}

/** A check such as `git diff --exit-code` would object to the files that are set aside, and it has passed already. */
export function withoutGitTests(line: string): string {
  return edited(line, (node) => {
    const isInspection = (name: string): boolean => INSPECTIONS.has(name) || FILTERS.has(name) || SEARCHES.has(name);
    const names = programsOf(node);
    return names.includes('git') && names.every(isInspection) ? { ...node, text: 'true' } : undefined;
  });
}

/** False if the line only inspects files, so that there is no runner to steer. */
export function runsProjectCode(line: string): boolean {
  return programsOf(parse(line)).some((name) => !INSPECTIONS.has(name) && !FILTERS.has(name) && !SEARCHES.has(name));
}

function unpiped(line: string, { commands, operators, prefixes, end }: Pipeline): Edit | undefined {
  const last = commands.at(-1);
  if (!last || !isFilter(last) || prefixes.some(({ type }) => type === 'Negation')) return undefined;
  // Before a filter, a search only chooses the lines to show.
  const deciding = commands.findLastIndex((node) => !isFilter(node) && !SEARCHES.has(wordsOf(node)[0] ?? ''));
  const [first, source, next] = [commands[0], commands[deciding], commands[deciding + 1]];
  if (!first || !source || !next) return undefined;
  const file = `"\${TMPDIR:-/tmp}/check-${randomUUID()}"`;
  const producer = `( ${line.slice(first.pos, source.end)} ) > ${file}${operators[deciding] === '|&' ? ' 2>&1' : ''}`;
  const filters = `{ ${line.slice(next.pos, end)}; } < ${file}`;
  const text = `( s=0; ${producer} || s=$?; ${filters} || [ $s != 0 ] || s=1; rm -f ${file}; exit $s )`;
  return { pos: first.pos, end, text };
}

function isFilter(node: SyntaxNode): boolean {
  const [name = '', ...args] = wordsOf(node);
  const has = (pattern: RegExp): boolean => args.some((arg) => pattern.test(arg));
  if (SEARCHES.has(name)) return has(/^-[a-zA-Z]*v|^--invert/) && !has(/^-[a-zA-Z]*q|^--(quiet|silent)/);
  if (name === 'awk') return !has(/\bexit\b/);
  if (name === 'sed') return !has(/[qQ] ?[1-9]/);
  return FILTERS.has(name) && !(name === 'sort' && has(/^-[cC]$|^--check/));
}

function wordsOf(node: SyntaxNode): string[] {
  if (node.type !== 'Command' || !node.name) return [];
  return [basename(node.name.value), ...node.args.map((word) => (word.type === 'Word' ? word.value : word.text))];
}

function programsOf(node: SyntaxNode): string[] {
  const names = wordsOf(node).slice(0, 1);
  forEachChild(node, (child) => void names.push(...programsOf(child)));
  return names;
}

/** Offers `edit` each command and pipeline whose status can become the line's. A condition's is not one of them. */
function edited(line: string, edit: (node: SyntaxNode) => Edit | undefined): string {
  const script = parse(line);
  // The body of a here-document lies outside the command that reads it.
  if (script.errors?.length || /<<(?!<)/.test(line.replaceAll('<<<', ''))) return line;
  const edits: Edit[] = [];
  const visit = (node: SyntaxNode): void => {
    if (node.type === 'Pipeline' || node.type === 'Command' || node.type === 'TestCommand') {
      const made = edit(node);
      if (made) edits.push(made);
    } else if (node.type === 'If' || node.type === 'Elif' || node.type === 'While') {
      forEachChild(node, (child) => void (child !== node.clause && visit(child)));
    } else if (node.type !== 'Word') forEachChild(node, visit);
  };
  visit(script);
  return edits.reduceRight((text, each) => text.slice(0, each.pos) + each.text + text.slice(each.end), line);
}
