import type { ThreadInfo } from '@bridle/core';
import type { ChatAccess, ChatGrant, ChatHandlerOptions } from './options.ts';
import { Refusal } from './refusal.ts';

/** A request that was let through. `info` is missing where the thread does not exist. */
export interface Admission {
  info: ThreadInfo | undefined;
  context: unknown;
}

/** What is asked, of the thread that `info` describes. With `create`, a thread that is missing is made. */
type Asked = Omit<ChatAccess, 'metadata'> & Pick<Admission, 'info'> & { create?: boolean };

/** Asks `authorize`, and holds the caller to the thread's owner. Nothing of the request reaches the thread's metadata. */
export async function admit(
  options: ChatHandlerOptions,
  request: Request,
  { info, create, ...access }: Asked,
): Promise<Admission | Response> {
  const result = await options.authorize(request, { ...access, metadata: info?.metadata });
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
  const created = await options.agent.options.store.create({ id: access.threadId, metadata });
  // Someone else may have created it in the meantime.
  if (created.metadata.owner !== grant?.owner) return admit(options, request, { ...access, info: created });
  return { info: created, context: grant?.context };
}
