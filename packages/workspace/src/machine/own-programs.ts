import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { rgPath } from '@vscode/ripgrep';

let folders: string[] | undefined;

/** The folders of what the host runs outside the sandbox. They may be installed inside a root. */
export function ownPrograms(): string[] {
  folders ??= [rgPath, createRequire(import.meta.url).resolve('@anthropic-ai/sandbox-runtime/package.json')].map(
    dirname,
  );
  return folders;
}
