import { anthropicServer } from './anthropic-server.js';
import { traceServer } from './trace.js';

/** `imports` is what an application loads to define an agent with one tool. The first names the version. */
export const LIBRARIES = {
  floor: { label: 'Floor' },
  'floor-logged': { label: 'Logged floor' },
  bridle: { label: 'Bridle', imports: ['@bridle/core', 'zod'] },
  pi: { label: 'pi', imports: ['@earendil-works/pi-agent-core', '@earendil-works/pi-schema'] },
  'ai-sdk': { label: 'AI SDK', imports: ['ai', 'zod'] },
  'openai-agents': { label: 'OpenAI Agents', imports: ['@openai/agents', 'zod'] },
  deepagents: { label: 'deepagents', imports: ['deepagents', 'langchain', 'zod'] },
  mastra: { label: 'Mastra', imports: ['@mastra/core/agent', '@mastra/core/tools', 'zod'] },
  'ai-sdk-cached': { label: 'AI SDK with `cacheControl`' },
};

const HARNESSES = ['bridle', 'pi', 'ai-sdk', 'openai-agents', 'deepagents', 'mastra'];
const ALL = ['floor', 'floor-logged', ...HARNESSES];

/** `tenfold` names the workload of which this one is ten times as much. */
export const WORKLOADS = {
  'steps-100': { label: '100 steps', libraries: ALL, job: { steps: 100 } },
  'steps-1k': { label: '1,000 steps', libraries: ALL, job: { steps: 1000 }, tenfold: 'steps-100' },
  'steps-10k': { label: '10,000 steps', libraries: ALL, job: { steps: 10_000 }, tenfold: 'steps-1k' },
  deltas: { label: '100,000 text deltas', libraries: ALL, job: { steps: 1, deltas: 100_000 } },
  threads: { label: '1,000 threads at once, 10 steps', libraries: ALL, job: { steps: 10, threads: 1000 } },
  anthropic: {
    label: '100 steps through the Anthropic client',
    libraries: ALL,
    job: { steps: 100 },
    server: anthropicServer,
  },
  stored: { label: '1,000 steps, stored', libraries: ['bridle', 'pi'], job: { steps: 1000 }, stored: true },
  open: {
    label: 'Opening a 10,000-step thread',
    libraries: ['floor', 'bridle', 'pi'],
    job: { kind: 'open', steps: 10_000 },
    stored: true,
  },
  import: { label: 'Import', libraries: HARNESSES, job: { kind: 'import' } },
  trace: {
    label: 'Billed tokens',
    libraries: HARNESSES.toSpliced(3, 0, 'ai-sdk-cached'),
    job: { kind: 'trace', contextWindow: 200_000 },
    server: traceServer,
    untimed: true,
  },
  'long-run': { label: 'A long run with pauses', libraries: ['bridle'], job: { kind: 'replay' }, untimed: true },
};
