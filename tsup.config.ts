import { globSync } from 'node:fs';
import { defineConfig } from 'tsup';

// Shared by every package; paths are relative to the package being built.
export default defineConfig({
  entry: globSync(['src/index.ts', 'src/testing/index.ts', 'src/bin.ts']),
  format: 'esm',
  target: 'es2024',
  clean: true,
  // node:sqlite exists only under its prefix.
  removeNodeProtocol: false,
});
