import type { Field } from "./contract.js";

const MAGIC_AND_VERSION = "\x93NUMPY\x01\x00";
const ALIGNMENT = 64;

/** NumPy's format, version 1.0: the magic, the header's length, a padded header, then the data. */
export function encodeNpy({ shape, data }: Field): Uint8Array {
  const description = `{'descr': '<f4', 'fortran_order': False, 'shape': (${shape.join(", ")},), }`;
  const start = MAGIC_AND_VERSION.length + 2;
  const end = Math.ceil((start + description.length + 1) / ALIGNMENT) * ALIGNMENT;
  const length = String.fromCharCode((end - start) % 256, (end - start) >> 8);
  const header = `${(MAGIC_AND_VERSION + length + description).padEnd(end - 1)}\n`;
  const bytes = new Uint8Array(end + data.byteLength);
  bytes.set(Array.from(header, (letter) => letter.charCodeAt(0)));
  bytes.set(new Uint8Array(data.buffer, data.byteOffset, data.byteLength), end);
  return bytes;
}
