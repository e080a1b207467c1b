export { createAgent } from './api/agent.ts';
export { clearToolResults } from './compaction/clear-tool-results.ts';
export { summarize } from './compaction/summarize.ts';
export * from './contracts/index.ts';
export { memoryStore } from './log/memory-store.ts';
export { subagents } from './subagents/subagents.ts';
export * from './verdict/index.ts';
