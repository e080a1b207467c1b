import { asBridleError, isFatal, messageOf } from '../base/errors.ts';
import type { HaltSignal } from '../base/halt.ts';
import { toJson } from '../base/json.ts';
import { type ResultEntry, replacement, textResult } from '../calls/results.ts';
import type { EntryBody } from '../contracts/entry.ts';
import type { AnyPlugin, PluginContext, PluginEntry } from '../contracts/plugin.ts';
import type { ToolSet } from '../contracts/tool.ts';
import type { CallState, StepState } from '../log/state.ts';
import type { Sections } from '../prompt/epoch.ts';

/** Calls a thread's plugins. Each method returns what they said, and the driver stores it. */
export class Hooks {
  readonly #plugins: readonly AnyPlugin[];
  readonly #halt: HaltSignal;
  readonly #warn: (message: string) => void;
  readonly #newContext: (plugin: AnyPlugin | undefined) => PluginContext;
  readonly #contexts: Map<AnyPlugin | undefined, PluginContext> = new Map();

  constructor(
    plugins: readonly AnyPlugin[],
    halt: HaltSignal,
    warn: (message: string) => void,
    newContext: (plugin: AnyPlugin | undefined) => PluginContext,
  ) {
    this.#plugins = plugins;
    this.#halt = halt;
    this.#warn = warn;
    this.#newContext = newContext;
  }

  contextFor(plugin: AnyPlugin | undefined): PluginContext {
    const context = this.#contexts.get(plugin) ?? this.#newContext(plugin);
    this.#contexts.set(plugin, context);
    return context;
  }

  having(hook: keyof AnyPlugin): AnyPlugin[] {
    return this.#plugins.filter((plugin) => plugin[hook]);
  }

  /** Runs a hook whose failure is the run's. */
  async #call<T>(
    plugin: AnyPlugin,
    hook: keyof AnyPlugin,
    call: (ctx: PluginContext) => T | PromiseLike<T>,
  ): Promise<T> {
    this.#halt.throwIfHalted();
    try {
      return await call(this.contextFor(plugin));
    } catch (error) {
      throw asBridleError(error, 'plugin-failed', `Plugin "${plugin.name}" failed in ${hook}`);
    }
  }

  async tools(): Promise<[ToolSet | undefined, AnyPlugin][]> {
    const sets: [ToolSet | undefined, AnyPlugin][] = [];
    for (const plugin of this.#plugins) {
      const { tools } = plugin;
      const set = typeof tools === 'function' ? await this.#call(plugin, 'tools', tools.bind(plugin)) : tools;
      sets.push([set ?? undefined, plugin]);
    }
    return sets;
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
    const texts: string[] = [];
    for (const plugin of this.having('pinned'))
      texts.push((await this.#call(plugin, 'pinned', (ctx) => plugin.pinned?.(ctx))) ?? '');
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

  /** Changes the result in place. */
  async afterTool(call: CallState, result: ResultEntry): Promise<EntryBody[]> {
    const entries: EntryBody[] = [];
    const { id, providerId, toolName, input, effects } = call;
    for (const plugin of this.having('afterTool')) {
      this.#halt.throwIfHalted();
      try {
        const { status, output, children } = result;
        const seen = { id, providerId, toolName, input, effects, result: { status, output, children } };
        const change = await plugin.afterTool?.(seen, this.contextFor(plugin));
        if (change?.output !== undefined) result.output = replacement(change.output);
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
export function entriesOf(plugin: AnyPlugin, entries: readonly PluginEntry[] = []): EntryBody[] {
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
