import { dirname } from 'node:path';

// Hidden from bundlers, which would follow an import to ripgrep's binary and try to parse it.
const load = process.getBuiltinModule('node:module').createRequire(import.meta.url);
export const { rgPath }: typeof import('@vscode/ripgrep') = load('@vscode/ripgrep');

let folders: string[] | undefined;

/** The folders of what the host runs outside the sandbox. They may be installed inside a root. */
export function ownPrograms(): string[] {
  folders ??= [rgPath, load.resolve('@anthropic-ai/sandbox-runtime/package.json')].map(dirname);
  return folders;
}
