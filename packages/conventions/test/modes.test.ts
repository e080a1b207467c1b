import { applyMode, builtinModes, loadModes } from '@bridle/conventions';
import { createAgent, subagents, tool } from '@bridle/core';
import { scriptedModel } from '@bridle/core/testing';
import { workspace } from '@bridle/workspace';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { agentWith, calling, drive, folder, loaded } from './support.ts';

async function modeFrom(text) {
  const { items, warnings } = await loaded(loadModes, folder({ 'role.md': text }));
  return { mode: Object.values(items)[0], warnings };
}
const withHeader = (header) => modeFrom(`---\n${header}\n---\nPlay the role.`);

/** An agent with one tool that reads and one that writes, and the calls that ran. */
function worker(options = {}) {
  const ran = [];
  const doing = (effects) => tool({ inputSchema: z.object({}), effects, execute: () => ran.push(effects) });
  const tools = { look: doing('read'), change: doing('write') };
  return { ran, agent: createAgent({ model: scriptedModel([]), instructions: 'Be brief.', tools, ...options }) };
}

describe('loading', () => {
  it('reads a Claude Code agent', async () => {
    const header = 'name: auditor\ndescription: Audits\ntools: Read, Grep\nmodel: sonnet\ncolor: red\nmaxTurns: 9';
    expect(await withHeader(`${header}\npermissionMode: plan`)).toEqual({
      mode: {
        name: 'auditor',
        description: 'Audits',
        instructions: 'Play the role.',
        tools: ['Read', 'Grep'],
        model: 'sonnet',
        autonomy: 'plan',
        steps: 9,
        path: expect.stringMatching(/role\.md$/),
      },
      warnings: [],
    });
  });

  it('reads an OpenCode agent', async () => {
    const { mode } = await withHeader(
      'mode: subagent\ntools:\n  webfetch: false\npermission:\n  edit: deny\n  bash: ask',
    );
    expect(mode).toMatchObject({ name: 'role', disallowedTools: ['webfetch', 'edit', 'write'], autonomy: 'ask' });
  });

  it.each([
    'tools: Read Grep',
    'tools: [Read, "Grep"]',
    'Tools:Read,Grep,',
    'tools:\n- Read\n- Grep',
    'tools:\n\t- Read # files\n\t- Grep',
    'allowed-tools: Read, Grep',
    'description: Use for: audits\ntools: Read, Grep',
    'description: "Never closed\ntools: Read, Grep',
    'description: Audits.\n<example>\nuser: "Check this"\nassistant: "I will"\nuser: "Thanks"\n</example>\ntools: Read, Grep',
  ])('%j allows exactly two tools', async (header) => {
    expect((await withHeader(header)).mode.tools).toEqual(['Read', 'Grep']);
  });

  it.each([
    ['an unclosed list', '---\ntools: [Read, Grep\n---\nText', 'not a list of tool names'],
    ['an unclosed header', '---\ntools: Read\nText', 'no closing ---'],
    ['a title above the header', '# Role\n---\ntools: Read\n---\nText', 'outside a header'],
    ['an indented key', '---\ndescription: Audits\n  tools: Read\n---\nText', 'part of "description"'],
    ['no colon', '---\ndescription: Audits\ntools Read, Grep\n---\nText', 'part of "description"'],
    ['a bullet', '---\ndescription: Audits\n- tools: Read\n---\nText', 'part of "description"'],
    ['a space in its key', '---\ndescription: Audits\nread only: true\n---\nText', 'part of "description"'],
    ['swapped letters', '---\ntoosl: Read\n---\nText', 'not a known key'],
    ['an equals sign', '---\ntools = Read\n---\nText', 'not "key: value"'],
    ['a misspelt key', '---\ntool: Read\n---\nText', 'not a known key'],
    ['a repeated key', '---\ntools: Read\ntools: Bash\n---\nText', '"tools" twice'],
    ['an unknown autonomy', '---\nautonomy: readonly\n---\nText', 'must be plan, ask or act'],
    ['a broken denial', '---\ndisallowedTools: [Bash\n---\nText', 'not a list of tool names'],
  ])('a restriction with %s leaves no tools, and names the cause', async (_, text, cause) => {
    const { mode, warnings } = await modeFrom(text);
    expect(warnings).toEqual([expect.stringContaining(cause)]);
    expect((await drive(applyMode(worker({ autonomy: 'act' }).agent, mode))).tools).toEqual([]);
  });

  it('a dialogue in a description stays there, and hides no restriction', async () => {
    const dialogue = (line) => `description: Audits. <example>\nuser: "Check"\n${line}\n</example>`;
    const { mode } = await withHeader(dialogue('assistant: "I will"'));
    expect(mode.description).toBe('Audits. <example> user: "Check" assistant: "I will" </example>');
    expect((await withHeader(dialogue('tools: Read'))).mode.tools).toEqual([]);
  });

  it('part of a tool is never widened to all of it', async () => {
    const { mode, warnings } = await withHeader('tools: Read, Bash(git diff:*)\ndisallowedTools: Edit(docs/**)');
    expect(mode).toMatchObject({ tools: ['Read'], disallowedTools: ['Edit'] });
    expect(warnings).toEqual([expect.stringContaining('Bash(git diff:*) is left out')]);
  });
});

describe('applying', () => {
  it("Claude Code's tool names select Bridle's tools, a plugin's and a server's included", async () => {
    const any = tool({ inputSchema: z.object({}), execute: () => '' });
    const servers = { name: 'servers', tools: () => ({ db__query: any, db__drop: any, mail__send: any }) };
    const agent = agentWith(workspace({ root: folder(), sandbox: 'off' }), servers);
    const { mode } = await withHeader('tools: Read, Grep, Glob, Edit, mcp__db, Jump\ndisallowedTools: mcp__db__drop');
    const { tools, warnings } = await drive(applyMode(agent, mode));
    expect(tools.sort()).toEqual(['db__query', 'edit_file', 'glob', 'grep', 'list_dir', 'read_file']);
    expect(warnings.filter((text) => text.includes('role.md'))).toEqual([expect.stringContaining('matches Jump.')]);
  });

  it.each(['disallowedTools: mcp__my_db', 'disallowedTools: mcp__my.db__drop', 'tools:\n  my_db_*: false'])(
    '%j reaches a server named my.db',
    async (header) => {
      const any = tool({ inputSchema: z.object({}), execute: () => '' });
      const agent = agentWith({ name: 'servers', tools: { 'my.db__drop': any, mail__send: any } });
      expect((await drive(applyMode(agent, (await withHeader(header)).mode))).tools).toEqual(['mail__send']);
    },
  );

  it("OpenCode's name for a server's tool switches it off", async () => {
    const any = tool({ inputSchema: z.object({}), execute: () => '' });
    const agent = agentWith({ name: 'servers', tools: { db__query: any, db__drop_table: any } });
    const { mode } = await withHeader('tools:\n  db_drop_table: false');
    expect((await drive(applyMode(agent, mode))).tools).toEqual(['db__query']);
  });

  it("the mode's instructions follow the agent's, and a tool outside it cannot be called", async () => {
    const { agent, ran } = worker({ autonomy: 'act' });
    const { mode } = await withHeader('tools: look');
    const { system } = await drive(applyMode(agent, mode), calling(['change'], ['look']));
    expect(system).toContain('Be brief.\n\nPlay the role.');
    expect(ran).toEqual(['read']);
  });

  it.each([
    ['act', 'ask', 'waiting', []],
    ['act', 'plan', 'completed', []],
    ['ask', 'plan', 'completed', []],
    ['ask', 'act', 'waiting', []],
    ['plan', 'act', 'completed', []],
    ['act', 'act', 'completed', ['write']],
  ])('a mode that says %s, for a user who chose %s, has the lower of the two', async (own, autonomy, status, calls) => {
    const { mode } = await withHeader(`autonomy: ${own}`);
    for (const [forAgent, forRun] of [[{ autonomy }], [{}, { autonomy }]]) {
      const { agent, ran } = worker(forAgent);
      const result = await drive(applyMode(agent, mode), calling(['change']), forRun);
      expect([result.status, ran]).toEqual([status, calls]);
    }
  });

  it('a mode lowers the step limit and never raises it', async () => {
    const { agent } = worker({ limits: { steps: 5 } });
    const limit = (steps) => applyMode(agent, { ...builtinModes.planner, steps }).options.limits.steps;
    expect([limit(2), limit(50)]).toEqual([2, 5]);
  });

  it("the host resolves the mode's model, or else the agent keeps its own with a warning", async () => {
    const { agent } = worker();
    const { mode } = await withHeader('model: haiku');
    const small = scriptedModel(['From the small model']);
    const resolved = applyMode(agent, mode, { resolveModel: (name) => ({ haiku: small })[name] });
    expect((await resolved.run('Go')).text).toBe('From the small model');
    expect((await drive(applyMode(agent, mode))).warnings).toEqual([
      expect.stringContaining('"haiku" was not resolved'),
    ]);
  });

  it.each(Object.values(builtinModes))('the $name reads but changes nothing as a sub-agent in act', async (mode) => {
    const { agent, ran } = worker({ autonomy: 'act' });
    const child = applyMode(
      agent.with({ model: scriptedModel([...calling(['look'], ['change']), 'Found it.']) }),
      mode,
    );
    const parent = agent.with({
      plugins: [subagents({ [mode.name]: { description: mode.description, agent: child } })],
    });
    const { results } = await drive(parent, calling(['delegate', { agent: mode.name, task: 'Look' }]));
    expect(results.at(-1)).toEqual({ status: 'ok', text: expect.stringContaining('Found it.') });
    expect(ran).toEqual(['read']);
  });

  it('a name that is no mode is refused', () => {
    expect(() => applyMode(worker().agent, builtinModes.reviwer)).toThrow('given no mode');
  });
});

it.each(['tools: *', 'tools: "*"', 'tools: [*]', 'tools:\n  - *'])('%j means every tool', async (header) => {
  const { mode } = await withHeader(header);
  expect((await drive(applyMode(worker().agent, mode))).tools.sort()).toEqual(['change', 'look']);
});

it('a plugin that is a class instance keeps its hooks in a mode', async () => {
  const { ran, agent } = worker({ autonomy: 'act' });
  class Guard {
    name = 'guard';
    tools = agent.options.tools;
    #reason = 'Not today';
    beforeTool() {
      return { decision: 'deny', reason: this.#reason };
    }
  }
  const mode = { name: 'narrow', description: '', instructions: '', tools: ['change'] };
  const guarded = applyMode(agent.with({ tools: {}, plugins: [new Guard()] }), mode);
  const { results, tools } = await drive(guarded, calling(['change', {}]));
  expect({ ran, tools, results }).toEqual({
    ran: [],
    tools: ['change'],
    results: [{ status: 'denied', text: expect.stringContaining('Not today') }],
  });
});
