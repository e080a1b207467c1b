// Editors render text as Markdown. Output, file names and errors must stay text there: an image would be fetched.

/** Text on one line, with nothing in it that Markdown would act on. */
export function inline(text: string): string {
  return text
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/[\\`*[\]<>]|\b_|_\b/g, '\\$&');
}

/** Text in a code block, with a fence that is longer than any inside it. */
export function fenced(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((length, run) => Math.max(length, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}\n${text.trimEnd()}\n${fence}`;
}
