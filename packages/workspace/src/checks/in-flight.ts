import type { PluginContext, Tool, ToolSet } from '@bridle/core';

/** The workspace's calls that are still running. An abort ends a run without waiting for them, and they may yet write. */
export class InFlight {
  readonly #calls = new Map<Promise<unknown>, string>();

  watch(tools: ToolSet): ToolSet {
    const watched = (tool: Tool): Tool => ({
      ...tool,
      execute: (input, ctx) => {
        const result = tool.execute?.(input, ctx);
        if (!(result instanceof Promise)) return result;
        const over: Promise<unknown> = result.catch(() => {}).then(() => this.#calls.delete(over));
        this.#calls.set(over, ctx.threadId);
        return result;
      },
    });
    return Object.fromEntries(Object.entries(tools).map(([name, tool]) => [name, watched(tool as Tool)]));
  }

  /** Waits for a thread's calls, and says whether there were any. */
  async ended({ threadId }: PluginContext): Promise<boolean> {
    const calls = [...this.#calls].flatMap(([call, owner]) => (owner === threadId ? [call] : []));
    await Promise.all(calls);
    return calls.length > 0;
  }
}
