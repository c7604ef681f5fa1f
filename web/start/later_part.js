// Emscripten puts this into the script of the page's program, on every thread. Until the later part has joined, its
// functions' slots in the table hold placeholders. The page's thread joins it beforehand, and a worker at its first call.
Module.joinLaterPart = (bytes) => WebAssembly.instantiate(bytes, { primary: wasmExports });

const usualImports = getWasmImports;
let hasJoinedLaterPart = false;

function callLaterPart(slot, parameters) {
  if (!hasJoinedLaterPart) {
    const bytes = new Uint8Array(wasmMemory.buffer, wasmExports.laterPartStart(), wasmExports.laterPartSize()).slice();
    new WebAssembly.Instance(new WebAssembly.Module(bytes), { primary: wasmExports });
    hasJoinedLaterPart = true;
  }
  return wasmTable.get(slot)(...parameters);
}

getWasmImports = () => ({
  ...usualImports(),
  placeholder: new Proxy(
    {},
    {
      get:
        (_, slot) =>
        (...parameters) =>
          callLaterPart(Number(slot), parameters),
    },
  ),
});
