import { type ScriptedModel, scriptedModel } from '@bridle/core/testing';

type Step = Parameters<typeof scriptedModel>[0][number];

const edit = (text: string, old_string: string, new_string: string): Step => ({
  text,
  calls: [{ toolName: 'edit_file', input: { path: 'split.js', old_string, new_string } }],
});

/** Fixes half of the sample project's bug, claims success, and has to go back. */
export function scriptedFixer(): ScriptedModel {
  return scriptedModel([
    {
      text: 'I will run the tests and read the code.',
      calls: [
        { toolName: 'shell', input: { command: 'node --test' } },
        { toolName: 'read_file', input: { path: 'split.js' } },
      ],
    },
    edit('The shares are fractions of a cent.', 'cents / people', 'Math.floor(cents / people)'),
    'Fixed. All the tests pass.',
    edit(
      'I was wrong: rounding down loses the odd cents.',
      '() => share',
      '(_, index) => share + (index < cents % people ? 1 : 0)',
    ),
    'Each share is now whole, and the first people pay the odd cents.',
  ]);
}
