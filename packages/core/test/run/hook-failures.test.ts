import { expect, it } from 'vitest';
import { BridleError } from '../../src/base/errors.ts';
import { Halt } from '../../src/base/halt.ts';
import { Hooks } from '../../src/run/hooks.ts';

const storeFailed = new BridleError('store-failed', 'The disk is gone.');
const step = { text: '', calls: [] };
const input = [{ type: 'text', text: 'hi' }];
const result = () => ({ status: 'ok', output: { type: 'text', value: 'secret' } });

const ASK = {
  tools: (hooks) => hooks.tools(),
  instructions: (hooks) => hooks.sections(),
  pinned: (hooks) => hooks.pinned(),
  taskDiff: (hooks) => hooks.diff(),
  beforeInput: (hooks) => hooks.beforeInput(input, {}),
  beforeStep: (hooks) => hooks.beforeStep(),
  afterStep: (hooks) => hooks.afterStep(step, () => false),
};
const ASK_CONTAINED = {
  afterTool: (hooks) => hooks.afterTool({ id: 'c' }, result(), [], new Set()),
  afterStep: (hooks) => hooks.afterStep(step, () => true),
  beforeFinish: (hooks) => hooks.beforeFinish({ text: '' }),
};

function withHook(hook, body, context = {}) {
  const [halt, warnings] = [new Halt(), []];
  const hooks = new Hooks(
    [{ name: 'p', [hook]: body }],
    halt,
    (message) => warnings.push(message),
    () => context,
  );
  return { hooks, halt, warnings };
}
const failing = (hook, error = new Error('down')) => withHook(hook, () => Promise.reject(error));

it.each(Object.keys(ASK))('fails the run, naming the plugin, when %s throws', async (hook) => {
  await expect(ASK[hook](failing(hook).hooks)).rejects.toMatchObject({
    code: 'plugin-failed',
    message: `Plugin "p" failed in ${hook}: down`,
  });
});

it.each([
  ['afterStep', ASK_CONTAINED.afterStep],
  ['afterRun', (hooks) => hooks.afterRun('completed')],
])('only warns when %s throws and the task is over anyway', async (hook, ask) => {
  const { hooks, warnings } = failing(hook);
  expect([await ask(hooks), warnings]).toEqual([[], [`Plugin "p" failed in ${hook}: down`]]);
});

it('tells the host why afterTool threw, and the model only that the output is withheld', async () => {
  const [{ hooks, warnings }, outcome] = [failing('afterTool'), result()];
  await hooks.afterTool({ id: 'c' }, outcome, [], new Set());
  expect(warnings).toEqual(['Plugin "p" failed in afterTool: down']);
  expect(outcome).toMatchObject({
    status: 'error',
    output: { value: 'The tool ran, but its output is withheld because plugin "p" failed on it.' },
  });
});

it('stops with the cause when beforeFinish throws', async () => {
  expect(await ASK_CONTAINED.beforeFinish(failing('beforeFinish').hooks)).toEqual({
    entries: [],
    stop: 'Plugin "p" failed in beforeFinish: down',
  });
});

it.each(Object.keys(ASK_CONTAINED))("does not take the store's failure for that of %s", async (hook) => {
  await expect(ASK_CONTAINED[hook](failing(hook, storeFailed).hooks)).rejects.toBe(storeFailed);
});

it.each([
  ['beforeStep', ASK.beforeStep],
  ['afterTool', ASK_CONTAINED.afterTool],
])('does not call %s once the run has halted', async (hook, ask) => {
  const seen = [];
  const { hooks, halt } = withHook(hook, () => void seen.push(hook));
  halt.trigger({ status: 'aborted' }, 'stop');
  await expect(ask(hooks)).rejects.toBe('stop');
  expect(seen).toEqual([]);
});

it('does not blame beforeFinish for a throw that follows a halt', async () => {
  const { hooks, halt } = failing('beforeFinish');
  halt.trigger({ status: 'aborted' }, 'stop');
  await expect(ASK_CONTAINED.beforeFinish(hooks)).rejects.toBe('stop');
});

it.each([{}, { content: ' ' }])('says what beforeInput may return when it returns %j', async (returned) => {
  await expect(ASK.beforeInput(withHook('beforeInput', () => returned).hooks)).rejects.toMatchObject({
    code: 'plugin-failed',
    message: expect.stringContaining('must return nothing, { refuse }, or a { content }'),
    cause: { cause: { code: 'invalid-input' } },
  });
});

it('does not blame beforeInput for a file that the store could not take', async () => {
  const content = [{ type: 'file', mediaType: 'application/pdf', data: new Uint8Array([1]) }];
  const { hooks } = withHook('beforeInput', () => ({ content }), { blobs: { put: () => Promise.reject(storeFailed) } });
  await expect(ASK.beforeInput(hooks)).rejects.toBe(storeFailed);
});
