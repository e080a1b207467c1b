import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { parseArguments } from '../../packages/cli/src/arguments.ts';
import { loadConfig } from '../../packages/cli/src/setup/config.ts';
import { mergeSettings } from '../../packages/cli/src/setup/settings.ts';
import { splitByTrust } from '../../packages/cli/src/setup/trust.ts';

function load(content) {
  const folder = mkdtempSync(join(tmpdir(), 'bridle-config-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'config.json'), content);
  return loadConfig(join(folder, 'config.json'));
}

test.each([
  [['-p', 'fix', 'the build'], 'Put the whole task in quotes'],
  [['--chek', 'x'], "Unknown option '--chek'"],
  [['-p', 'x', '--check', ''], '--check is empty'],
  [['--continue', '--resume', 'x'], 'not both'],
  [['--approve', 'x'], 'need --resume ID or --continue'],
  [['--continue', '--approve', 'x', '--deny', 'x'], 'both --approve and --deny'],
  [['--max-steps', '0'], 'a whole number from 1'],
  [['export'], 'takes one thread id'],
  [['threads', '--model', 'x'], '--model does not go with "bridle threads"'],
])('the command line %j is refused with its cause', (argv, cause) => {
  expect(() => parseArguments(argv)).toThrow(cause);
});

test('a task may begin with a dash, but a forgotten one does not swallow the next option', () => {
  expect(parseArguments(['-p', '- one\n- two', '--json'])).toMatchObject({ prompt: '- one\n- two', json: true });
  expect(() => parseArguments(['-p', '--check=npm test'])).toThrow('forget');
});

describe('a configuration file', () => {
  test('may have a byte order mark, CRLF, comments and trailing commas', () => {
    expect(load('\ufeff{\r\n// ours\r\n"checks": ["npm test",],\r\n}\r\n')).toEqual({ checks: ['npm test'] });
  });

  test.each([
    ['{\n"model": "openai/x"\n"mode": "y"}', /config\.json:3 is not valid JSON/],
    ['{"rules": {"denny": []}}', /rules: .*"denny"/],
    ['{"model": "sonnet"}', /model: "sonnet" is not a model/],
    ['{"baseUrl": "localhost:8080"}', /baseUrl: must start with http/],
    ['{"keys": {"abort": "control-x"}}', /keys\.abort: must be a key/],
    ['{"rules": {"deny": ["rm *"]},\n"rules": {}}', /config\.json:2 .*"rules" twice/],
    [Buffer.from('\ufeff{}', 'utf16le'), /save it as UTF-8/],
    [Buffer.from('{"protect": ["café/**"]}', 'latin1'), /save it as UTF-8/],
  ])('with a mistake is refused by place and cause: %#', (content, message) => {
    expect(() => load(content)).toThrow(message);
  });

  test("yields to the project's and then to flags, while lists add up", () => {
    const user = { autonomy: 'act', sandbox: 'off', checks: ['lint'], rules: { deny: ['rm *'] } };
    const own = { autonomy: 'plan', sandbox: 'required', checks: ['test'], rules: { allow: ['ls'] } };
    expect(mergeSettings([user, own], { autonomy: 'ask', check: ['build'] })).toMatchObject({
      autonomy: 'ask',
      sandbox: 'required',
      checks: ['lint', 'test', 'build'],
      rules: { deny: ['rm *'], allow: ['ls'] },
    });
  });

  test('of an untrusted project keeps only what narrows', () => {
    const { safe, requests } = splitByTrust(
      { baseUrl: 'http://127.0.0.1:1', autonomy: 'ask', sandbox: 'off', rules: { allow: ['*'], ask: ['git *'] } },
      { autonomy: 'plan' },
    );
    expect(safe).toEqual({ rules: { ask: ['git *'] } });
    expect(requests.map((line) => line.split(':')[0])).toEqual(['baseUrl', 'rules.allow', 'autonomy', 'sandbox']);
  });
});
