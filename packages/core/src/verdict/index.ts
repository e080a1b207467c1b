export type { Check, CheckContext, CheckResult, Fingerprints } from './check.ts';
export { checklist } from './checklist.ts';
export type { ChecklistItem, ChecklistOptions } from './options.ts';
