import { describe, expect, it } from 'vitest';
import { shownSchema } from '../../src/calls/registry.ts';
import { spy } from '../support.ts';
import { registryOf } from './plain-host.ts';

it.each(['read_output', 'search_tools'])('keeps the name %s for itself', async (name) => {
  await expect(registryOf({ [name]: spy() })).rejects.toMatchObject({
    code: 'invalid-option',
    message: expect.stringContaining(`"${name}" is used by both Bridle and the agent`),
  });
});

it('warns of each name in activeTools that is no tool', async () => {
  const activeTools = ['real', 'rael', 'read_output', 'search_tools'];
  expect((await registryOf({ real: spy() }, { activeTools })).warnings).toEqual([
    'activeTools names "rael", but there is no such tool.',
  ]);
});

it('leaves out a tool with no inputSchema, and says so', async () => {
  const { tools, warnings } = await registryOf({ bare: {}, real: spy() });
  expect([...tools.keys()]).toEqual(['real', 'read_output']);
  expect(warnings).toEqual(['The tool "bare" is left out: it has no inputSchema.']);
});

it('converts a schema once, however many runs use it', async () => {
  const act = spy();
  const shown = async () => shownSchema((await registryOf({ act })).tools.get('act'));
  expect(await shown()).toBe(await shown());
});

describe("a provider's tool", () => {
  const search = { type: 'provider', id: 'scripted.search', isProviderExecuted: true };

  it.each([
    [{ maxUses: 2 }, { maxUses: 2 }],
    [undefined, {}],
  ])('with the args %j is sent by its id, with no schema of ours', async (given, args) => {
    const registered = (await registryOf({ search: { ...search, args: given } })).tools.get('search');
    expect(registered.definition).toEqual({ type: 'provider', id: 'scripted.search', name: 'search', args });
    expect(shownSchema(registered)).toEqual({});
  });

  it('is not what an id alone makes of a tool', async () => {
    const { tools } = await registryOf({ act: { ...spy(), id: 'own.act' } });
    expect(tools.get('act').definition.type).toBe('function');
  });

  it.each([['read'], [[{ kind: 'read' }, { kind: 'network' }]]])('may run in plan with effects %j', async (effects) => {
    const { checkProviderTools } = await registryOf({ search: { ...search, effects } });
    expect(() => checkProviderTools('plan')).not.toThrow();
  });

  it('may not run in plan if it writes as well as reads', async () => {
    const effects = [{ kind: 'read' }, { kind: 'write' }];
    const { checkProviderTools } = await registryOf({ search: { ...search, effects } });
    expect(() => checkProviderTools('plan')).toThrow(/runs "search" itself/);
  });
});
