import { readdirSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';

/** What the built engine weighs, as it is and as a server sends it. */
export function engineSize(): { bytes: number; gzipped: number } {
  const name = readdirSync('dist/assets').find((file) => file.endsWith('.wasm'));
  const bytes = readFileSync(`dist/assets/${name}`);
  return { bytes: bytes.length, gzipped: gzipSync(bytes).length };
}
