import { diffArrays } from 'diff';

const DIFF_TIMEOUT_MS = 1000;
const MAX_LINE_LENGTH = 200;

/** What opens a comment in some language, or an aside in prose. */
const OPENER = /^(?:\{?\/[/*]+!?|<!--|<%[#-]*|\{[#-]|\(\*|--|["']{3}|[#*;%'!"[(<]+|::|rem\s|(?=\.{3}|…))/i;
const INLINE = /[\s{(](?:\/\/|\/\*|<!--|#\s|--\s)(.*?)(?:\*\/|-->|$)/;
const ELLIPSIS = /^(?:\.{3}|…)|(?:\.{3}|…)$/;
/** Says that something is left out. */
const CLAIM =
  /\b(?:un(?:changed|modified|touched)|omitted|elided|truncated|snip(?:ped)?|brevity|not shown|no changes?|as (?:before|above|is|they were|it was)|(?:remains?|stays?|is|are) (?:the )?same|same as)\b/;
const REMAINDER = /\b(?:rest|remainder) of\b/;
const OTHERS = /\b(?:rest|existing|remaining|other|previous|original|everything else)\b/;
const ABROAD =
  /不变|不變|省略|其余|其餘|変更なし|생략|sin cambios|inchangé|unverändert|inalterad|invariat|без изменений/;
/** Words that such a comment has whatever the file is about. */
const FILLER = new Set(
  `a above all and are as be before below brevity change changes continues elided else etc everything existing for from go goes here in
  is it keep kept leave left more no not of old omitted original other others previous remain remainder remaining remains rest same
  shown snip snipped stay stays the they this truncated unchanged unmodified untouched was were your
  block body cases class classes code component components config configuration content contents definitions document entries exports
  fields file function functions handlers helpers implementation implementations imports items lines logic markup method methods module
  options page properties props routes rules script section sections settings steps styles template tests text`.split(
    /\s+/,
  ),
);

/** Refuses a change that removes lines and adds a comment that stands for them. */
export function assertNoPlaceholder(before: string, after: string, name: string): void {
  const [old, lines] = [wordyLines(before), wordyLines(after)];
  const known = new Set(old);
  if (!lines.some((line) => !known.has(line) && isSuspect(line))) return;
  for (const { removed, added } of hunks(old, lines)) {
    const lost = removed.filter((line) => !isSuspect(line));
    const written = added.filter((line) => !isSuspect(line));
    const placeholder = added.find(
      (line) => isSuspect(line) && !isHeading(line, name) && standsFor(line, lost, written),
    );
    if (!placeholder) continue;
    throw new Error(
      `Nothing was changed, because "${placeholder}" would be written in place of ${lost.length} line${lost.length > 1 ? 's' : ''} of ${name}. ` +
        'Write that text out in full, or use edit_file on just the lines that change. If you do mean this comment, add it in an edit that removes nothing.',
    );
  }
}

/** In prose, `# Other options` is a heading and `* Existing tests` an item. */
function isHeading(line: string, name: string): boolean {
  return /\.(?:mdx?|markdown|rst|txt)$/i.test(name) && /^[#*]+ [^.…]*$/.test(line) && !CLAIM.test(line.toLowerCase());
}

/** Blank lines and lone brackets match anywhere, and would split a hunk. */
function wordyLines(text: string): string[] {
  return text
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => /[\p{L}\p{N}…]|\.{3}/u.test(line));
}

function hunks(before: string[], after: string[]): { removed: string[]; added: string[] }[] {
  const changes = diffArrays(before, after, { timeout: DIFF_TIMEOUT_MS });
  if (!changes) return [{ removed: before, added: after }];
  return changes.flatMap(({ added, value }, index) =>
    added && changes[index - 1]?.removed ? [{ removed: changes[index - 1]?.value ?? [], added: value }] : [],
  );
}

/** The words of a line's comment, and whether the line has nothing else. */
function commentOf(line: string): { body: string; alone: boolean } | undefined {
  if (line.length > MAX_LINE_LENGTH) return undefined;
  const opener = OPENER.exec(line)?.[0];
  // A line of code can start with a quote, a bracket or a spread too.
  const isCode =
    /^["'].*["'][,;:]?$|^\.{3}[\w$([{]\S*$|[,;{]$/.test(line) && /^(?:["'](?!["'])|[.[(<](?!!))/.test(line);
  const body = opener === undefined || isCode ? INLINE.exec(line)?.[1] : line.slice(opener.length);
  if (body === undefined) return undefined;
  const bare = body.replace(/^[\s*([]+|(?:[\s*/})\]>#%"'-])+$/g, '').toLowerCase();
  return { body: bare, alone: opener !== undefined && !isCode };
}

function isSuspect(line: string): boolean {
  const body = commentOf(line)?.body;
  // In Python and YAML, three dots alone are code.
  return (
    line !== '...' && body !== undefined && [ELLIPSIS, CLAIM, REMAINDER, OTHERS, ABROAD].some((sign) => sign.test(body))
  );
}

function standsFor(line: string, removed: string[], added: string[]): boolean {
  const { body = '', alone } = commentOf(line) ?? {};
  if (removed.length === 0) return false;
  const shrinks = removed.length > added.length;
  const [claims, others, dotted] = [CLAIM.test(body), OTHERS.test(body) || REMAINDER.test(body), ELLIPSIS.test(body)];
  if ((claims || others) && /^(?:\.{3}|…)/.test(body)) return true;
  if (claims && (dotted || /^(?:the )?(?:rest|remainder) of\b/.test(body))) return true;

  const words = (text: string): string[] => text.toLowerCase().match(/[\p{L}_][\p{L}\p{N}_]*/gu) ?? [];
  const [gone, kept] = [new Set(words(removed.join(' '))), new Set(words(added.join(' ')))];
  // A comment that only says what is left out has no word of its own, apart from the names of what went.
  const bare = words(body).every((word) => FILLER.has(word) || (gone.has(word) && !kept.has(word)));
  if (bare && ((claims && alone) || REMAINDER.test(body))) return true;
  if (!shrinks) return false;
  const short = words(body).length <= 8;
  const elides = /^(?:\.{3}|…)/.test(body) || (short && (ABROAD.test(body) || (others && (claims || dotted))));
  return elides || (bare && (claims || others));
}
