import { modelKey } from '../log/state.ts';
import type { Failure } from '../model/failure.ts';
import { repairsFor } from '../model/refusals.ts';
import type { Projection } from '../prompt/projection.ts';
import type { Compactor } from './compact.ts';
import type { ThreadRun } from './thread-run.ts';

const ABOUT_FORMAT = /format|schema|json|grammar|structured|tool_choice/i;

/** The repairs of one step. Each kind of refusal has a list of them, and gets the next each time that it comes. */
export class Repairs {
  readonly #run: ThreadRun;
  readonly #compactor: Compactor;
  readonly #left: Map<string, ReturnType<typeof repairsFor>> = new Map();
  #filesBefore?: string[];

  constructor(run: ThreadRun, compactor: Compactor) {
    this.#run = run;
    this.#compactor = compactor;
  }

  /** False if nothing is left that would change the request. */
  async attempt(failure: Failure, projection: Projection): Promise<boolean> {
    const run = this.#run;
    const { kind, message } = failure;
    const { model } = projection.epoch;
    const key = `${kind} ${modelKey(model)}`;
    const left = this.#left.get(key) ?? repairsFor(failure, projection, run.state, run.windowOf(model));
    this.#left.set(key, left);
    for (let entry = left.shift(); entry; entry = left.shift()) {
      if (entry.files) this.#filesBefore ??= run.state.refusedFiles.get(modelKey(model))?.files ?? [];
      await run.commit([entry]);
      if (entry.kind === 'reasoning')
        run.reporter.warn(`The provider refused the request, so earlier reasoning is left out: ${message}`);
      else if (entry.files)
        run.reporter.warn(
          `${model.modelId} refused a file, so it is told only of that file's name or address: ${message}`,
        );
      if (entry.kind !== 'overflow' || (await this.#compactor.compact(projection))) return true;
    }
    // The files were not at fault after all.
    if (this.#filesBefore)
      await run.commit([{ type: 'repair', kind: 'media', message, model, files: this.#filesBefore }]);
    return false;
  }
}

/** Whether a refusal may be of the response format, which the instructions can do without. */
export function blamesFormat({ kind, message }: Failure): boolean {
  return kind !== 'auth' && kind !== 'quota' && kind !== 'transient' && ABOUT_FORMAT.test(message);
}
