import { createHash } from 'node:crypto';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Autonomy } from '@bridle/core';
import { AUTONOMIES } from '../arguments.ts';
import type { Config } from './config.ts';
import { inPrivateFolder, readSmallFile } from './files.ts';
import { projectData } from './folders.ts';

const HEADER = 'bridle-trust 1';
const MAX_TOLD = 10_000;

/** Settings that start a program, widen permissions or redirect the model. They take effect together, or not at all. */
export interface TrustRequest {
  /** Whose files ask. Trust is stored for each folder, so that trusting one never covers another's files. */
  folder: string;
  /** What the user is shown, and what is trusted. Stored trust is made of these, so their wording may not change. */
  lines: string[];
  /** It comes from the user's own settings for another agent, and not from the project. */
  own?: boolean;
}

export type IsTrusted = (request: TrustRequest) => boolean;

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

/**
 * Trust covers the lines that the user saw, so one that a later pull adds or changes is asked about again.
 * `forThisRun` also trusts all that the project asks for.
 */
export function storedTrust(forThisRun = false): IsTrusted {
  const granted = new Map<string, Set<string>>();
  return ({ folder, lines, own }) => {
    if (forThisRun && !own) return true;
    const digests = granted.get(folder) ?? readDigests(folder, 'trust');
    granted.set(folder, digests);
    return lines.every((line) => digests.has(digest(line)));
  };
}

/** Replaces the trust of each folder that asks. */
export function grantTrust(requests: TrustRequest[]): void {
  for (const [folder, asked] of Map.groupBy(requests, ({ folder }) => folder)) {
    writeDigests(folder, 'trust', asked.flatMap(({ lines }) => lines).map(digest));
  }
}

export function revokeTrust(folder: string): void {
  for (const name of ['trust', 'told']) rmSync(join(projectData(folder), name), { force: true });
}

/** The requests' lines, with the folder of those that come from above `root`. */
export function requestLines(requests: TrustRequest[], root: string): string[] {
  return requests.flatMap(({ folder, lines, own }) =>
    lines.map((line) => (own || folder === root ? line : `${line} (in ${folder})`)),
  );
}

export function wasTold(folder: string, message: string): boolean {
  return readDigests(folder, 'told').has(digest(message));
}

/** Records that the user has been told these things about a folder, and returns those that are news. */
export function markTold(folder: string, ...messages: string[]): string[] {
  const told = readDigests(folder, 'told');
  const news = messages.filter((message) => !told.has(digest(message)));
  if (news.length > 0) writeDigests(folder, 'told', [...told, ...news.map(digest)].slice(-MAX_TOLD));
  return news;
}

function readDigests(folder: string, name: string): Set<string> {
  const [header, ...digests] =
    readSmallFile(join(projectData(folder), name))
      ?.trim()
      .split('\n') ?? [];
  return new Set(header === HEADER ? digests : []);
}

function writeDigests(folder: string, name: string, digests: string[]): void {
  writeFileSync(inPrivateFolder(join(projectData(folder), name)), [HEADER, ...digests, ''].join('\n'));
}

// A request may hold a token, so only its hash is kept.
function digest(line: string): string {
  return createHash('sha256').update(line).digest('hex');
}
