import type { Arguments } from '../arguments.ts';
import { UsageError } from '../exit.ts';
import { type Config, httpUrl } from './config.ts';
import { COMPATIBLE, modelsWithKeys, parseModel } from './models.ts';

const LISTS = ['checks', 'protect', 'afterEdit', 'allowedHosts', 'extraRoots', 'passEnv'] as const;

/** An address and a window belong to one provider, so that a change of model never sends a key to another's server. */
export type Endpoints = Record<string, Pick<Config, 'baseUrl' | 'contextWindow'>>;

export interface Settings extends Config {
  checks: string[];
  protect: string[];
  afterEdit: string[];
  allowedHosts: string[];
  extraRoots: string[];
  passEnv: string[];
  endpoints: Endpoints;
}

/** The flags that are settings too. Model, mode, judge, reasoning and address are choices, which a thread remembers. */
function fromFlags(args: Arguments): Config {
  if (args['base-url'] && !httpUrl.safeParse(args['base-url']).success) {
    throw new UsageError(`--base-url must start with http:// or https://, which "${args['base-url']}" does not.`);
  }
  return {
    checks: args.check,
    protect: args.protect,
    ...(args.autonomy && { autonomy: args.autonomy }),
    ...(args.sandbox && { sandbox: args.sandbox }),
    limits: {
      ...(args['max-steps'] && { steps: Number(args['max-steps']) }),
      ...(args['max-cost'] && { cost: Number(args['max-cost']) }),
    },
  };
}

/** Flags win over the project's file, and that over the user's. Lists add up. */
export function mergeSettings(configs: Config[], args: Arguments): Settings {
  const layers = [...configs, fromFlags(args)];
  const all = (pick: (layer: Config) => string[] | undefined): string[] => [
    ...new Set(layers.flatMap((layer) => pick(layer) ?? [])),
  ];
  const endpoints: Endpoints = {};
  let model: string | undefined;
  for (const { baseUrl, contextWindow, ...layer } of layers) {
    model = layer.model ?? model;
    const provider = model ? parseModel(model).provider : COMPATIBLE;
    endpoints[provider] = {
      ...endpoints[provider],
      ...(baseUrl && { baseUrl }),
      ...(contextWindow && { contextWindow }),
    };
  }
  const settings: Settings = {
    ...Object.assign({}, ...layers),
    ...Object.fromEntries(LISTS.map((key) => [key, all((layer) => layer[key])])),
    rules: {
      allow: all((layer) => layer.rules?.allow),
      ask: all((layer) => layer.rules?.ask),
      deny: all((layer) => layer.rules?.deny),
    },
    limits: Object.assign({}, ...layers.map((layer) => layer.limits)),
    keys: Object.assign({}, ...layers.map((layer) => layer.keys)),
    model: model ?? modelsWithKeys()[0],
    endpoints,
  };
  if (args.protect && settings.checks.length === 0) throw new UsageError('--protect goes with --check COMMAND.');
  return settings;
}
