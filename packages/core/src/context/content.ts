import type { UserContent } from '@ai-sdk/provider-utils';
export type Input = UserContent;
