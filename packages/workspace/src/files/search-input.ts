import { z } from 'zod';
import { FOLDER_NAMES, forgiving } from './arguments.ts';

export const DEFAULT_MATCHES = 100;
const MAX_MATCHES = 1000;

const folder = z.string().optional().describe('A folder. Default: the root');
const flag = z.boolean().optional();
const lineCount = z.number().int().min(0).max(20).optional();

export const listInput = forgiving({ path: folder }, { hidden: {}, aliases: { path: FOLDER_NAMES } }, (args) => args);

export const globInput = forgiving(
  { pattern: z.string().min(1).describe('Such as *.md or src/**/*.{ts,tsx}'), path: folder, include_ignored: flag },
  { hidden: {}, aliases: { path: FOLDER_NAMES, pattern: ['glob', 'glob_pattern', 'file_pattern'] } },
  (args) => args,
);

export const grepInput = forgiving(
  {
    pattern: z.string().min(1).describe('A regular expression, as in ripgrep'),
    path: z.string().optional().describe('A file or folder. Default: the root'),
    glob: z.string().optional().describe('Only files that match, such as *.ts'),
    ignore_case: flag,
    multiline: flag.describe('Let . and \\s match line breaks'),
    context: lineCount.describe('Lines to show around each match'),
    files_only: flag.describe('Give only the names of the files'),
    include_ignored: flag,
    limit: z.number().int().min(1).max(MAX_MATCHES).optional().describe(`Default ${DEFAULT_MATCHES}`),
  },
  {
    hidden: {
      before: lineCount,
      after: lineCount,
      literal: flag,
      case_sensitive: flag,
      output_mode: z.enum(['content', 'files_with_matches']).optional(),
      // Lines are always numbered.
      '-n': z.literal(true).optional(),
    },
    aliases: {
      path: FOLDER_NAMES,
      pattern: ['query', 'regex'],
      glob: ['include', 'include_pattern', 'file_pattern'],
      ignore_case: ['-i', 'case_insensitive'],
      multiline: ['-U'],
      context: ['-C', 'context_lines'],
      before: ['-B'],
      after: ['-A'],
      files_only: ['-l'],
      literal: ['-F', 'fixed_strings'],
      limit: ['head_limit', 'max_results'],
    },
  },
  (args) => ({
    ...args,
    ...(args.case_sensitive === false && { ignore_case: true }),
    ...(args.output_mode === 'files_with_matches' && { files_only: true }),
  }),
);
