export { type AgentFor, chooseAgent } from './agent-for.ts';
export { type Activity, type Delta, type Draft, type LiveEvent, watchRun } from './live-events.ts';
export { Publisher, Subscriber } from './relay.ts';
export { type Outcome, runUntilRest } from './runner.ts';
export {
  type Call,
  type EntryOf,
  type Message,
  type Question,
  type Task,
  Transcript,
} from './transcript.ts';
