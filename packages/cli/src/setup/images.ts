import { readFileSync, statSync } from 'node:fs';
import type { Input } from '@bridle/core';
import { imageDimensionsFromData } from 'image-dimensions';
import { UsageError } from '../exit.ts';

/** The most that every provider takes. */
const MAX_BYTES = 3_750_000;
const TYPES = ['png', 'jpeg', 'gif', 'webp'];

/** The files of `--image`, as parts of a message. */
export function readImages(paths: string[] = []): Input[] {
  return paths.map((path) => {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats?.isFile()) throw new UsageError(`--image: there is no file ${path}.`);
    if (stats.size > MAX_BYTES) throw new UsageError(`--image: ${path} is over 3.75 MB. Scale it down.`);
    const data = new Uint8Array(readFileSync(path));
    const type = imageDimensionsFromData(data)?.type ?? '';
    if (!TYPES.includes(type)) throw new UsageError(`--image: ${path} is not a PNG, JPEG, GIF or WebP image.`);
    return [{ type: 'file', data, mediaType: `image/${type}` }];
  });
}
