import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Agent } from '@bridle/core';
import { type ChatQueue, createChatHandler } from '@bridle/http';
import { build } from 'esbuild';
import { Hono } from 'hono';
import { setCookie } from 'hono/cookie';
import { secureHeaders } from 'hono/secure-headers';
import { parse } from 'hono/utils/cookie';
import { listChats } from './chats.ts';

const YEAR_SECONDS = 365 * 24 * 3600;
const page = join(import.meta.dirname, 'page');

/** Each browser is a user, named by a random cookie. Put your own sign-in here. */
function userOf(request: Request): string | undefined {
  return parse(request.headers.get('cookie') ?? '').user;
}

export async function createApp(agent: Agent, queue?: ChatQueue): Promise<Hono> {
  const chat = createChatHandler({
    agent,
    queue,
    // A message can be edited, or its reply regenerated, unless that would make the agent forget a refund.
    edits: 'safe',
    answerInput: true,
    describeError: ({ code }) => (code.startsWith('call-') ? undefined : 'The assistant could not finish this reply.'),
    authorize(request) {
      const owner = userOf(request);
      return owner ? { owner } : false;
    },
  });

  const [html, css, script] = await Promise.all([
    readFile(join(page, 'index.html'), 'utf8'),
    readFile(join(page, 'style.css'), 'utf8'),
    bundle(),
  ]);

  return new Hono()
    .use(secureHeaders({ contentSecurityPolicy: { defaultSrc: ["'self'"], imgSrc: ["'self'", 'data:'] } }))
    .use(async (c, next) => {
      // Another site could point a name of its own at 127.0.0.1. List your domain here when you deploy.
      if (!['127.0.0.1', 'localhost'].includes(new URL(c.req.url).hostname)) return c.text('Unknown host.', 421);
      return next();
    })
    .get('/', (c) => {
      const user = userOf(c.req.raw) || crypto.randomUUID();
      setCookie(c, 'user', user, { httpOnly: true, sameSite: 'Lax', maxAge: YEAR_SECONDS });
      return c.html(html);
    })
    .get('/style.css', (c) => c.body(css, 200, { 'content-type': 'text/css; charset=utf-8' }))
    .get('/page.js', (c) => c.body(script, 200, { 'content-type': 'text/javascript; charset=utf-8' }))
    .get('/api/chats', async (c) => {
      const owner = userOf(c.req.raw);
      return c.json(owner ? await listChats(agent, owner) : [], 200, { 'cache-control': 'no-store' });
    })
    .all('/api/chat/*', (c) => chat(c.req.raw));
}

async function bundle(): Promise<string> {
  const entryPoints = [join(page, 'index.tsx')];
  const { outputFiles } = await build({ entryPoints, bundle: true, minify: true, jsx: 'automatic', write: false });
  return outputFiles.map(({ text }) => text).join('');
}
