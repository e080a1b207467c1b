import { join } from 'node:path';
import { skills } from '@bridle/conventions';
import { workspace } from '@bridle/workspace';
import { countTokens } from 'gpt-tokenizer';
import { describe, expect, it } from 'vitest';
import { agentWith, calling, drive, folder, loaded, textOf } from './support.ts';

const skill = (header, body = 'The steps.') => `---\n${header}\n---\n${body}\n`;
const listed = (root, dirs = ['.']) => loaded((_, options) => skills({ root, dirs }).list(options));

it('names and descriptions are in the prompt, and a body only once it is loaded', async () => {
  const root = folder({
    '.agents/skills/pdf/SKILL.md': skill('name: pdf\ndescription: Fills in forms', 'Flatten the form last.'),
    '.claude/skills/sql/SKILL.md': skill('name: sql\ndescription: Writes queries', 'Never select star.'),
  });
  const { system, results } = await drive(agentWith(skills({ root })), calling(['load_skill', { name: 'pdf' }]));
  expect(system).toContain('- pdf: Fills in forms\n- sql: Writes queries');
  expect(system).not.toMatch(/Flatten|star\./);
  expect(results).toEqual([{ status: 'ok', text: expect.stringContaining('Flatten the form last.') }]);
});

it('with no skills there is no list and no tool', async () => {
  const { system, tools, warnings } = await drive(agentWith(skills({ root: folder() })));
  expect([system.includes('load_skill'), tools, warnings]).toEqual([false, [], []]);
});

it.each([
  ['one sentence', 'Builds the quarterly report from the ledger. Use when someone asks for revenue by region.'],
  ['the longest allowed', 'Builds the quarterly report from the ledger, with charts and notes. '.repeat(15)],
  ['dense jargon', 'Edits .docx/.xlsx via python-docx: (1) parse OOXML, (2) fix w:ins/w:del, (3) PDF/A-2b. '.repeat(5)],
  ['Japanese', '元帳から四半期の報告書を作成します。地域別の売上を求められたときに使用してください。'.repeat(10)],
])('200 skills cost under 60 tokens each with descriptions of %s', async (_, description) => {
  const files = Array.from({ length: 200 }, (_, n) => [
    `.agents/skills/quarterly-report-${n}/SKILL.md`,
    skill(`description: ${description}`, 'A long body. '.repeat(200)),
  ]);
  const tokens = async (root) => {
    const { system, requests } = await drive(agentWith(skills({ root })));
    return { system, count: countTokens(textOf(requests[0].prompt) + JSON.stringify(requests[0].tools ?? [])) };
  };
  const [all, none] = [await tokens(folder(Object.fromEntries(files))), await tokens(folder())];
  expect(all.system.match(new RegExp(`^- quarterly-report-\\d+: ${description.slice(0, 30)}`, 'gm'))).toHaveLength(200);
  expect((all.count - none.count) / 200).toBeLessThan(60);
});

it('a description that is shortened gives a warning', async () => {
  const root = folder({ 'a/SKILL.md': skill(`description: ${'word '.repeat(400)}`) });
  const { warnings } = await drive(agentWith(skills({ root, dirs: ['.'] })));
  expect(warnings).toEqual([expect.stringMatching(/a\/SKILL\.md: .*shortened/)]);
});

describe('headers as people type them', () => {
  it.each([
    ['description: Use for: reports', 'Use for: reports', /"description" is not valid YAML/],
    ['description: Reports\nargument-hint: [a] [b]', 'Reports', /"argument-hint" is not valid YAML/],
    ['description: "Reports" and more', '"Reports" and more', /"description" is not valid YAML/],
    ['description: Fixes bug #12', 'Fixes bug #12'],
    ['Description:Reports', 'Reports'],
    ['description: Long\n\treports', 'Long reports'],
    ["description: 'It''s short' # why", "It's short"],
    ['metadata:\n  description: inner\ndescription: |\n  Two\n  lines', 'Two lines'],
    ['license: MIT', 'The steps.', /no description/],
  ])('%j is described as %j, under the name of its folder', async (header, description, warning) => {
    const { items, warnings } = await listed(folder({ 'report/SKILL.md': skill(header) }));
    expect(items).toMatchObject([{ name: 'report', description }]);
    expect(warnings).toEqual(warning ? [expect.stringMatching(warning)] : []);
  });

  it('only the first fenced block is the header', async () => {
    const root = folder({ 'a/SKILL.md': skill('description: First', 'Text\n---\ndescription: Second\n---\nMore') });
    const { system, results } = await drive(
      agentWith(skills({ root, dirs: ['.'] })),
      calling(['load_skill', { name: 'a' }]),
    );
    expect(system).toContain('- a: First');
    expect(results[0].text).toContain('Text\n---\ndescription: Second\n---\nMore');
  });
});

describe('discovery', () => {
  it('follows links, ignores case, survives a cycle, and finds a skill that is linked twice once', async () => {
    const root = folder({
      'shared/linked/SKILL.md': skill('description: A linked folder'),
      'shared/text.md': skill('description: A linked file'),
      '.agents/skills/linked': { link: '../../shared/linked' },
      '.agents/skills/file/SKILL.md': { link: '../../../shared/text.md' },
      '.agents/skills/group/lower/skill.md': skill('description: Lower case'),
      '.agents/skills/group/loop': { link: '..' },
      '.claude/skills': { link: '../.agents/skills' },
    });
    const { items, warnings } = await listed(root, ['.agents/skills', '.claude/skills']);
    expect([items.map(({ name }) => name), warnings]).toEqual([['file', 'linked', 'lower'], []]);
  });

  it('a SKILL.md at the top hides no skill beside it', async () => {
    const root = folder({
      'SKILL.md': skill('name: stray\ndescription: Stray'),
      'a/SKILL.md': skill('description: A'),
    });
    expect((await listed(root)).items.map(({ name }) => name)).toEqual(['a', 'stray']);
  });

  it('a bad skill costs only itself', async () => {
    const { items, warnings } = await listed(
      folder({
        'a/SKILL.md': '',
        'b/SKILL.md.txt': skill('description: Saved by Notepad'),
        'c/SKILL.md': skill('description: Good'),
        'd/SKILL.md': skill('name: c\ndescription: Same name', 'Other steps.'),
      }),
    );
    expect(items).toMatchObject([{ name: 'c', description: 'Good' }]);
    expect(warnings.sort()).toEqual([
      expect.stringMatching(/a\/SKILL\.md: .*empty/),
      expect.stringMatching(/b\/SKILL\.md\.txt: .*named SKILL\.md/),
      expect.stringMatching(/d\/SKILL\.md: .*already has the name "c"/),
    ]);
  });

  it('a skill with disable-model-invocation is kept from the model', async () => {
    const root = folder({
      'deploy/SKILL.md': skill('description: Ships it\ndisable-model-invocation: true'),
      'other/SKILL.md': skill('description: Other'),
    });
    const { system, results } = await drive(
      agentWith(skills({ root, dirs: ['.'] })),
      calling(['load_skill', { name: 'deploy' }]),
    );
    expect(system).not.toContain('Ships it');
    expect(results).toEqual([{ status: 'error', text: expect.stringContaining('no skill named "deploy"') }]);
  });
});

describe("a skill's other files", () => {
  async function read(file) {
    const top = folder({
      'work/a.txt': 'a',
      'private.md': 'Private',
      'skills/pdf/SKILL.md': skill('description: Forms'),
      'skills/pdf/references/fields.md': 'Field names',
      'skills/pdf/.env': 'Private',
      'skills/pdf/alias.md': { link: 'references/fields.md' },
      'skills/pdf/elsewhere': { link: '../../work' },
      'skills/pdf/way-out.md': { link: '../../private.md' },
    });
    const root = join(top, 'work');
    const agent = agentWith(workspace({ root, sandbox: 'off' }), skills({ root, dirs: ['../skills'] }));
    return (await drive(agent, calling(['load_skill', { name: 'pdf', file }]), { autonomy: 'plan' })).results[0];
  }

  it('are listed only if they can be read', async () => {
    expect((await read()).text).toMatch(/"file": alias.md, references\/fields.md$/);
    expect((await read('alias.md')).text).toBe('Field names');
  });

  it('are listed and read, outside the workspace and in plan too', async () => {
    expect((await read()).text).toContain('references/fields.md');
    expect(await read('references/fields.md')).toEqual({ status: 'ok', text: 'Field names' });
  });

  it.each([
    ['../../private.md', 'outside the folder'],
    ['way-out.md', 'outside the folder'],
    ['.env', 'may hold secrets'],
    ['missing.md', 'has no file'],
  ])('do not include %s', async (file, cause) => {
    expect(await read(file)).toEqual({ status: 'error', text: expect.stringContaining(cause) });
  });
});

it('a loaded skill outlives a summary', async () => {
  const root = folder({ 'a/SKILL.md': skill('description: Forms', 'Flatten the form last.') });
  const summary = {
    name: 'summary',
    compact: ({ history }) => ({ summary: 'Began.', through: history.findLast(({ step }) => step).step }),
  };
  const agent = agentWith(skills({ root, dirs: ['.'] })).with({ compaction: [summary] });
  await drive(agent, calling(['load_skill', { name: 'a' }]), { thread: 't' });
  await agent.thread('t').compact();
  const [{ prompt }] = (await drive(agent, [], { thread: 't' })).requests;
  expect(prompt.filter(({ role }) => role === 'tool')).toEqual([]);
  expect(textOf(prompt)).toContain('Flatten the form last.');
});

it('a loaded skill whose result is cleared is given again, once', async () => {
  const root = folder({ 'a/SKILL.md': skill('description: Forms', 'Flatten the form last.') });
  const clear = {
    name: 'clear',
    compact: ({ history }) => ({ clear: history.flatMap(({ calls = [] }) => calls.map(({ id }) => id)) }),
  };
  const agent = agentWith(skills({ root, dirs: ['.'] })).with({ compaction: [clear] });
  await drive(agent, calling(['load_skill', { name: 'a' }]), { thread: 't' });
  await agent.thread('t').compact();
  await drive(agent, [], { thread: 't' });
  const [{ prompt }] = (await drive(agent, [], { thread: 't' })).requests;
  expect(JSON.stringify(prompt)).toMatch(/Cleared.*Flatten the form last/);
  expect(JSON.stringify(prompt).split('Flatten the form last.')).toHaveLength(2);
});

it('skills in dot folders load, and each is a command unless its author says no', async () => {
  const root = folder({
    '.curated/pdf/SKILL.md': skill(
      'description: Forms\ndisable-model-invocation: true',
      'Fill $ARGUMENTS with cp "$1".',
    ),
    'lore/SKILL.md': skill('description: Background\nuser-invocable: false'),
    '.git/old/SKILL.md': skill('description: Not a skill'),
  });
  expect((await listed(root)).items.map(({ name }) => name)).toEqual(['lore', 'pdf']);
  const commands = await skills({ root, dirs: ['.'] }).commands();
  expect(Object.keys(commands)).toEqual(['pdf']);
  expect(commands.pdf.expand('tax.pdf')).toBe(`Skill "pdf", in ${root}/.curated/pdf:\n\nFill tax.pdf with cp "$1".`);
});
