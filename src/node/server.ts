import { once } from "node:events";
import { createServer, type Server } from "node:http";
import { fileURLToPath } from "node:url";
import sirv from "sirv";
import { RunError } from "../bridge/contract.js";

// Browsers allow threads only on a page that is isolated from other origins.
const ISOLATION_HEADERS = {
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
  // For a sandboxed iframe, which counts as another origin.
  "Cross-Origin-Resource-Policy": "cross-origin",
};

/** Serves the built site on loopback. Port 0 takes any free one. */
export async function serveSite(port: number): Promise<Server> {
  const files = sirv(fileURLToPath(new URL("../site", import.meta.url)), { dev: true, etag: true });
  const server = createServer((request, response) => {
    for (const [name, value] of Object.entries(ISOLATION_HEADERS)) response.setHeader(name, value);
    files(request, response);
  });
  try {
    await once(server.listen(port, "127.0.0.1"), "listening");
  } catch (error) {
    throw new RunError(`Cannot serve on port ${port}; choose another with --port. ${(error as Error).message}`);
  }
  return server;
}
