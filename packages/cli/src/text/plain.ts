// Control characters, and the marks that reorder a line or break it.
const UNPRINTABLE = /[^\P{Cc}\n\t]|[\u2028-\u202e\u2066-\u2069]/gu;

/** Text that a terminal can only show, never obey. Every string from a model, a tool or a file passes through here. */
export function plain(text: string): string {
  return text.replaceAll('\r\n', '\n').replace(UNPRINTABLE, (character) => {
    const code = character.charCodeAt(0);
    return code < 0x20 ? String.fromCharCode(0x2400 + code) : `\\u${code.toString(16).padStart(4, '0')}`;
  });
}

/** `plain`, on one line of at most `limit` characters. */
export function oneLine(text: string, limit = 200): string {
  const start = text.trim().slice(0, limit * 4);
  const line = [
    ...plain(start)
      .replace(/\s*\n\s*/g, ' ↵ ')
      .replaceAll('\t', ' '),
  ];
  return line.length > limit || start.length === limit * 4 ? `${line.slice(0, limit - 1).join('')}…` : line.join('');
}

/** One word of a POSIX shell command. */
export function shellWord(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

export function count(number: number, noun: string): string {
  return `${number.toLocaleString('en')} ${noun}${number === 1 ? '' : 's'}`;
}
