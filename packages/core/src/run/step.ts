import { readOutput } from '../calls/read-output.ts';
import { buildRegistry, type Registry } from '../calls/registry.ts';
import { autonomyOf } from '../children/family.ts';
import type { EntryBody, EntryOf } from '../contracts/entry.ts';
import type { Failure } from '../model/failure.ts';
import { repairsFor } from '../model/refusals.ts';
import { nameOf } from '../model/resolve.ts';
import { ResponseBuilder, stepEntries } from '../model/response.ts';
import { type RetryPolicy, withRetries } from '../model/retry.ts';
import { type Prefix, prefixEntries } from '../prompt/epoch.ts';
import { blobsIn, loadFiles } from '../prompt/files.ts';
import { emptyProjection, type Projection, project } from '../prompt/project.ts';
import { buildRequest } from '../prompt/request.ts';
import { outputLimit } from '../prompt/window.ts';
import { outputInstructions } from '../schemas/output.ts';
import { Compactor } from './compact.ts';
import { callModel, retryPolicy } from './generate.ts';
import type { ThreadRun } from './thread-run.ts';

const PLAN =
  'Autonomy is "plan": you may look, but calls that write or execute are refused. Investigate, then answer with a plan.';

/** Takes one run's steps, and keeps what carries over from each to the next: the tools and the prompt. */
export class Steps {
  projection?: Projection;
  readonly #run: ThreadRun;
  readonly #compactor: Compactor;
  readonly #retries: RetryPolicy;
  #tools?: { taskId: string; versions: unknown[]; registry: Registry };

  constructor(run: ThreadRun) {
    this.#run = run;
    this.#compactor = new Compactor(run);
    this.#retries = retryPolicy(run);
  }

  /** The task's tools, if they are loaded. */
  get registry(): Registry | undefined {
    return this.#tools?.taskId === this.#run.task.id ? this.#tools.registry : undefined;
  }

  async loadRegistry(): Promise<Registry> {
    const { config, hooks, reporter, state, task, tree } = this.#run;
    const versions = hooks.toolsVersions();
    const registry = await buildRegistry({
      sets: [[config.tools], ...(await hooks.tools())],
      activeTools: config.activeTools,
      readOutput: readOutput(state.calls, this.maxOutputBytes),
      context: tree.setup.options.context,
      warn: reporter.warn,
    });
    this.#tools = { taskId: task.id, versions, registry };
    return registry;
  }

  readonly maxOutputBytes = (): number => {
    const { config, state, models } = this.#run;
    return outputLimit(config.limits.toolOutputBytes, this.#run.windowOf(nameOf(models.list[models.index])), state);
  };

  /** Asks the model for the next step, and returns the entries for it. Nothing of a failed attempt is among them. */
  async take(): Promise<EntryBody[]> {
    const run = this.#run;
    const { state, config, reporter } = run;
    const noted = this.#tools?.versions;
    if (noted?.length && run.hooks.toolsVersions().some((version, index) => version !== noted[index]))
      this.#tools = undefined;
    const registry = this.registry ?? (await this.loadRegistry());
    const sections = config.plugins.length > 0 ? await run.hooks.sections() : {};
    if (config.output) sections['final answer'] = await outputInstructions(config.output);
    if (autonomyOf(run) === 'plan') sections.autonomy = PLAN;
    const instructions = config.instructions ?? '';
    const sink = { blobs: run.blobs, warn: reporter.warn, emit: reporter.emit, names: registry.names };
    let announced = false;

    const response = await withRetries(this.#retries, {
      models: run.models,
      repair: (failure) => this.#repair(failure),
      retrying: reporter.emit,
      attempt: async (used) => {
        const model = nameOf(used);
        const window = run.windowOf(model);
        const prefix = { model, window, instructions, sections, tools: registry.tools };
        registry.checkProviderTools(autonomyOf(run));
        let projection = await this.#project(prefix);
        if (config.compaction.length > 0 && (await this.#compactor.compactIfDue(projection)))
          projection = await this.#project(prefix);
        if (!announced) {
          const step = state.ownSteps + 1;
          reporter.emit({ type: 'step-start', step, model, contextTokens: projection.tokens, contextWindow: window });
          announced = true;
        }
        const request = buildRequest(projection, config.settings, run.threadId);
        return await callModel(run, used, request, new ResponseBuilder(sink));
      },
    });
    return stepEntries(response, (this.projection as Projection).epoch.model);
  }

  /** Stores any change to the prefix, and projects what is new. */
  async #project(prefix: Prefix): Promise<Projection> {
    const { state, blobs } = this.#run;
    const entries = prefixEntries(state, prefix);
    if (entries.length > 0) await this.#run.commit(entries);
    const epoch = state.epoch as EntryOf<'epoch'>;
    const projection = this.projection?.epoch === epoch ? this.projection : emptyProjection(state, epoch);
    this.projection = projection;
    const ids = blobsIn(state.items.slice(projection.next).filter((item) => item.seq > state.strippedAt.media));
    if (ids.length > 0) await loadFiles(ids, blobs, projection.files);
    return project(state, projection);
  }

  /** Stores each repair that the refusal allows, until one changes the request. */
  async #repair(failure: Failure): Promise<boolean> {
    const { state, reporter } = this.#run;
    const projection = this.projection as Projection;
    const window = this.#run.windowOf(projection.epoch.model);
    for (const entry of repairsFor(failure, projection, state.repairs, window)) {
      await this.#run.commit([entry]);
      if (entry.kind === 'overflow') {
        if (await this.#compactor.compact(projection)) return true;
        continue;
      }
      const what = entry.kind === 'media' ? 'files are' : 'reasoning is';
      reporter.warn(`The provider refused the request, so earlier ${what} left out: ${entry.message}`);
      return true;
    }
    return false;
  }
}
