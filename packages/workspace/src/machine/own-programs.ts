import { realpathSync } from 'node:fs';
import { dirname } from 'node:path';

// Hidden from bundlers, which would follow an import to ripgrep's binary and try to parse it.
const load = process.getBuiltinModule('node:module').createRequire(import.meta.url);
export const { rgPath }: typeof import('@vscode/ripgrep') = load('@vscode/ripgrep');

let folders: string[] | undefined;

/** The real folders of what the host runs outside the sandbox. They may be installed inside a root. */
export function ownPrograms(): string[] {
  folders ??= [rgPath, load.resolve('@anthropic-ai/sandbox-runtime/package.json')].map((path) =>
    realpathSync.native(dirname(path)),
  );
  return folders;
}

/**
 * Loads the packages that are otherwise left until they are needed. Where they are installed in a root, the model
 * could rewrite one first, and the host would run it outside the sandbox.
 */
export async function loadOwnPackages(): Promise<void> {
  await Promise.all([
    import('@anthropic-ai/sandbox-runtime/dist/sandbox/http-proxy.js'),
    import('@anthropic-ai/sandbox-runtime/dist/sandbox/macos-sandbox-utils.js'),
    import('@anthropic-ai/sandbox-runtime/dist/sandbox/mitm-ca.js'),
    import('@xmldom/xmldom'),
    import('fast-xml-builder'),
    import('fast-xml-parser'),
    import('smol-toml'),
  ]);
}
