import { createHash } from 'node:crypto';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Autonomy } from '@bridle/core';
import { AUTONOMIES } from '../arguments.ts';
import type { Config } from './config.ts';
import { inPrivateFolder, readSmallFile } from './files.ts';
import { projectData } from './folders.ts';

const HEADER = 'bridle-trust 1';

export function lesser(a: Autonomy, b: Autonomy = a): Autonomy {
  return AUTONOMIES.indexOf(a) <= AUTONOMIES.indexOf(b) ? a : b;
}

/**
 * Splits a project's configuration into what can only narrow the user's own, and lines that describe the rest.
 * A key is guarded unless it is named here, so a new one is safe by default.
 */
export function splitByTrust(project: Config, user: Config): { safe: Config; requests: string[] } {
  const { protect, autonomy, sandbox, rules: { allow, ...narrowing } = {}, ...guarded } = project;
  const lowers = autonomy && lesser(autonomy, user.autonomy ?? 'ask') === autonomy;
  const tightens = sandbox === 'required';
  const asked = {
    ...guarded,
    'rules.allow': allow,
    autonomy: lowers ? undefined : autonomy,
    sandbox: tightens ? undefined : sandbox,
  };
  return {
    safe: { protect, rules: narrowing, ...(lowers && { autonomy }), ...(tightens && { sandbox }) },
    requests: Object.entries(asked).flatMap(([key, value]) =>
      value === undefined ? [] : [`${key}: ${JSON.stringify(value)}`],
    ),
  };
}

/** Trust covers the requests that the user saw, so one that a later pull adds or changes is asked about again. */
export function isTrusted(root: string, requests: string[]): boolean {
  const [header, ...granted] = readSmallFile(trustFile(root))?.split('\n') ?? [];
  return requests.every((request) => header === HEADER && granted.includes(digest(request)));
}

export function grantTrust(root: string, requests: string[]): void {
  writeFileSync(inPrivateFolder(trustFile(root)), [HEADER, ...requests.map(digest), ''].join('\n'));
}

export function revokeTrust(root: string): void {
  rmSync(trustFile(root), { force: true });
}

function trustFile(root: string): string {
  return join(projectData(root), 'trust');
}

// A request may hold a token, so only its hash is kept.
function digest(request: string): string {
  return createHash('sha256').update(request).digest('hex');
}
