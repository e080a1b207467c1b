import { asBridleError, type BridleError, isFatal, messageOf } from '../base/errors.ts';
import type { HaltSignal } from '../base/halt.ts';
import { sameJson, toJson } from '../base/json.ts';
import { type ResultEntry, replacement, textResult } from '../calls/results.ts';
import type { ContentPart, EntryBody, RunStatus } from '../contracts/entry.ts';
import type { Plugin, PluginContext, PluginEntry, Task } from '../contracts/plugin.ts';
import type { Input } from '../contracts/thread.ts';
import type { ToolSet } from '../contracts/tool.ts';
import { storeInput } from '../log/content.ts';
import { type CallState, type StepState, textOf } from '../log/state.ts';
import type { Sections } from '../prompt/epoch.ts';

/** Calls a thread's plugins. Each method returns what they said, and the driver stores it. */
export class Hooks {
  readonly #plugins: readonly Plugin[];
  readonly #halt: HaltSignal;
  readonly #warn: (message: string) => void;
  readonly #newContext: (plugin: Plugin | undefined) => PluginContext;
  readonly #having: { [Hook in keyof Plugin]?: Plugin[] } = {};
  readonly #contexts: Map<Plugin | undefined, PluginContext> = new Map();

  constructor(
    plugins: readonly Plugin[],
    halt: HaltSignal,
    warn: (message: string) => void,
    newContext: (plugin: Plugin | undefined) => PluginContext,
  ) {
    this.#plugins = plugins;
    this.#halt = halt;
    this.#warn = warn;
    this.#newContext = newContext;
  }

  contextFor(plugin: Plugin | undefined): PluginContext {
    if (!this.#contexts.has(plugin)) this.#contexts.set(plugin, this.#newContext(plugin));
    return this.#contexts.get(plugin) as PluginContext;
  }

  having(hook: keyof Plugin): Plugin[] {
    this.#having[hook] ??= this.#plugins.filter((plugin) => plugin[hook]);
    return this.#having[hook];
  }

  /** Runs a hook whose failure is the run's. */
  async #call<T>(plugin: Plugin, hook: keyof Plugin, call: (ctx: PluginContext) => T | PromiseLike<T>): Promise<T> {
    this.#halt.throwIfHalted();
    try {
      return await call(this.contextFor(plugin));
    } catch (error) {
      throw failure(plugin, hook, error);
    }
  }

  async tools(): Promise<[ToolSet | undefined, Plugin][]> {
    const sets: [ToolSet | undefined, Plugin][] = [];
    for (const plugin of this.#plugins) {
      const { tools } = plugin;
      const set = typeof tools === 'function' ? await this.#call(plugin, 'tools', tools.bind(plugin)) : tools;
      sets.push([set ?? undefined, plugin]);
    }
    return sets;
  }

  toolsVersions(): unknown[] {
    return this.having('toolsVersion').map((plugin) => {
      try {
        return plugin.toolsVersion?.();
      } catch (error) {
        throw failure(plugin, 'toolsVersion', error);
      }
    });
  }

  async diff(): Promise<string | undefined> {
    const diffs = await this.#texts('taskDiff');
    return diffs.some((diff) => diff !== undefined) ? diffs.join('') : undefined;
  }

  /** The plugins' sections of the system prompt as they are now. */
  async sections(): Promise<Sections> {
    const sections: Sections = {};
    for (const plugin of this.#plugins) {
      const { instructions: given } = plugin;
      const own = typeof given === 'function' ? await this.#call(plugin, 'instructions', given.bind(plugin)) : given;
      for (const [key, text] of Object.entries(own ?? {})) {
        if (text) sections[Object.hasOwn(sections, key) ? `${plugin.name}: ${key}` : key] = String(text);
      }
    }
    return sections;
  }

  async pinned(): Promise<string[]> {
    return (await this.#texts('pinned')).map((text) => text ?? '');
  }

  async #texts(hook: 'pinned' | 'taskDiff'): Promise<(string | undefined)[]> {
    const texts: (string | undefined)[] = [];
    for (const plugin of this.having(hook))
      texts.push((await this.#call(plugin, hook, (ctx) => plugin[hook]?.(ctx))) ?? undefined);
    return texts;
  }

  /** `stop` is the reason of the plugin that ends the run. */
  async beforeStep(): Promise<{ entries: EntryBody[]; stop?: string }> {
    const entries: EntryBody[] = [];
    for (const plugin of this.having('beforeStep')) {
      const stop = await this.#call(plugin, 'beforeStep', async (ctx) => {
        const result = await plugin.beforeStep?.(ctx);
        entries.push(...entriesOf(plugin, result?.entries));
        return result?.stop;
      });
      if (stop !== undefined) return { entries, stop: String(stop) };
    }
    return { entries };
  }

  /** Changes the result in place. For a descendant's call, `path` leads to it and `skip` has the plugins that have seen it. */
  async afterTool(call: CallState, result: ResultEntry, path: string[], skip: Set<string>): Promise<EntryBody[]> {
    const entries: EntryBody[] = [];
    const { id, providerId, toolName, input, effects } = call;
    for (const plugin of this.having('afterTool')) {
      if (skip.has(plugin.name)) continue;
      skip.add(plugin.name);
      this.#halt.throwIfHalted();
      try {
        const { status, output, children } = result;
        const copy = structuredClone({ input, effects, result: { status, output, children } });
        const seen = { id, providerId, toolName, ...copy, ...(path.length > 0 && { path }) };
        const change = await plugin.afterTool?.(seen, this.contextFor(plugin));
        // A hook may also redact the copy in place.
        result.output = replacement(change?.output ?? copy.result.output);
        if (change?.status === 'ok' || change?.status === 'error') result.status = change.status;
        entries.push(...entriesOf(plugin, change?.entries));
      } catch (error) {
        if (isFatal(error)) throw error;
        // The hook may be what removes secrets, and its error may quote them.
        this.#warn(`Plugin "${plugin.name}" failed in afterTool: ${messageOf(error)}`);
        const text = `The tool ran, but its output is withheld because plugin "${plugin.name}" failed on it.`;
        Object.assign(result, textResult(call, 'error', text));
      }
    }
    return entries;
  }

  /** A step that a hook cannot get past must not keep new input out, so while `replacing` a failure is a warning. */
  async afterStep({ text, calls }: StepState, replacing: () => boolean): Promise<EntryBody[]> {
    const entries: EntryBody[] = [];
    for (const plugin of this.having('afterStep')) {
      await this.#call(plugin, 'afterStep', async (ctx) => {
        entries.push(...entriesOf(plugin, (await plugin.afterStep?.({ text, calls }, ctx))?.entries));
      }).catch((error) => {
        if (!replacing() || isFatal(error)) throw error;
        this.#warn(messageOf(error));
      });
    }
    return entries;
  }

  /** With `signal`, the run has halted, and the hooks are given that in place of its own. */
  async afterRun(status: RunStatus | 'failed', signal?: AbortSignal): Promise<EntryBody[]> {
    const entries: EntryBody[] = [];
    for (const plugin of this.having('afterRun')) {
      const ctx = signal ? { ...this.contextFor(plugin), abortSignal: signal } : this.contextFor(plugin);
      try {
        entries.push(...entriesOf(plugin, (await plugin.afterRun?.({ status }, ctx))?.entries));
      } catch (error) {
        this.#warn(`Plugin "${plugin.name}" failed in afterRun: ${messageOf(error)}`);
      }
    }
    return entries;
  }

  /** What the hooks make of an input, each seeing what the one before left. `task` is the one that it would begin or join. */
  async beforeInput(given: ContentPart[], task: Task): Promise<{ content?: ContentPart[]; refused?: string }> {
    let content = given;
    for (const plugin of this.having('beforeInput')) {
      const refused = await this.#call(plugin, 'beforeInput', async (ctx) => {
        const input = { text: textOf(content, '\n'), content: toJson<ContentPart[]>(content) };
        const result = await plugin.beforeInput?.(input, { ...ctx, task });
        if (!result) return undefined;
        if ('refuse' in result && result.refuse !== undefined) return String(result.refuse);
        content = await storeInput((result as { content: Input }).content, ctx.blobs, content).catch((cause) => {
          if (isFatal(cause)) throw cause;
          throw new Error('it must return nothing, { refuse }, or a { content } that is valid and not empty.', {
            cause,
          });
        });
        return undefined;
      });
      if (refused !== undefined) return { refused };
    }
    return sameJson(content, given) ? {} : { content };
  }

  /** The first objection wins: a `note` that sends the model back, or a `stop`. */
  async beforeFinish(answer: {
    text: string;
    output?: unknown;
  }): Promise<{ entries: EntryBody[]; note?: string; stop?: string }> {
    const entries: EntryBody[] = [];
    for (const plugin of this.having('beforeFinish')) {
      try {
        const result = await plugin.beforeFinish?.(answer, this.contextFor(plugin));
        entries.push(...entriesOf(plugin, result?.entries));
        if (result?.stop !== undefined) return { entries, stop: String(result.stop) };
        if (result?.note !== undefined) return { entries, note: String(result.note) };
      } catch (error) {
        this.#halt.throwIfHalted();
        if (isFatal(error)) throw error;
        return { entries, stop: `Plugin "${plugin.name}" failed in beforeFinish: ${messageOf(error)}` };
      }
    }
    return { entries };
  }
}

/** What a hook returned, as it will read back. A plugin cannot write the driver's entries, nor another plugin's. */
export function entriesOf(plugin: Plugin, entries: readonly PluginEntry[] = []): EntryBody[] {
  return entries.map((entry): EntryBody => {
    if (entry.type === 'plugin') return { type: 'plugin', plugin: plugin.name, data: toJson(entry.data) };
    if (entry.type === 'note' && typeof entry.text === 'string') return { type: 'note', text: entry.text };
    if (entry.type === 'verdict' && Array.isArray(entry.verdict?.items))
      return { type: 'verdict', verdict: toJson(entry.verdict) };
    if (entry.type === 'changes' && Array.isArray(entry.changes))
      return { type: 'changes', changes: toJson(entry.changes) };
    throw new Error(
      `it returned an entry of type "${entry.type}" that is not a well-formed note, plugin, verdict or changes`,
    );
  });
}

function failure({ name }: Plugin, hook: keyof Plugin, error: unknown): BridleError {
  return asBridleError(error, 'plugin-failed', `Plugin "${name}" failed in ${hook}`);
}
