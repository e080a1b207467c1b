export { createChatHandler } from './handler.ts';
export type { ChatActivity, ChatMessage, ChatThread } from './message.ts';
export type { ChatAccess, ChatAuthorization, ChatGrant, ChatHandlerOptions, ChatQueue } from './options.ts';
