import { threadToHtml } from '@bridle/evals';
import type { Arguments } from '../arguments.ts';
import { EXIT, UsageError } from '../exit.ts';
import { catalogFor } from '../setup/catalog.ts';
import { COMPATIBLE } from '../setup/models.ts';
import { type Section, spending } from '../text/spending.ts';
import { withArchive } from '../threads/archive.ts';
import { Ledger } from '../threads/ledger.ts';
import { lastTaskData } from '../threads/task-data.ts';

export function run({ operand: id = '' }: Arguments): Promise<number> {
  return withArchive(async (archive) => {
    await archive.get(id);
    if (process.stdout.isTTY) throw new UsageError(`Send the page to a file: bridle export ${id} > thread.html`);
    const choices = (await lastTaskData(archive.reader.thread(id)))?.choices;
    const ledger = new Ledger(archive.reader, id, catalogFor(choices?.baseUrls?.[COMPATIBLE]));
    await ledger.update();
    const page = await threadToHtml(archive.reader, id);
    const end = page.lastIndexOf('</body>');
    process.stdout.write(page.slice(0, end) + toHtml(spending(ledger)) + page.slice(end));
    return EXIT.completed;
  });
}

function toHtml(sections: Section[]): string {
  const text = (value: string): string => value.replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
  const tables = sections.map(({ title, rows }) => {
    const body = rows.map(
      ([name, value]) => `<tr><th style="width:9rem">${text(name)}</th><td>${text(value)}</td></tr>`,
    );
    return `<h3>${text(title)}</h3><table><tbody>${body.join('')}</tbody></table>`;
  });
  return tables.length > 0 ? `<h2>Where the tokens went</h2>${tables.join('')}` : '';
}
