import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { join } from 'node:path';
import tls from 'node:tls';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { needs } from '../../../test/support/system.ts';
import { desk, folder, hasSandbox, open, serve, threadOn } from './support/desk.ts';

afterEach(() => vi.unstubAllEnvs());

const allowed = { sandbox: 'required', allowedHosts: ['127.0.0.1'] };
const basic = `Basic ${btoa('me:the-secret')}`;

function homeWith(files) {
  vi.stubEnv('HOME', folder(files));
  for (const name of Object.keys(process.env).filter((key) => /^(npm_config_|CARGO_HOME|XDG_)/i.test(key)))
    vi.stubEnv(name, undefined);
}

describe.runIf(hasSandbox())("the user's mirror", () => {
  test('is used by npm with its token, once its host is allowed, and the token is lent only for reading from it', async () => {
    const manifest = {
      name: 'a',
      'dist-tags': { latest: '1.2.3' },
      versions: { '1.2.3': { name: 'a', version: '1.2.3' } },
    };
    const { port, seen } = await serve((_request, response) => response.end(JSON.stringify(manifest)));
    const address = `127.0.0.1:${port}`;
    homeWith({ '.npmrc': `registry=http://${address}/npm/\r\n//${address}/npm/:_authToken=\${MIRROR_TOKEN}\r\n` });
    vi.stubEnv('MIRROR_TOKEN', 'the-secret');
    expect((await desk({}, { sandbox: 'required' }).shell(`curl -f http://${address}/npm/a`)).text).toContain(
      'refused a connection',
    );
    const others = ['-X PUT ~/npm/a', '~/admin', '--path-as-is ~/npm/../admin', '~/npm/-/npm/v1/tokens'];
    const curls = others.map((rest) => `curl -s ${rest.replace('~', `http://${address}`)} >/dev/null`).join('; ');
    const { text } = await desk({}, allowed).shell(
      `npm view a version; ${curls}; cat ~/.npmrc $NPM_CONFIG_USERCONFIG; env`,
    );
    expect([text.startsWith('1.2.3\n'), text.includes('the-secret')]).toEqual([true, false]);
    expect(seen.filter(({ authorization }) => authorization)).toEqual([
      { method: 'GET', url: '/npm/a', authorization: 'Bearer the-secret' },
    ]);
    expect(seen.length).toBeGreaterThan(3);
  });

  test.runIf(tls.setDefaultCACertificates && needs('openssl'))('gets its login over https too', async () => {
    const keys = folder();
    const subject = ['-subj', '/CN=mirror', '-addext', 'subjectAltName=IP:127.0.0.1'];
    const request = [
      'req',
      '-x509',
      '-newkey',
      'ec',
      '-pkeyopt',
      'ec_paramgen_curve:P-256',
      '-nodes',
      '-keyout',
      'key',
      '-out',
      'cert',
    ];
    execFileSync('openssl', [...request, ...subject], { cwd: keys, stdio: 'ignore' });
    const [key, cert] = ['key', 'cert'].map((name) => readFileSync(join(keys, name), 'utf8'));
    const usual = tls.getCACertificates();
    tls.setDefaultCACertificates([cert]);
    onTestFinished(() => tls.setDefaultCACertificates(usual));
    const { port, seen } = await serve(undefined, createServer({ key, cert }));
    homeWith({});
    vi.stubEnv('PIP_INDEX_URL', `https://me:the-secret@127.0.0.1:${port}/pypi/simple/`);
    const { text } = await desk({}, allowed).shell(
      'echo $PIP_INDEX_URL; curl -sS --noproxy "" "$PIP_INDEX_URL"../files/a.whl',
    );
    expect(text).toBe(`https://127.0.0.1:${port}/pypi/simple/\nreached\n[exit code 0]`);
    expect(seen).toEqual([{ method: 'GET', url: '/pypi/files/a.whl', authorization: basic }]);
  });

  test("is in the settings of pip, uv, Go, Cargo and Maven, and none of them shows the user's login", async () => {
    const { port, seen } = await serve();
    const [plain, secret] = [`http://127.0.0.1:${port}`, `http://me:the-secret@127.0.0.1:${port}`];
    const files = {
      '.config/pip/pip.conf': `[global]\nindex-url = ${secret}/pip/simple\n`,
      '.config/uv/uv.toml': `[[index]]\nurl = "${secret}/uv/simple"\ndefault = true\n`,
      '.config/go/env': `GOPROXY=${secret}/go,direct\n`,
      '.cargo/config.toml': `[registries.own]\nindex = "sparse+${plain}/cargo/index/"\ntoken = "the-secret"\n`,
      '.m2/settings.xml': `<?xml version="1.0"?><settings xmlns="x"><!-- the-secret -->
        <servers><server><id>own</id><username>me</username><password>the-secret</password></server></servers>
        <mirrors><mirror><id>own</id><mirrorOf>*</mirrorOf><url>${plain}/maven</url></mirror></mirrors>
        <profiles><profile><id>sign</id><properties><gpg.passphrase>the-secret</gpg.passphrase></properties></profile></profiles>
        </settings>`,
    };
    homeWith(files);
    const paths = Object.keys(files)
      .map((name) => `~/${name}`)
      .join(' ');
    const maven = `curl -s $(grep -o 'http://[^<]*' $MAVEN_USER_HOME/settings.xml)/a`;
    const { text } = await desk({ 'pom.xml': '' }, allowed).shell(
      `cat ${paths}; env; curl -s ${plain}/{pip,uv,go,cargo}/a; ${maven}`,
    );
    expect(text).not.toContain('the-secret');
    expect(text).toContain(`index-url = ${plain}/pip/simple`);
    expect(seen.map(({ url, authorization }) => [url, authorization])).toEqual([
      ...['/pip/a', '/uv/a', '/go/a'].map((url) => [url, basic]),
      ['/cargo/a', 'the-secret'],
      ['/maven/a', basic],
    ]);
  });

  test('gets no login where it would answer with one, nor at an address that is commented out', async () => {
    const { port, seen } = await serve();
    const [plain, secret] = [`http://127.0.0.1:${port}`, `http://me:the-secret@127.0.0.1:${port}`];
    homeWith({ '.config/pip/pip.conf': `[global]\n# index-url = ${secret}/old/\nindex-url = ${secret}/api/npm/\n` });
    const lent = ['/api/npm/own/auth', '/api/npm/own/auth/-/auth-1.0.0.tgz', '/api/npm/own/@team%2fauth'];
    const others = ['/old/a', '/api/npm/auth', '/api/npm/own/auth/team', '/api/npm/own/-/%6epm/v1/tokens'];
    const urls = [...lent, ...others].map((path) => plain + path).join(' ');
    const { text } = await desk({}, allowed).shell(`cat ~/.config/pip/pip.conf; curl -s ${urls}`);
    expect([text.includes('the-secret'), seen.length]).toEqual([false, 7]);
    expect(seen.filter(({ authorization }) => authorization).map(({ url }) => url)).toEqual(lent);
  });

  test('is not read from a file that denyRead names', async () => {
    homeWith({ '.npmrc': 'registry=https://private.example/' });
    const { text } = await desk({}, { sandbox: 'required', denyRead: ['~/.npmrc'] }).shell(
      'cat ~/.npmrc $NPM_CONFIG_USERCONFIG',
    );
    expect(text).not.toContain('private.example');
  });
});

test.runIf(hasSandbox())("a root's caches outlive its workspace, and no other root sees them", async () => {
  homeWith({});
  const { root, ws, shell } = desk({}, allowed);
  const [path] = (
    await shell('mkdir -p $GOCACHE && echo kept | tee $GOCACHE/a >/dev/null && echo $GOCACHE/a')
  ).text.split('\n');
  await ws.close();
  expect((await threadOn(open({ root, ...allowed })).shell('cat $GOCACHE/a')).text).toBe('kept\n[exit code 0]');
  expect((await desk({}, allowed).shell(`cat $GOCACHE/a ${path}`)).text).not.toContain('kept');
});
