import { parse } from 'yaml';

/** One field of a header. */
export interface Field {
  /** As typed. */
  key: string;
  /** Everything after the colon, continuation lines included. */
  raw: string;
  /** Strings, lists and maps of them. Undefined if the field is not valid YAML. */
  value: unknown;
}

/** A Markdown file and its header. */
export interface Document {
  /** By key, in lower case and without `-` or `_`. */
  fields: Map<string, Field>;
  body: string;
  /** What was not understood. A reader decides whether that is a warning or a reason to distrust the file. */
  problems: string[];
}

const MAX_HEADER_LENGTH = 32 * 1024;
const MAX_BRACKETS = 200;
const FENCE = /^-{3,}$/;
const KEY = /^(["']?)([A-Za-z_][\w-]*)\1[ \t]*:(?!\/\/)(.*)$/;

/**
 * Splits off the first fenced block. Each field is parsed on its own, so that a description which is not valid YAML
 * cannot take a restriction down with it.
 */
export function parseDocument(text: string): Document {
  const lines = text.trim().split('\n');
  const document: Document = { fields: new Map(), body: text.trim(), problems: [] };
  if (!FENCE.test(lines[0]?.trim() ?? '')) return document;
  const end = lines.findIndex((line, index) => index > 0 && FENCE.test(line.trimEnd()));
  if (end === -1) return { ...document, problems: ['Its header has no closing --- line.'] };
  const header = lines.slice(1, end);
  document.body = lines
    .slice(end + 1)
    .join('\n')
    .trim();
  if (header.join('\n').length > MAX_HEADER_LENGTH) {
    return { ...document, problems: [`Its header has more than ${MAX_HEADER_LENGTH} characters.`] };
  }
  for (const { key, raw } of splitFields(header, document.problems)) {
    const name = key.toLowerCase().replace(/[-_]/g, '');
    if (document.fields.has(name)) document.problems.push(`Its header has "${key}" twice.`);
    else document.fields.set(name, { key, raw, value: parseValue(raw) });
  }
  return document;
}

function splitFields(header: string[], problems: string[]): { key: string; raw: string }[] {
  // YAML forbids tabs as indentation, and text pasted from a page brings no-break spaces.
  const lines = header.map((line) => line.replace(/\u00a0/g, ' ').replace(/^\t+/, (tabs) => '  '.repeat(tabs.length)));
  const margin = /^ */.exec(lines.find((line) => KEY.test(line.trimStart())) ?? '')?.[0] ?? '';
  const fields: { key: string; raw: string }[] = [];
  // Claude Code's agents describe themselves with dialogues, whose `user:` lines are not fields.
  const lastExampleEnd = lines.findLastIndex((line) => line.includes('</example>'));
  let inExample = false;
  for (const [index, indented] of lines.entries()) {
    const line = indented.startsWith(margin) ? indented.slice(margin.length) : indented.trimStart();
    if (line.startsWith('#')) continue;
    const [, , key, raw = ''] = (inExample ? null : KEY.exec(line)) ?? [];
    const lastTag = line.match(/<\/?example>/g)?.at(-1);
    if (lastTag) inExample = lastTag === '<example>' && index < lastExampleEnd;
    const last = fields.at(-1);
    if (key) fields.push({ key, raw });
    else if (last) last.raw += `\n${line}`;
    else if (line.trim()) problems.push(`The header line "${line.trim()}" is not "key: value".`);
  }
  return fields;
}

function parseValue(raw: string): unknown {
  // The parser recurses, and its time grows with the square of the depth.
  if ((raw.match(/[[{]/g)?.length ?? 0) > MAX_BRACKETS) return undefined;
  try {
    return parse(`value: ${raw}\n`, { schema: 'failsafe', logLevel: 'error', prettyErrors: false }).value;
  } catch {
    return undefined;
  }
}

/** A short value such as a name. A trailing comment is dropped. */
export function word({ fields }: Document, key: string): string | undefined {
  const field = fields.get(key);
  return (typeof field?.value === 'string' ? field.value : field?.raw)?.trim() || undefined;
}

export function flag(document: Document, key: string): boolean {
  return /^(true|yes|on)$/i.test(word(document, key) ?? '');
}

/** Free text, on one line. Unless it is quoted or a block it is taken as typed: `[a] [b]` and `Fix #12` are prose. */
export function prose({ fields }: Document, key: string): string | undefined {
  const field = fields.get(key);
  const text = typeof field?.value === 'string' && /^\s*["'|>]/.test(field.raw) ? field.value : field?.raw;
  return text?.replace(/\s+/g, ' ').trim() || undefined;
}

/** Other programs drop a file whose header is not valid YAML, so its author should hear of it. */
export function looseFields({ fields }: Document): string[] {
  return [...fields.values()]
    .filter((field) => field.value === undefined && field.raw.trim() !== '*')
    .map(({ key }) => `"${key}" is not valid YAML, and was read as plain text. Put its value in quotes.`);
}
