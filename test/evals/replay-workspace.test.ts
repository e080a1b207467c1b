import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createAgent } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import { recordThread, replayModel } from '@bridle/evals';
import { workspace } from '@bridle/workspace';
import { expect, it, onTestFinished, vi } from 'vitest';

it('a recording of a workspace agent replays on a later day', async () => {
  const root = mkdtempSync(join(tmpdir(), 'bridle-replay-'));
  const ws = workspace({ root, sandbox: 'off' });
  onTestFinished(async () => {
    vi.useRealTimers();
    await ws.close();
    rmSync(root, { recursive: true });
  });
  const agent = createAgent({ model: scriptedModel(['Hello.']), plugins: [ws] });
  const model = replayModel(await recordThread(agent, (await agent.run('Hi.')).threadId));
  vi.setSystemTime(Date.now() + 86_400_000);
  expect((await agent.with({ model }).run('Hi.')).text).toBe('Hello.');
});
