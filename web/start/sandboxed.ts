// The way in for a page with no origin, as in a sandboxed iframe. There a host's modules and WebAssembly are out of
// reach unless it sends CORS headers, so all is in this one classic script.

import later from "program:later";
import create from "program:script";
import wasmBinary from "program:wasm";
import { main } from "../main.js";

main(Promise.resolve({ create, wasmBinary, threads: 0, downloadLaterPart: async () => later }));
