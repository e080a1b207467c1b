/** A random id with 80 bits or so, safe in a URL, a file name and every provider's id field. */
export function mintId(prefix: string): string {
  const uuid = crypto.randomUUID();
  return `${prefix}_${uuid.slice(0, 8)}${uuid.slice(24)}`;
}

/** Nine letters and digits that depend only on `text`. Requests embed them, so the function must never change. */
export function shortHash(text: string): string {
  let hash = 0xcbf29ce484222325n;
  for (let index = 0; index < text.length; index++) {
    hash = BigInt.asUintN(64, (hash ^ BigInt(text.charCodeAt(index))) * 0x100000001b3n);
  }
  return hash.toString(36).padStart(9, '0').slice(-9);
}
