// Arrays of rows, as files. These share no code with Eddy's own readers and writers.

export const csvOf = (rows, separator = ",", format = String) =>
  rows.map((row) => row.map((value) => format(value)).join(separator)).join("\n");

export function npyOf(rows, { type = Float64Array, isFortran = false } = {}) {
  const values = isFortran ? rows[0].flatMap((_, i) => rows.map((row) => row[i])) : rows.flat();
  const header = `{'descr': '<f${type.BYTES_PER_ELEMENT}', 'fortran_order': ${isFortran ? "True" : "False"}, 'shape': (${rows.length}, ${rows[0].length}), }`;
  return Buffer.concat([
    Buffer.from(`\x93NUMPY\x01\x00\x76\x00${header.padEnd(117)}\n`, "latin1"),
    Buffer.from(type.from(values).buffer),
  ]);
}

/** For float32 in C order, as Eddy writes. */
export function rowsInNpy(file) {
  const bytes = Buffer.from(file);
  const start = 10 + bytes.readUInt16LE(8);
  const [rows, columns] = /\((\d+), ?(\d+),? ?\)/
    .exec(bytes.toString("latin1", 0, start))
    .slice(1)
    .map(Number);
  return Array.from({ length: rows }, (_, j) =>
    Array.from({ length: columns }, (_, i) => bytes.readFloatLE(start + 4 * (j * columns + i))),
  );
}
