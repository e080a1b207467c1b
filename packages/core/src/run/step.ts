import type { LanguageModelV4, LanguageModelV4CallOptions } from '@ai-sdk/provider';
import type { ModelMessage } from '@ai-sdk/provider-utils';
import { readOutput } from '../calls/read-output.ts';
import { buildRegistry, type Registry } from '../calls/registry.ts';
import { autonomyOf } from '../children/family.ts';
import type { EntryBody, EntryOf } from '../contracts/entry.ts';
import type { StepState } from '../log/state.ts';
import { nameOf } from '../model/resolve.ts';
import { ResponseBuilder } from '../model/response.ts';
import { type RetryPolicy, withRetries } from '../model/retry.ts';
import { type ModelResponse, stepEntries, stoppedEntries } from '../model/step.ts';
import { askForFormat, chooseTool } from '../prompt/answer-options.ts';
import { type Prefix, prefixEntries } from '../prompt/epoch.ts';
import { loadFiles } from '../prompt/files.ts';
import { toMessages } from '../prompt/messages.ts';
import { emptyProjection, project } from '../prompt/project.ts';
import { filesToLoad, type Projection } from '../prompt/projection.ts';
import { buildRequest } from '../prompt/request.ts';
import { outputLimit } from '../prompt/window.ts';
import { compile } from '../schemas/compile.ts';
import { outputInstructions } from '../schemas/output.ts';
import { Compactor } from './compact.ts';
import { callModel, retryPolicy } from './generate.ts';
import { blamesFormat, Repairs } from './repairs.ts';
import { sinkFor, streamOutput } from './sink.ts';
import type { ThreadRun } from './thread-run.ts';

const PLAN =
  'Autonomy is "plan": you may look, but calls that write or execute are refused. Investigate, then answer with a plan.';

/** No tokenizer is this far under the estimate for a prompt of this size. */
const TRUNCATED_SHARE = 0.45;
const SMALLEST_TRUNCATED = 3000;

/** Takes one run's steps, and keeps what carries over from each to the next: the tools and the prompt. */
export class Steps {
  projection?: Projection;
  readonly #run: ThreadRun;
  readonly #compactor: Compactor;
  readonly #retries: RetryPolicy;
  #format?: 'sent' | 'refused';
  #forced = false;
  #sawTruncation = false;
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
    const { state, config, reporter, task, output } = run;
    const noted = this.#tools?.versions;
    if (noted?.length && run.hooks.toolsVersions().some((version, index) => version !== noted[index]))
      this.#tools = undefined;
    const registry = this.registry ?? (await this.loadRegistry());
    const sections = run.hooks.having('instructions').length > 0 ? await run.hooks.sections() : {};
    if (output) sections['final answer'] = await outputInstructions(output);
    if (autonomyOf(run) === 'plan') sections.autonomy = PLAN;
    const instructions = config.instructions ?? '';
    let repairs: Repairs | undefined;
    let announced = false;

    const response = await withRetries(this.#retries, {
      models: run.models,
      repair: async (failure) => {
        if (this.#format === 'sent' && blamesFormat(failure)) {
          reporter.warn(
            `The provider refused the response format, so the schema is given only in words: ${failure.message}`,
          );
          this.#format = 'refused';
          return true;
        }
        repairs ??= new Repairs(run, this.#compactor);
        return repairs.attempt(failure, this.projection as Projection);
      },
      retrying(event) {
        run.unfinishedStep = undefined;
        reporter.emit(event);
      },
      attempt: async (used) => {
        const model = nameOf(used);
        const window = run.windowOf(model);
        const prefix = { model, window, instructions, sections, tools: registry.tools };
        registry.checkProviderTools(autonomyOf(run));
        let projection = this.#extend(prefix) ?? (await this.#project(prefix));
        if (config.compaction.length > 0 && (await this.#compactor.compactIfDue(projection)))
          projection = await this.#project(prefix);
        if (!announced)
          reporter.emit({
            type: 'step-start',
            step: state.ownSteps + 1,
            model,
            contextTokens: projection.tokens,
            contextWindow: window,
          });
        announced = true;
        return await this.#ask(used, projection, registry);
      },
    });
    const projection = this.projection as Projection;
    this.#warnOf(response, projection);
    const { toolChoice: choice } = config;
    for (const part of choice ? response.content : []) {
      const unwanted =
        part.type === 'call' &&
        (choice === 'none' || (this.#forced && typeof choice === 'object' && choice.toolName !== part.toolName));
      if (unwanted)
        response.damaged.set(
          part.id,
          `This call did not run. ${typeof choice === 'object' ? `Call ${choice.toolName} first.` : 'Answer without tools.'}`,
        );
    }
    return stepEntries(response, projection.epoch.model, () => ({
      toolNames: config.toolChoice === 'none' || registry.tools.size === 1 ? [] : [...registry.names].flat(),
      idle: task.calls.length === 0 && !task.text && !task.carried,
      forced: this.#forced,
      structured: output !== undefined,
      warned: task.spent.cutOffs > 0,
    }));
  }

  /** The conversation so far, for a tool to read. */
  messagesBefore(step?: StepState): ModelMessage[] {
    const { items } = this.#run.state;
    return toMessages(step ? items.slice(0, items.lastIndexOf(step)) : items, this.projection?.files ?? new Map());
  }

  /** The usual case, which needs no waiting: the prefix stands, and there is no file to load. */
  #extend(prefix: Prefix): Projection | undefined {
    const { state } = this.#run;
    const { projection } = this;
    const stands = projection && projection.epoch === state.epoch && prefixEntries(state, prefix).length === 0;
    return stands && filesToLoad(state, projection).length === 0 ? project(state, projection) : undefined;
  }

  /** Stores any change to the prefix, and projects what is new. */
  async #project(prefix: Prefix): Promise<Projection> {
    const { state, blobs, config } = this.#run;
    const entries = prefixEntries(state, prefix);
    if (entries.length > 0) await this.#run.commit(entries);
    const epoch = state.epoch as EntryOf<'epoch'>;
    const projection =
      this.projection?.epoch === epoch ? this.projection : emptyProjection(state, epoch, config.settings);
    this.projection = projection;
    const files = filesToLoad(state, projection);
    if (files.length > 0) await loadFiles(files, blobs, projection.files);
    return project(state, projection);
  }

  async #ask(model: LanguageModelV4, projection: Projection, registry: Registry): Promise<ModelResponse> {
    const run = this.#run;
    const { state, config, output, task } = run;
    const schema = output && this.#format !== 'refused' && (await compile(output).json());
    const build = (): LanguageModelV4CallOptions => {
      const request = buildRequest(projection, config.settings, run.threadId);
      this.#forced = chooseTool(request, config.toolChoice, task);
      if (schema) askForFormat(request, schema, projection.rules, model);
      if (schema) this.#format = request.responseFormat && 'sent';
      return request;
    };
    const builder = new ResponseBuilder(sinkFor(run, registry, () => this.messagesBefore()));
    const before = state.ownSteps;
    const unfinished = (): EntryBody[] =>
      state.ownSteps === before ? stoppedEntries(builder, projection.epoch.model) : [];
    run.unfinishedStep = unfinished;
    const flush =
      output && (await streamOutput(builder.sink, () => run.unfinishedStep === unfinished && !run.halt.cause));
    const response = await callModel(run, model, build, builder);
    if (flush) await flush();
    return response;
  }

  #warnOf({ usage: { inputTokens }, content }: ModelResponse, { certain, estimate, rules }: Projection): void {
    const { warn } = this.#run.reporter;
    if (
      !this.#sawTruncation &&
      inputTokens > 0 &&
      certain > SMALLEST_TRUNCATED &&
      inputTokens < certain * TRUNCATED_SHARE
    ) {
      this.#sawTruncation = true;
      warn(
        `The server counted ${inputTokens} tokens in a prompt of about ${estimate}, so it may be cutting the prompt. Raise its context size, and set contextWindow to match.`,
      );
    }
    if (rules.stateless && content.some((part) => 'approvalId' in part))
      warn(
        'OpenAI can take up an approval only for a response that it has stored. Set settings.providerOptions.openai.store to true.',
      );
  }
}
