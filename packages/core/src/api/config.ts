import { ANY, checkOptions, type Rule } from '../base/check-options.ts';
import { invalidOption } from '../base/errors.ts';
import { isRecord } from '../base/json.ts';
import { byCost } from '../compaction/by-cost.ts';
import { limitNotice } from '../compaction/limit-notice.ts';
import { checkPluginMembers, checkToolMembers } from '../contracts/members.ts';
import type { AgentOptions, Config, Limits, RunOptions } from '../contracts/options.ts';
import type { Settings } from '../contracts/plugin.ts';
import type { Store } from '../contracts/store.ts';
import type { CompactionStrategy } from '../contracts/strategy.ts';
import { missingMethod } from '../log/store-calls.ts';
import { isSchema, SCHEMA_KINDS } from '../schemas/compile.ts';

const LIMITS: Required<Limits> = {
  steps: 500,
  tokens: Infinity,
  cost: Infinity,
  durationMs: Infinity,
  retries: 5,
  idleMs: 300_000,
  toolOutputBytes: 50_000,
  depth: 3,
};

/** With the waits between them, these last two and a half minutes or more. */
const THROTTLED_RETRIES = 10;

const isModel = (value: unknown): boolean =>
  typeof value === 'string' ? value.trim() !== '' : isRecord(value) && typeof value.doStream === 'function';
const isNamed = (value: unknown): boolean => isRecord(value) && typeof value.name === 'string' && value.name !== '';
const listOf = (accepts: Rule[0], expected: string): Rule => [
  (value) => Array.isArray(value) && value.every(accepts),
  `an array of ${expected}`,
];
const atLeast = (least: number): Rule => [
  (value) => typeof value === 'number' && value >= least,
  `a number of ${least} or more`,
];

const OBJECT: Rule = [isRecord, 'an object'];
const FUNCTION: Rule = [(value) => typeof value === 'function', 'a function'];
const SCHEMA: Rule = [isSchema, SCHEMA_KINDS];
const MODEL: Rule = [isModel, 'an AI SDK language model or a gateway id'];
const AUTONOMY: Rule = [(value) => value === 'ask' || value === 'plan' || value === 'act', "'ask', 'plan' or 'act'"];

const AGENT_RULES: Record<keyof AgentOptions, Rule> = {
  model: MODEL,
  instructions: [(value) => typeof value === 'string', 'a string'],
  tools: [(value) => isRecord(value) && Object.values(value).every(isRecord), 'an object of tools by name'],
  plugins: listOf(isNamed, 'plugins, each an object with a name (await one that is a promise)'),
  activeTools: listOf((value) => typeof value === 'string', 'tool names'),
  store: [(value) => !missingMethod(value), 'an object with every method of Store'],
  autonomy: AUTONOMY,
  output: SCHEMA,
  toolChoice: [
    (value) =>
      /^(auto|none|required)$/.test(String(value)) ||
      (isRecord(value) && value.type === 'tool' && typeof value.toolName === 'string'),
    "'auto', 'none', 'required' or { type: 'tool', toolName }",
  ],
  contextWindow: atLeast(1),
  modelInfo: FUNCTION,
  compaction: listOf(
    (value) => isNamed(value) && typeof (value as CompactionStrategy).compact === 'function',
    'strategies',
  ),
  fallbackModels: listOf(isModel, 'models'),
  settings: OBJECT,
  limits: OBJECT,
  overflowPatterns: listOf((value) => value instanceof RegExp, 'regular expressions'),
};

const LIMIT_RULES: Record<keyof Limits, Rule> = {
  steps: atLeast(1),
  tokens: atLeast(1),
  cost: atLeast(0),
  durationMs: atLeast(1),
  retries: atLeast(0),
  idleMs: atLeast(1),
  toolOutputBytes: atLeast(500),
  depth: atLeast(0),
};

/** The provider checks their values. */
const SETTING_RULES: Record<keyof Settings, Rule> = {
  maxOutputTokens: ANY,
  temperature: ANY,
  stopSequences: ANY,
  topP: ANY,
  topK: ANY,
  presencePenalty: ANY,
  frequencyPenalty: ANY,
  seed: ANY,
  reasoning: ANY,
  headers: ANY,
  providerOptions: ANY,
};

const RUN_RULES: Record<keyof RunOptions, Rule> = {
  signal: [(value) => typeof (value as AbortSignal | null)?.addEventListener === 'function', 'an AbortSignal'],
  model: MODEL,
  autonomy: AUTONOMY,
  data: ANY,
  context: ANY,
  onPending: FUNCTION,
  takeover: [(value) => typeof value === 'boolean', 'true or false'],
};

const TASK_RULES = { ...RUN_RULES, output: SCHEMA };

export function checkRunOptions(options: RunOptions, beginsTask = false): void {
  checkOptions('A run', options, beginsTask ? TASK_RULES : RUN_RULES);
}

const configs = new WeakMap<object, Config>();

export function configOf(options: AgentOptions & { store: Store }): Config {
  const known = configs.get(options);
  if (known) return known;
  checkOptions('createAgent', options, AGENT_RULES);
  if (options.model === undefined) throw invalidOption(`The option "model" is required: ${MODEL[1]}.`);
  checkOptions('createAgent', options.limits ?? {}, LIMIT_RULES, 'limits.');
  checkOptions('createAgent', options.settings ?? {}, SETTING_RULES, 'settings.');
  const plugins = [...(options.plugins ?? [])];
  const twice = plugins.find(({ name }, index) => plugins.findIndex((other) => other.name === name) < index);
  if (twice) throw invalidOption(`Two plugins are named "${twice.name}". Each needs a name of its own.`);
  for (const plugin of plugins) checkPluginMembers(plugin);
  for (const { tools } of [options, ...plugins]) {
    if (!isRecord(tools)) continue;
    for (const [name, tool] of Object.entries(tools)) if (isRecord(tool)) checkToolMembers(`The tool "${name}"`, tool);
  }

  const limits = Object.entries(options.limits ?? {}).filter(([, value]) => value !== undefined);
  const config: Config = {
    ...options,
    plugins: [...plugins, limitNotice],
    compaction: options.compaction ?? byCost(),
    settings: options.settings ?? {},
    limits: { ...LIMITS, ...Object.fromEntries(limits) },
    throttledRetries: options.limits?.retries ?? THROTTLED_RETRIES,
  };
  configs.set(options, config);
  return config;
}
