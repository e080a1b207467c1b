import type { Mode } from '@bridle/conventions';
import {
  type Agent,
  type Autonomy,
  createAgent,
  type Input,
  type Plugin,
  type Run,
  type RunOptions,
  type Thread,
} from '@bridle/core';
import type { LanguageModel } from 'ai';
import { INSTRUCTIONS, leadAgent } from './agent.ts';
import type { Arguments, Reasoning } from './arguments.ts';
import { UsageError } from './exit.ts';
import { catalogFor, type ModelInfo } from './setup/catalog.ts';
import { COMPATIBLE, loadModel, NO_MODEL, parseModel } from './setup/models.ts';
import type { Sources } from './setup/project.ts';
import { mergeSettings, type Settings } from './setup/settings.ts';
import { acceptedCheck } from './setup/test-command.ts';
import { openToolkit, type Toolkit } from './setup/toolkit.ts';
import { lesser } from './setup/trust.ts';
import { type Archive, markLastUsed } from './threads/archive.ts';
import { forgetOwner, ownerDied, recordOwner } from './threads/owner.ts';
import { type Choices, lastTaskData, type TaskData } from './threads/task-data.ts';

const TITLE_LENGTH = 100;
/** `--mode none` and `/mode none` leave any mode. */
export const NO_MODE = 'none';

/** One project, the agent that the user's choices add up to, and the thread that it is on. Both front ends drive it. */
export class Session {
  readonly sources: Sources;
  readonly settings: Settings;
  readonly archive: Archive;
  toolkit!: Toolkit;
  agent!: Agent;
  threadId: string;
  /** The user's level, before a mode lowers it. */
  autonomy: Autonomy;
  /** What the user answered "always" to. It is never stored. */
  readonly allowed = new Set<string>();
  #choices: Choices = {};

  private constructor(archive: Archive, sources: Sources, args: Arguments) {
    this.archive = archive;
    this.sources = sources;
    this.settings = mergeSettings(sources.configs, args);
    const accepted = this.settings.checks.length === 0 && acceptedCheck(sources.root);
    if (accepted) this.settings.checks = [accepted];
    this.autonomy = this.settings.autonomy ?? 'ask';
    this.threadId = archive.reader.thread().id;
  }

  static async open(archive: Archive, sources: Sources, args: Arguments, threadId?: string): Promise<Session> {
    const session = new Session(archive, sources, args);
    session.threadId = threadId ?? session.threadId;
    const kept = threadId ? (await lastTaskData(session.thread))?.choices : undefined;
    const { model = kept?.model, mode = kept?.mode, judge = kept?.judge, reasoning = kept?.reasoning } = args;
    const baseUrl = args['base-url'];
    const choices: Choices = { model, mode, judge, reasoning, baseUrls: kept?.baseUrls };
    if (baseUrl) choices.baseUrls = { ...kept?.baseUrls, [parseModel(session.#modelOf(choices)).provider]: baseUrl };
    // A missing model or key is reported before any MCP server starts.
    await session.#load(session.#modelOf(choices), choices);
    session.toolkit = await openToolkit(sources, session.settings);
    try {
      await session.choose(choices);
    } catch (error) {
      await session.toolkit.close();
      throw error;
    }
    return session;
  }

  get thread(): Thread {
    return (this.agent ?? this.archive.reader).thread(this.threadId);
  }

  get model(): string {
    return this.#modelOf(this.#choices);
  }

  get mode(): Mode | undefined {
    return this.#modeOf(this.#choices);
  }

  get reasoning(): Reasoning {
    return this.#choices.reasoning ?? this.settings.reasoning ?? 'default';
  }

  /** It follows a later change of the compatible server. */
  readonly modelInfo: ModelInfo = (model) => catalogFor(this.baseUrlOf(COMPATIBLE))(model);

  get effectiveAutonomy(): Autonomy {
    return lesser(this.autonomy, this.mode?.autonomy);
  }

  baseUrlOf(provider: string, choices = this.#choices): string | undefined {
    return choices.baseUrls?.[provider] ?? this.settings.endpoints[provider]?.baseUrl;
  }

  /** Builds the agent anew. If that fails, nothing has changed. */
  async choose(change: Choices): Promise<void> {
    const choices = { ...this.#choices, ...change, baseUrls: { ...this.#choices.baseUrls, ...change.baseUrls } };
    const model = this.#modelOf(choices);
    const judge = choices.judge ?? this.settings.judge;
    if (judge === model) throw new UsageError(`The judge must be another model than ${model}, which does the work.`);
    const reasoning = choices.reasoning ?? this.settings.reasoning ?? 'default';
    const fallbacks = (this.settings.fallbackModels ?? []).filter((name) => name !== model && name !== judge);
    const modelInfo = catalogFor(this.baseUrlOf(COMPATIBLE, choices));
    const { provider, id: modelId } = parseModel(model);
    if (this.settings.limits?.cost && !modelInfo({ provider, modelId })?.cost) {
      throw new UsageError(`The price of ${model} is unknown, so a limit on cost could not hold. Use --max-steps.`);
    }
    const base = createAgent({
      ...(await this.#load(model, choices)),
      fallbackModels: await Promise.all(fallbacks.map(async (name) => (await this.#load(name, choices)).model)),
      instructions: INSTRUCTIONS,
      plugins: this.toolkit.plugins,
      settings: reasoning === 'default' ? undefined : { reasoning },
      store: this.archive.store,
      limits: this.settings.limits,
      modelInfo,
    });

    const roles = await Promise.all(
      Object.values(this.sources.modes).map(async (mode) => {
        // A sub-agent whose model cannot be had works on the main one.
        const own = mode.model ? await this.#load(mode.model, choices).catch(() => ({})) : {};
        return { mode, agent: base.with(own) };
      }),
    );
    this.agent = leadAgent(base, {
      roles,
      mode: this.#modeOf(choices),
      judge: judge ? (await this.#load(judge, choices)).model : undefined,
      toolkit: this.toolkit,
      settings: this.settings,
      allowed: this.allowed,
    });
    this.#choices = choices;
  }

  /** Begins a task. */
  run(input: Input, options: RunOptions, title: string): Run {
    const { checks, protect } = this.settings;
    const data: TaskData = JSON.parse(JSON.stringify({ v: 1, checks, protect, choices: this.#choices }));
    const metadata = { project: this.sources.root, title: title.trim().slice(0, TITLE_LENGTH).toWellFormed() };
    const thread = this.agent.thread(this.threadId, { metadata });
    return this.#own(
      thread.run(input, { autonomy: this.effectiveAutonomy, data, takeover: ownerDied(thread.id), ...options }),
    );
  }

  resume(options: RunOptions): Run {
    return this.#own(this.thread.resume({ takeover: ownerDied(this.threadId), ...options }));
  }

  /** Compacts the thread. Gives the size of its context in tokens, unless there was nothing to compact. */
  async compact(signal: AbortSignal, onWarning: (message: string) => void): Promise<number | undefined> {
    let tokens: number | undefined;
    const watcher: Plugin = {
      name: 'compaction-watcher',
      observe(event) {
        if (event.type === 'compaction') tokens = event.tokensAfter;
        if (event.type === 'warning' || event.type === 'retry') onWarning(event.message);
      },
    };
    const agent = this.agent.with({ plugins: [...(this.agent.options.plugins ?? []), watcher] });
    await agent.thread(this.threadId).compact({ signal });
    return tokens;
  }

  #own(run: Run): Run {
    let owned = false;
    const release = (): void => {
      if (owned) forgetOwner(run.threadId);
    };
    run.then(release, release);
    return run.on('run-start', ({ path }) => {
      if (path.length > 0) return;
      owned = true;
      recordOwner(run.threadId);
      markLastUsed(this.sources.root, run.threadId);
    });
  }

  #modeOf({ mode: name = this.settings.mode }: Choices): Mode | undefined {
    const { modes } = this.sources;
    if (name === undefined || name === NO_MODE) return undefined;
    if (Object.hasOwn(modes, name)) return modes[name];
    throw new UsageError(`There is no mode "${name}". Choose one of ${[...Object.keys(modes), NO_MODE].join(', ')}.`);
  }

  #modelOf(choices: Choices): string {
    const ofMode = this.#modeOf(choices)?.model;
    // A bare name such as "sonnet" is another product's alias.
    const model = choices.model ?? (ofMode?.includes('/') ? ofMode : this.settings.model);
    if (!model) throw new UsageError(NO_MODEL);
    return model;
  }

  async #load(name: string, choices: Choices): Promise<{ model: LanguageModel; contextWindow?: number }> {
    const { provider, id } = parseModel(name);
    const baseUrl = this.baseUrlOf(provider, choices);
    return {
      model: await loadModel(name, baseUrl),
      contextWindow:
        this.settings.endpoints[provider]?.contextWindow ??
        catalogFor(baseUrl)({ provider, modelId: id })?.contextWindow,
    };
  }
}
