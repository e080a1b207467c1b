import { Chat } from '@ai-sdk/react';
import { createAgent, tool } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import {
  DefaultChatTransport,
  lastAssistantMessageIsCompleteWithApprovalResponses,
  lastAssistantMessageIsCompleteWithToolCalls,
} from 'ai';
import { expect, vi } from 'vitest';
import { z } from 'zod';
import { createChatHandler } from '../src/index.ts';

export const calling = (...names) => ({ calls: names.map((toolName) => ({ toolName })) });
export const userMessage = (text, id = 'm1') => ({ id, role: 'user', parts: [{ type: 'text', text }] });
export const until = (check) => vi.waitFor(check, { timeout: 30_000, interval: 5 });

/** A model's reply that sends `before`, and the rest once `rest` settles: more text, or a broken stream. */
export const held = (before, rest) => [
  { type: 'text-start', id: 't' },
  { type: 'text-delta', id: 't', delta: before },
  rest.then(
    (delta) => ({ type: 'text-delta', id: 't', delta }),
    (error) => ({ type: 'error', error }),
  ),
  { type: 'text-end', id: 't' },
  { type: 'finish', finishReason: { unified: 'stop' }, usage: { inputTokens: {}, outputTokens: {} } },
];

/** A scripted model whose stream waits at a part that is a promise. */
export function holdingModel(steps) {
  const model = scriptedModel(steps);
  const waiting = () =>
    new TransformStream({ transform: async ([part], controller) => controller.enqueue(await part) });
  const boxed = () => new TransformStream({ transform: (part, controller) => controller.enqueue([part]) });
  return {
    ...model,
    doStream: async (request) => ({
      stream: (await model.doStream(request)).stream.pipeThrough(boxed()).pipeThrough(waiting()),
    }),
  };
}

/** A message in short: its text, and each call's name and state. */
export const outline = ({ parts }) =>
  parts.flatMap((part) => {
    if (part.type === 'step-start') return [];
    return part.toolCallId ? `${part.type.slice(5)}: ${part.state}` : (part.text ?? part.type);
  });

/** A handler whose user is named by a header, with the clients that talk to it. */
export function site(steps, { tools = {}, handler: handlerOptions = {}, ...agentOptions } = {}) {
  const ran = [];
  const errors = [];
  const simple = (name, effects) =>
    tool({
      inputSchema: z.object({}),
      effects,
      preview: () => `Would ${name}`,
      execute: () => `${name} ${ran.push(name)}`,
    });
  const model = holdingModel(steps);
  const agent = createAgent({
    model,
    tools: { look: simple('look', 'read'), pay: simple('pay', 'write'), ...tools },
    ...agentOptions,
  });
  const handler = createChatHandler({
    agent,
    authorize: ({ headers }) => headers.has('user') && { owner: headers.get('user'), context: headers.get('user') },
    onError: (error) => errors.push(error),
    ...handlerOptions,
  });

  function request(path, { user = 'ann', json, ...init } = {}) {
    const body = json && { method: 'POST', body: JSON.stringify(json) };
    const headers = { 'content-type': 'application/json', ...(user && { user }), ...init.headers };
    return handler(new Request(`http://localhost/api/chat${path}`, { ...body, ...init, headers }));
  }
  const stored = async () => (await request('/c/messages')).json();

  /** A page that has just loaded chat `c`: `useChat`'s own class, on its own transport. */
  async function open(options = {}) {
    const chat = new Chat({
      id: 'c',
      messages: (await stored()).messages,
      transport: new DefaultChatTransport({
        api: 'http://localhost/api/chat',
        headers: { user: 'ann' },
        fetch: (url, init) => handler(new Request(url, init)),
      }),
      sendAutomaticallyWhen: (state) =>
        lastAssistantMessageIsCompleteWithApprovalResponses(state) ||
        lastAssistantMessageIsCompleteWithToolCalls(state),
      ...options,
    });
    return Object.assign(chat, {
      shows: (expected) => until(() => expect(outline(chat.lastMessage)).toEqual(expected)),
      async answer(approved, reason?) {
        const { approval } = chat.lastMessage.parts.find(({ state }) => state === 'approval-requested');
        await chat.addToolApprovalResponse({ id: approval.id, approved, reason });
      },
      /** What a page does with `setMessages` before it approves. */
      approveWith(input) {
        const change = (part) => (part.state === 'approval-requested' ? { ...part, input } : part);
        chat.messages = chat.messages.map((message) => ({ ...message, parts: message.parts.map(change) }));
        return chat.answer(true);
      },
      /** Waits for the reply to end as `status`, and checks that a reload would show exactly the same. */
      async settles(status = 'completed') {
        await until(() =>
          expect([chat.status, chat.error, chat.lastMessage.metadata?.status]).toEqual(['ready', undefined, status]),
        );
        expect(JSON.parse(JSON.stringify(chat.messages))).toEqual((await stored()).messages);
      },
    });
  }

  return { agent, model, ran, errors, handler, request, stored, open };
}
