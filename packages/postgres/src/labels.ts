import { hash } from 'node:crypto';
import type { Metadata } from '@bridle/core';

// Metadata is searched through hashes, since jsonb refuses some text and its containment is looser than equality.
// The hashes are stored, so how they are made is part of the schema.

/** One label for each key, and one for each key with its value. */
export function labelsOf(metadata: Metadata): string[] {
  return Object.entries(metadata).flatMap(([key, value]) =>
    value === undefined ? [] : [label(key), label(key, value)],
  );
}

/** The labels that a matching thread has, and those that it lacks. */
export function labelFilter(metadata: Metadata): { all: string[]; none: string[] } {
  const pairs = Object.entries(metadata);
  return {
    all: pairs.filter(([, value]) => value !== undefined).map((pair) => label(...pair)),
    none: pairs.filter(([, value]) => value === undefined).map(([key]) => label(key)),
  };
}

/** The SHA-256 of the parts as a JSON array, with the keys of objects sorted. */
export function label(...parts: unknown[]): string {
  const json = JSON.stringify(parts, (_, value) =>
    typeof value === 'object' && value !== null && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value,
  );
  return hash('sha256', json, 'base64url');
}
