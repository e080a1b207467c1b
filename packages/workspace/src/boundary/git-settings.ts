import { text } from 'node:stream/consumers';
import type { Machine } from '../machine/machine.ts';

const MAX_CONFIG_BYTES = 1_000_000;
const MAX_REMEMBERED = 1000;

const contents = new Map<string, { stamp: string; content: string }>();

/** A plain setting in a git configuration file. Git is not run, because a command may have configured the repository. */
export async function gitSetting(machine: Machine, file: string, name: string): Promise<string | undefined> {
  const info = await machine.info(file).catch(() => undefined);
  if (info?.type !== 'file' || info.size > MAX_CONFIG_BYTES) return undefined;
  const known = contents.get(file);
  const isKnown = known && known.stamp === info.stamp;
  const content = isKnown ? known.content : await text(machine.read(file)).catch(() => '');
  if (contents.size >= MAX_REMEMBERED) contents.clear();
  if (info.stamp && content) contents.set(file, { stamp: info.stamp, content });
  const lines = content.matchAll(new RegExp(`^[ \\t]*${name}[ \\t]*=[ \\t]*(?:"(.*)"|([^#;\\r\\n]*))`, 'gim'));
  const last = [...lines].at(-1);
  return last?.[1] ?? last?.[2]?.trim();
}
