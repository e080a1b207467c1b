import { web } from '@bridle/web';
import { describe, expect, it } from 'vitest';
import { createGuard, isPublic } from '../src/address.ts';
import { answering, call, failure } from './support.ts';

describe('the guard, as a pure function', () => {
  it.each([
    ['loopback', '127.0.0.1', '127.255.0.9', '::1'],
    ['private', '10.1.2.3', '172.16.0.1', '172.31.255.255', '192.168.1.1', 'fd12:3456::1'],
    ['link-local', '169.254.0.7', 'fe80::1', 'fe80::1%eth0'],
    ['unspecified', '0.0.0.0', '0.1.2.3', '::'],
    ['carrier-grade NAT', '100.64.0.1', '100.127.255.254'],
    ['multicast, broadcast and reserved', '224.0.0.1', '255.255.255.255', '240.0.0.1', '198.18.0.1', 'ff02::1'],
    ['IPv4 inside IPv6', '::ffff:127.0.0.1', '::ffff:a00:1', '::7f00:1', '64:ff9b::a00:1', '2002:a00:1::', '2001::1'],
    ['malformed', '', 'example.com', '1.2.3.4.5'],
  ])('refuses %s addresses', (_, ...addresses) => {
    expect(addresses.filter(isPublic)).toEqual([]);
  });

  it('passes public addresses, those next to a private range included', () => {
    const addresses = ['9.255.255.255', '11.0.0.0', '172.32.0.1', '100.128.0.1', '2a00:1::1', '64:ff9b::b00:1'];
    expect(addresses.filter(isPublic)).toEqual(addresses);
  });

  it.each([
    ['wiki.internal', 'http://WIKI.internal:81/', '10.0.0.1', true],
    ['wiki.internal', 'http://a.wiki.internal/', '10.0.0.1', false],
    ['wiki.internal:443', 'https://wiki.internal/', '10.0.0.1', true],
    ['wiki.internal:443', 'http://wiki.internal/', '10.0.0.1', false],
    ['10.0.0.0/8', 'http://any.example/', '::ffff:10.9.9.9', true],
    ['10.0.0.0/8', 'http://any.example/', '192.168.0.1', false],
    ['10.0.0.0/8', 'http://any.example/', 'fd00::1', false],
    ['::1', 'http://[::1]:3000/', '::1', true],
    ['[::1]:3000', 'http://[::1]:3001/', '::1', false],
  ])('with %s allowed, %s at %s passes: %s', (rule, url, address, passes) => {
    expect(createGuard([rule])(new URL(url), address)).toBe(passes);
  });

  it.each([[['http://wiki.internal']], [['*.internal']], [['10.0.0.0/99']], [['']], ['localhost']])(
    'refuses allowPrivate: %j when the plugin is made',
    (allowPrivate) => {
      expect(() => web({ allowPrivate })).toThrow(/allowPrivate/);
    },
  );
});

describe("the guard, against the test's own server", () => {
  const refused = failure(expect.stringContaining('is a private or local address'));

  it.each(['127.0.0.1', 'localhost', '2130706433', '0x7f.1', '[::ffff:127.0.0.1]'])(
    'by default nothing reaches it as %s',
    async (host) => {
      const server = await answering('text/plain', 'internal');
      expect(await call({}, 'web_fetch', { url: `http://${host}:${server.port}/` })).toEqual(refused);
      expect(server.requests).toEqual([]);
    },
  );

  it('a name is judged by the address that it resolves to', async () => {
    const server = await answering('text/plain', 'internal');
    const result = await call({ allowPrivate: ['127.0.0.1/32'] }, 'web_fetch', {
      url: `http://localhost:${server.port}/`,
    });
    expect(result.text).toContain('internal');
  });

  it.each(['127.0.0.1', 'localhost'])('an allowed server cannot redirect to another port of %s', async (host) => {
    const inner = await answering('text/plain', 'internal');
    const outer = await answering('text/plain', '', 302, { location: `http://${host}:${inner.port}/` });
    expect(await call({ allowPrivate: [outer.host] }, 'web_fetch', { url: outer.url })).toEqual(refused);
    expect([outer.requests.length, inner.requests.length]).toEqual([1, 0]);
  });

  it('only http and https are followed', async () => {
    const server = await answering('text/plain', '', 302, { location: 'data:text/plain,hello' });
    expect(await call({ allowPrivate: [server.host] }, 'web_fetch', { url: server.url })).toEqual(
      failure(expect.stringContaining('not an http or https URL')),
    );
  });
});
