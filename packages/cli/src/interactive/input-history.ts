import { appendFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { inPrivateFolder } from '../setup/files.ts';
import { projectData } from '../setup/folders.ts';

const KEPT = 100;

/** What the user last typed in a project, oldest first. The file has one JSON string a line. */
export function loadHistory(root: string): string[] {
  const path = historyFile(root);
  const lines = existsSync(path) ? readFileSync(path, 'utf8').split('\n').filter(Boolean) : [];
  if (lines.length > KEPT * 2) writeFileSync(path, `${lines.slice(-KEPT).join('\n')}\n`);
  return lines.slice(-KEPT).flatMap((line) => {
    try {
      return [String(JSON.parse(line))];
    } catch {
      // A line that a crash cut short.
      return [];
    }
  });
}

export function saveToHistory(root: string, text: string): void {
  appendFileSync(inPrivateFolder(historyFile(root)), `${JSON.stringify(text)}\n`);
}

function historyFile(root: string): string {
  return join(projectData(root), 'history.jsonl');
}
