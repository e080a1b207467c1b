import { dirname, join, relative } from 'node:path';
import { loadPermissions, type PermissionRule } from '@bridle/conventions';
import { asUsageError } from '../exit.ts';
import type { Config } from './config.ts';
import { inHome } from './folders.ts';
import { markTold, type TrustRequest } from './trust.ts';

/** One setting. Each that widens is trusted on its own, since Claude Code adds to these files all the time. */
export interface ClaudeSetting {
  own: boolean;
  rule?: PermissionRule;
  config?: Config;
  /** Absent for what only narrows. */
  request?: TrustRequest;
}

const FILES = ['.claude/settings.json', '.claude/settings.local.json'];
const RELATIVE_PATH_RULE = /^\s*(read|grep|glob|edit|multiedit|write)\s*\(\s*[^\s/~]/i;

/** The permissions in Claude Code's files: the user's first, and then the project's from its top down. */
export async function readClaudeSettings(
  folders: string[],
  onWarning: (message: string) => void,
): Promise<ClaudeSetting[]> {
  const ownFiles = inHome('.claude/settings.json');
  const files = [
    ...ownFiles.map((path) => ({ path, own: true, folder: dirname(path), base: folders[0] })),
    ...folders
      .flatMap((folder) => FILES.map((name) => ({ path: join(folder, name), own: false, folder, base: folder })))
      .filter(({ path }) => !ownFiles.includes(path)),
  ];
  const settings: ClaudeSetting[] = [];
  for (const { path, own, folder, base } of files) {
    const { rules, extraRoots, autonomy, ignored } = await loadPermissions(path, { base }).catch(asUsageError);
    const name = own ? '~/.claude/settings.json' : relative(folder, path);
    const asking = (what: string): TrustRequest => ({ folder, own, lines: [`${name}: ${what}`] });
    for (const rule of rules) {
      settings.push({ own, rule, request: rule.decision === 'allow' ? asking(`allow ${rule.text}`) : undefined });
      // Claude Code starts such a path at the working folder, and a rule of the user's belongs to no project.
      const root = folders.at(-1) ?? rule.base;
      if (own && rule.decision !== 'allow' && root !== rule.base && RELATIVE_PATH_RULE.test(rule.text)) {
        settings.push({ own, rule: { ...rule, base: root } });
      }
    }
    for (const extra of extraRoots) {
      settings.push({ own, config: { extraRoots: [extra] }, request: asking(`read and write ${extra}`) });
    }
    if (autonomy === 'ask') {
      // It overrides an earlier file's bypassPermissions, and no more than that.
      for (const earlier of settings) if (earlier.config?.autonomy === 'act') earlier.config = undefined;
    } else if (autonomy) {
      settings.push({ own, config: { autonomy }, request: autonomy === 'act' ? asking('autonomy act') : undefined });
    }
    const news = markTold(folder, ...ignored);
    if (news.length > 0) onWarning(`${path}: Bridle does not honour ${news.join(', ')}.`);
  }
  return settings;
}
