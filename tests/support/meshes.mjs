// An octahedron whose corners are `reach` from the origin, as programs save one. Its volume is 4/3 reach^3.
const faces = (reach) =>
  Array.from({ length: 8 }, (_, k) =>
    [0, 1, 2].map((axis) => [0, 1, 2].map((part) => (part === axis ? reach * ((k >> axis) & 1 ? -1 : 1) : 0))),
  );

export const asciiStl = (reach) =>
  `solid gem\n${faces(reach)
    .map(
      (face) =>
        `facet normal 0 0 0\nouter loop\n${face.map((point) => `vertex ${point.join(" ")}\n`).join("")}endloop\nendfacet\n`,
    )
    .join("")}endsolid gem\n`;

/** Many programs begin its header with "solid" too. */
export function binaryStl(reach) {
  const bytes = Buffer.alloc(84 + 50 * 8);
  bytes.write("solid gem");
  bytes.writeUInt32LE(8, 80);
  for (const [k, value] of faces(reach).flat(2).entries())
    bytes.writeFloatLE(value, 96 + 50 * Math.floor(k / 9) + 4 * (k % 9));
  return bytes;
}

export const obj = (reach) =>
  `# A gem\nmtllib gem.mtl\n${faces(reach)
    .map((face) => `${face.map((point) => `v ${point.join(" ")}\n`).join("")}f -3 -2 -1\n`)
    .join("")}`;
