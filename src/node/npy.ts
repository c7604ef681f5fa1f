import type { Field } from "./contract.js";

const MAGIC_AND_VERSION = "\x93NUMPY\x01\x00";
const ALIGNMENT = 64;

/** NumPy's format, version 1.0: the magic, the header's length, a padded header, then the data. */
export function encodeNpy({ shape, data }: Field): Buffer {
  const description = `{'descr': '<f4', 'fortran_order': False, 'shape': (${shape.join(", ")},), }`;
  const start = MAGIC_AND_VERSION.length + 2;
  const header = Buffer.alloc(Math.ceil((start + description.length + 1) / ALIGNMENT) * ALIGNMENT, " ");
  header.write(MAGIC_AND_VERSION, "latin1");
  header.writeUInt16LE(header.length - start, MAGIC_AND_VERSION.length);
  header.write(description, start);
  header.write("\n", header.length - 1);
  return Buffer.concat([header, new Uint8Array(data.buffer, data.byteOffset, data.byteLength)]);
}
