export { type ScriptedModel, type ScriptedResponse, type ScriptedStep, scriptedModel } from './scripted-model.ts';
