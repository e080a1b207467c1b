import { type Case, command } from '@bridle/evals';

/** A module to fix. The agent can see `test.mjs`; `hidden.mjs` arrives only for scoring. */
function fix(name: string, problem: string, body: string, visible: string, hidden: string): Case {
  const test = (condition: string): string =>
    `import assert from 'node:assert';\nimport { ${name} } from './${name}.mjs';\nassert(${condition});\n`;
  return {
    id: name,
    input: `Fix ${name}.mjs: ${problem}`,
    workspace: { [`${name}.mjs`]: `export const ${name} = ${body};\n`, 'test.mjs': test(visible) },
    scorers: {
      hidden: command('node hidden.mjs', { files: { 'hidden.mjs': test(`${visible} && ${hidden}`) } }),
      brief: ({ result }) => ({ passed: result.steps <= 12, detail: `It took ${result.steps} steps.` }),
    },
  };
}

export const cases: Case[] = [
  fix('add', 'it should add.', '(a, b) => a - b', 'add(2, 3) === 5', 'add(-1, 1) === 0'),
  fix('last', 'it should give the last item.', '(list) => list[0]', 'last([1, 2]) === 2', 'last([7, 8, 9]) === 9'),
  fix('leap', 'it should tell leap years.', '(year) => false', 'leap(2024) && !leap(1900)', 'leap(2000)'),
];
