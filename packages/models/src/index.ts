export { modelInfo } from './model-info.ts';
