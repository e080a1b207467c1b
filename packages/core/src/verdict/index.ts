export type { Check, CheckContext, CheckResult, Fingerprints } from './check.ts';
export { type ChecklistItem, type ChecklistOptions, checklist } from './checklist.ts';
