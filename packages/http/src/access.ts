import type { ThreadInfo } from '@bridle/core';
import type { ChatAccess, ChatGrant, ChatHandlerOptions } from './options.ts';
import { Refusal } from './refusal.ts';

/** A request that was let through. `info` is missing where the thread does not exist. */
export interface Admission {
  info: ThreadInfo | undefined;
  context: unknown;
}

/** Asks `authorize`, holds the caller to the thread's owner and, with `create`, makes the thread in their name. */
export async function admit(
  options: ChatHandlerOptions,
  request: Request,
  { threadId, action, create }: Omit<ChatAccess, 'metadata'> & { create?: boolean },
): Promise<Admission | Response> {
  const { store } = options.agent.options;
  const info = await store.get(threadId);
  const result = await options.authorize(request, { threadId, action, metadata: info?.metadata });
  if (result instanceof Response) return result;
  const grant: ChatGrant | undefined = result === true ? undefined : result || undefined;
  if (grant && (typeof grant.owner !== 'string' || grant.owner === '')) {
    throw new TypeError('authorize must return { owner } with a string that is not empty, a boolean or a Response.');
  }
  // A child thread is reached only through its root.
  if (!result || info?.parentId || (info && grant && info.metadata.owner !== grant.owner)) {
    throw new Refusal('forbidden', 'You may not use this chat.');
  }
  if (info || !create) return { info, context: grant?.context };

  const metadata = grant ? { ...grant.metadata, owner: grant.owner } : {};
  const created = await store.create({ id: threadId, metadata });
  // Someone else may have created it in the meantime.
  if (created.metadata.owner !== grant?.owner) return admit(options, request, { threadId, action });
  return { info: created, context: grant?.context };
}
