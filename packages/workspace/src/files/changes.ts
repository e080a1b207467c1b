import { isUtf8 } from 'node:buffer';
import { type Loaded, MAX_LOADED_BYTES } from './load.ts';
import { isNotebook, spliceNotebook } from './notebook.ts';
import { type Edit, listLines, splice } from './splice.ts';
import { decode, isBinary, isUtf16, restoreNuls } from './text.ts';

/** A file's new content, and what to tell the model. */
export interface Changed {
  bytes: Buffer;
  report: string;
}

const BOM = Buffer.from('\uFEFF');

/** The model is shown neither a BOM nor carriage returns, so a file that it rewrites keeps them. */
export function replace(file: Loaded | undefined, name: string, content: string): Changed {
  const old = file?.bytes && !isBinary(file.bytes) && !isUtf16(file.bytes) ? file.bytes : Buffer.alloc(0);
  const text = withEndings(restoreNuls(content, old), old);
  const bom = old.subarray(0, BOM.length).equals(BOM) && !content.startsWith('\uFEFF') ? '\uFEFF' : '';
  const bytes = Buffer.from(bom + text);
  if (file?.bytes?.equals(bytes)) return { bytes, report: `${name} already has this content, so nothing changed.` };
  const facts = [
    `${bytes.length} bytes`,
    text.length > content.length && 'keeping its CRLF line endings',
    file?.bytes && (isUtf16(file.bytes) || !isUtf8(old)) && 'now in UTF-8',
  ];
  return { bytes, report: `${file ? 'Replaced' : 'Created'} ${name} (${facts.filter(Boolean).join(', ')}).` };
}

export function append(file: Loaded | undefined, name: string, content: string): Changed {
  if (!file) return replace(file, name, content);
  const old = editable(file, name);
  if (!isUtf8(old) && /\P{ASCII}/u.test(content)) {
    throw new Error(`${name} is not UTF-8, so only ASCII text can be added. Convert it first, with iconv.`);
  }
  const added = Buffer.from(withEndings(content, old));
  const joined = /[^\n]$/.test(decode(old)) && /^[^\r\n]/.test(content);
  const note = joined ? ' Its last line had no line break, so your text continues that line.' : '';
  return { bytes: Buffer.concat([old, added]), report: `Appended ${added.length} bytes to ${name}.${note}` };
}

/** Applies the edits in order, each to the result of the one before. If one fails, none is made. */
export function edit(file: Loaded, name: string, edits: readonly Edit[]): Changed {
  let bytes = editable(file, name);
  const apply = isNotebook(name, bytes) ? spliceNotebook : splice;
  const lines: number[][] = [];
  let near = false;
  for (const [index, { oldText, newText, all }] of edits.entries()) {
    try {
      const result = apply(
        bytes,
        { oldText: restoreNuls(oldText, bytes), newText: restoreNuls(newText, bytes), all },
        name,
      );
      [bytes, near] = [result.bytes, near || result.near];
      lines.push(result.lines);
    } catch (error) {
      if (edits.length === 1) throw error;
      throw new Error(`None of the edits was made. Edit ${index + 1}: ${(error as Error).message}`, { cause: error });
    }
  }
  const places = lines.flat();
  const note = near ? " Your text differed from the file's in spacing or typography, and the file's was kept." : '';
  return {
    bytes,
    report: `Edited ${name} at ${listLines(places)}${places.length > 1 ? ` (${places.length} places)` : ''}.${note}`,
  };
}

function editable({ bytes }: Loaded, name: string): Buffer {
  if (!bytes) throw new Error(`${name} is over ${MAX_LOADED_BYTES} bytes, too large to edit. Use the shell.`);
  if (isUtf16(bytes)) throw new Error(`${name} is UTF-16. Convert it first, with iconv -f UTF-16 -t UTF-8.`);
  if (isBinary(bytes)) throw new Error(`${name} is a binary file and cannot be edited. Use the shell.`);
  return bytes;
}

/** The text with CRLF endings, if all of the file's are. */
function withEndings(text: string, file: Buffer): string {
  const crlf = file.includes('\r\n') && !/(?<!\r)\n/.test(decode(file)) && !text.includes('\r');
  return crlf ? text.replaceAll('\n', '\r\n') : text;
}
