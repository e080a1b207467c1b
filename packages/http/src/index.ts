export { createChatHandler } from './handler.ts';
export type { ChatMessage, ChatThread } from './message.ts';
export type { ChatAccess, ChatGrant, ChatHandlerOptions, ChatQueue } from './options.ts';
