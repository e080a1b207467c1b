import type { JSONValue } from '@ai-sdk/provider';

/** Data that survives being stored. */
export type Json = JSONValue;

const MAX_BYTES = 65_536;

/** The value as it will read back from a store, so that live state equals replayed state. */
export function toJson<T = Json>(value: unknown): T {
  return JSON.parse(JSON.stringify(value) ?? 'null');
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The value as JSON text, with big integers as their digits. Throws at once for bytes that would be spelt out one by one. */
export function stringify(value: unknown): string {
  const refuseBytes = (inner: unknown): void => {
    if (ArrayBuffer.isView(inner) && inner.byteLength > MAX_BYTES)
      throw new Error(`it holds ${inner.byteLength} raw bytes, so return text, or a file through toModelOutput`);
  };
  refuseBytes(value);
  const replace = (_: string, inner: unknown): unknown => {
    if (typeof inner === 'object' && inner !== null) Object.values(inner).forEach(refuseBytes);
    return typeof inner === 'bigint' ? String(inner) : inner;
  };
  return JSON.stringify(value, replace) ?? 'null';
}

/** Equality of JSON values, whatever the order of their keys. */
export function sameJson(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return false;
  if (Array.isArray(a) !== Array.isArray(b)) return false;
  const left = a as Record<string, unknown>;
  const right = b as Record<string, unknown>;
  for (const key in left) if (!sameJson(left[key], right[key])) return false;
  for (const key in right) if (right[key] !== undefined && !Object.hasOwn(left, key)) return false;
  return true;
}

/** Deeper data could overflow the stack each time its thread is opened, so it is never stored as JSON. */
export const MAX_DEPTH = 100;

export function tooDeep(value: unknown, room: number = MAX_DEPTH): boolean {
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return false;
  if (room === 0) return true;
  for (const key in value) if (tooDeep(value[key as never], room - 1)) return true;
  return false;
}

/** Replaces lone surrogates, which providers refuse, in every string and key. */
export function wellFormed<T>(value: T): T {
  if (typeof value === 'string') return value.toWellFormed() as T;
  if (typeof value !== 'object' || value === null || !/\\ud[89a-f]/.test(JSON.stringify(value))) return value;
  if (Array.isArray(value)) return value.map(wellFormed) as T;
  return Object.fromEntries(Object.entries(value).map(wellFormed)) as T;
}

/** Freezes plain data, and leaves instances of classes such as `URL` alone. */
export function deepFreeze<T>(value: T): T {
  if (Array.isArray(value)) value.forEach(deepFreeze);
  else if (!isPlainData(value)) return value;
  else for (const key in value) if (typeof value[key] === 'object') deepFreeze(value[key]);
  return Object.freeze(value);
}

/** A copy of plain data that can be changed. */
export function deepCopy<T>(value: T): T {
  if (!isPlainData(value)) return value;
  if (Array.isArray(value)) return value.map(deepCopy) as T;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, deepCopy(inner)])) as T;
}

/** An array or an object literal, from any realm. */
export function isPlainData<T>(value: T): value is T & object {
  if (!isRecord(value)) return Array.isArray(value);
  const prototype = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null || Object.getPrototypeOf(prototype) === null;
}
