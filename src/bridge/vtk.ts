// VTK's XML formats, with the arrays appended as raw bytes.

export interface NamedArray {
  name: string;
  components: number;
  data: Float32Array | Int32Array;
}

const encoder = new TextEncoder();

/** `describe` is given a function that turns arrays into their elements. */
function vtkFile(type: string, describe: (elements: (arrays: NamedArray[]) => string) => string): Uint8Array {
  const blocks: Uint8Array[] = [];
  const length = () => blocks.reduce((sum, block) => sum + block.length, 0);
  function element({ name, components, data }: NamedArray): string {
    const offset = length();
    blocks.push(
      new Uint8Array(Uint32Array.of(data.byteLength).buffer),
      new Uint8Array(data.buffer, data.byteOffset, data.byteLength),
    );
    const kind = data instanceof Float32Array ? "Float32" : "Int32";
    return `<DataArray type="${kind}" Name="${name}" NumberOfComponents="${components}" format="appended" offset="${offset}"/>\n`;
  }
  const body = describe((arrays) => arrays.map(element).join(""));
  const head = `<VTKFile type="${type}" version="1.0" byte_order="LittleEndian" header_type="UInt32">`;
  blocks.unshift(encoder.encode(`<?xml version="1.0"?>\n${head}\n${body}\n<AppendedData encoding="raw">\n_`));
  blocks.push(encoder.encode("\n</AppendedData>\n</VTKFile>\n"));
  const bytes = new Uint8Array(length());
  let at = 0;
  for (const block of blocks) {
    bytes.set(block, at);
    at += block.length;
  }
  return bytes;
}

/** A .vti file of values in cubic cells. `shape` is in C order, as a field's is. */
export function imageData(shape: number[], spacing: number, arrays: NamedArray[]): Uint8Array {
  const [across, up, deep = 0] = shape.toReversed();
  const extent = `0 ${across} 0 ${up} 0 ${deep}`;
  return vtkFile(
    "ImageData",
    (elements) => `<ImageData WholeExtent="${extent}" Origin="0 0 0" Spacing="${spacing} ${spacing} ${spacing}">
<Piece Extent="${extent}"><CellData>\n${elements(arrays)}</CellData></Piece></ImageData>`,
  );
}

/** A .vtp file with a vertex at each of these points, which have three coordinates. */
export function polyData(points: Float32Array, arrays: NamedArray[]): Uint8Array {
  const count = points.length / 3;
  const counting = (name: string, from: number) => ({
    name,
    components: 1,
    data: Int32Array.from({ length: count }, (_, k) => from + k),
  });
  return vtkFile(
    "PolyData",
    (elements) => `<PolyData><Piece NumberOfPoints="${count}" NumberOfVerts="${count}">
<PointData>\n${elements(arrays)}</PointData>
<Points>\n${elements([{ name: "points", components: 3, data: points }])}</Points>
<Verts>\n${elements([counting("connectivity", 0), counting("offsets", 1)])}</Verts></Piece></PolyData>`,
  );
}
