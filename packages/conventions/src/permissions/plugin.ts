import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { isAbsolute, resolve } from 'node:path';
import { BridleError, checkOptionNames, type Effect, type Plugin } from '@bridle/core';
import { causeOf, type LoadOptions, warnThrough } from '../files/warnings.ts';
import { hiddenPaths } from './hidden-paths.ts';
import { type CompiledRule, compileRule, type PermissionRule, type Subject } from './rule.ts';

/** The plugin that `permissionRules` returns, with the parts of the rules that the workspace enforces. */
export interface PermissionRulesPlugin extends Plugin {
  /** The `Bash(...)` rules as command patterns. Pass them to the workspace as `rules`. */
  commandRules: Record<'allow' | 'ask' | 'deny', string[]>;
  /** Finds what `Read(...)` rules deny. Pass it to the workspace as `denyRead`, so that searches and scripts miss it too. */
  hiddenPaths(root: string, options?: LoadOptions): Promise<string[]>;
}

const MAX_NAMED_WORDS = 1000;
const WORD = /"([^"]*)"|'([^']*)'|[^\s"'|&;<>()`=]+/g;

/**
 * Enforces permission rules that are written as Claude Code's are, on Bridle's tools.
 *
 * @example
 * ```ts
 * import { loadPermissions, permissionRules } from '@bridle/conventions';
 * import { workspace } from '@bridle/workspace';
 *
 * const { rules } = await loadPermissions('.claude/settings.json');
 * const guard = permissionRules(rules.filter(({ decision }) => decision !== 'allow'));
 * const plugins = [guard, workspace({ rules: guard.commandRules, denyRead: await guard.hiddenPaths('.') })];
 * ```
 */
export function permissionRules(rules: readonly PermissionRule[]): PermissionRulesPlugin {
  if (!Array.isArray(rules)) throw new BridleError('invalid-option', 'permissionRules takes a list of rules.');
  const compiled = rules.map((rule): CompiledRule => {
    try {
      if (!['allow', 'ask', 'deny'].includes(rule.decision)) throw new Error('its decision is not allow, ask or deny');
      return compileRule(rule);
    } catch (error) {
      throw new BridleError('invalid-option', `permissionRules: "${rule?.text}" cannot be read: ${causeOf(error)}.`);
    }
  });
  const those = (decision: PermissionRule['decision']): CompiledRule[] =>
    compiled.filter((rule) => rule.decision === decision);
  const [allow, ask, deny] = [those('allow'), those('ask'), those('deny')];
  const patterns = (list: CompiledRule[]): string[] => list.flatMap(({ commands = [] }) => commands);
  const guardsReading = compiled.some(({ reading }) => reading);

  return {
    name: 'permission-rules',
    commandRules: { allow: patterns(allow), ask: patterns(ask), deny: patterns(deny) },
    async hiddenPaths(root, options = {}) {
      checkOptionNames('hiddenPaths', options, ['onWarning']);
      const denied = deny.flatMap(({ reading }) => reading ?? []);
      return hiddenPaths(denied, resolve(root), warnThrough(options));
    },
    beforeTool({ toolName, input, effects = [] }) {
      const subject = subjectOf(toolName, (input ?? {}) as Subject['input'], effects, guardsReading);
      const covering = (list: CompiledRule[]): CompiledRule | undefined => list.find(({ covers }) => covers(subject));
      const denied = covering(deny);
      if (denied) return { decision: 'deny', reason: `The rule "${denied.text}" forbids this. Do not work around it.` };
      const asked = covering(ask);
      if (asked) return { decision: 'ask', reason: `The rule "${asked.text}" asks first.` };
      return covering(allow) && 'allow';
    },
  };
}

function subjectOf(toolName: string, input: Subject['input'], effects: Effect[], withNamed: boolean): Subject {
  const paths = (kind: Effect['kind']): string[] =>
    effects.flatMap((effect) =>
      effect.kind === kind && isAbsolute(effect.resource ?? '') ? (effect.resource ?? []) : [],
    );
  // A command declares the workspace's root first.
  const folder = toolName === 'shell' ? effects[0]?.resource : undefined;
  const named = withNamed && folder ? pathsNamed(String(input.command), resolve(folder, String(input.cwd ?? '.'))) : [];
  return { toolName, input, reads: folder ? [] : paths('read'), writes: paths('write'), named };
}

function pathsNamed(command: string, folder: string): string[] {
  const words = new Set([...command.matchAll(WORD)].map((match) => match[1] ?? match[2] ?? match[0]));
  return [...words]
    .slice(0, MAX_NAMED_WORDS)
    .map((word) => resolve(folder, word.replace(/^(~|\$HOME)(?=\/)/, homedir)))
    .filter((path) => existsSync(path));
}
