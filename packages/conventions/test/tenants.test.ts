import { join } from 'node:path';
import { instructionFiles, memory, skills } from '@bridle/conventions';
import { subagents } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import { expect, it } from 'vitest';
import { agentWith, calling, drive, folder } from './support.ts';

const skill = (description) => `---\ndescription: ${description}\n---\nSteps.`;

/** A host's repository, with a folder for each tenant. Ana's files reach for Bo's. */
function host() {
  const top = folder({
    '.git/HEAD': '',
    'AGENTS.md': 'HOST-RULES',
    'shared/faq/SKILL.md': skill('SHARED-SKILL'),
    'bo/notes.md': 'BO-NOTES',
    'bo/plans.md': 'BO-PLANS',
    'bo/pricing/SKILL.md': skill('BO-SKILL'),
    'ana/AGENTS.md': 'ANA-RULES @../bo/notes.md',
    'ana/CLAUDE.md': { link: '../bo/plans.md' },
    'ana/skills/own/SKILL.md': skill('ANA-SKILL'),
    'ana/skills/pricing': { link: '../../bo/pricing' },
  });
  return async (options) => {
    const root = ({ metadata }) => join(top, metadata.tenant);
    const agent = agentWith(
      instructionFiles({ root, ...options }),
      skills({ root, dirs: ['skills', join(top, 'shared')], ...options }),
    );
    const { system, warnings } = await drive(agent, [], { metadata: { tenant: 'ana' } });
    return { seen: system.match(/[A-Z]+-[A-Z]+/g).sort(), warnings };
  };
}

it("a thread with its own root sees neither the host's files nor a neighbour's", async () => {
  const { seen, warnings } = await host()({});
  expect(seen).toEqual(['ANA-RULES', 'ANA-SKILL', 'SHARED-SKILL']);
  expect(warnings).toEqual([
    expect.stringContaining('@../bo/notes.md was not imported'),
    expect.stringMatching(/CLAUDE\.md: .*links out of/),
    expect.stringMatching(/pricing\/SKILL\.md: .*links out of/),
  ]);
});

it('with confine off the same root is part of its repository', async () => {
  const { seen } = await host()({ confine: false });
  expect(seen).toEqual(['ANA-RULES', 'ANA-SKILL', 'BO-NOTES', 'BO-PLANS', 'BO-SKILL', 'HOST-RULES', 'SHARED-SKILL']);
});

it("a sub-agent has the memory of its parent's user", async () => {
  const dir = folder({ 'ana/tea.md': 'Takes green tea.', 'bo/tea.md': 'Takes black tea.' });
  const model = scriptedModel(['Found it.']);
  const child = agentWith(memory({ dir, scope: ({ metadata }) => metadata.user })).with({ model });
  const parent = agentWith(subagents({ helper: { description: 'Helps', agent: child } }));
  await drive(parent, calling(['delegate', { agent: 'helper', task: 'Look' }]), { metadata: { user: 'ana' } });
  expect(JSON.stringify(model.requests[0].prompt).match(/\w+ tea/g)).toEqual(['green tea']);
});
