// Feeds seeded and worst-case command lines to all that reads one. fuzz.test.ts runs it under a cap on memory and time.
import assert from 'node:assert';
import * as fc from 'fast-check';
import { readGit } from '../../src/rules/git.ts';
import { readingCommands } from '../../src/rules/reading.ts';
import { compileRules } from '../../src/rules/rules.ts';
import { envFilesNamed, readScript } from '../../src/rules/script.ts';
import { gitQuery } from '../../src/shell/git-query.ts';

/** The longest line that the shell tool takes. */
const MAX_LENGTH = 100_000;
const PIECES = [
  ...[' ', '\n', ';', '|', '&&', '"', "'", '`', '\\', '#', '(', ')', '{ ', '{a,', '[', '[[ ', '*', '\ud800'],
  ...['$(', '$((', '${', '${a:-', '$a', "$'", '<(', '>', '<<E\n', '\nE\n', 'a=', 'a=(', 'if ', 'case a in ', 'f() '],
  ...['a ', '-a ', '.env ', 'cd a;', 'eval ', 'sh -c ', 'env ', 'xargs ', 'find -exec ', 'sed s/', 'git ', 'stash '],
];
const rules = compileRules({ allow: ['*'], ask: ['git push *a*'], deny: ['rm -rf'] });

function read(line) {
  const script = readScript(line);
  const ruling = rules(script, { isFree: true });
  const readers = readingCommands(script);
  if (script.unclear) assert(ruling && ruling.decision !== 'allow' && !readers, 'An unclear line would run unasked.');
  envFilesNamed(script);
  for (const git of script.candidates.map(readGit)) if (git) gitQuery(git, true);
}

const noise = fc.array(fc.constantFrom(...PIECES), { maxLength: 30, size: 'max' }).map((pieces) => pieces.join(''));
fc.assert(fc.property(noise, read), { seed: 14, numRuns: Number(process.argv[2]) });
for (const piece of PIECES) read(piece.repeat(MAX_LENGTH / piece.length));
console.log('survived');
