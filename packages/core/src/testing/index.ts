export {
  type ScriptedModel,
  type ScriptedReply,
  type ScriptedResponse,
  type ScriptedStep,
  scriptedModel,
} from './scripted-model.ts';
export { storeConformance } from './store-conformance.ts';
