// Keeps the site for offline use, and adds the headers that threads need. Two versions never mix: a file in assets/
// has its contents' hash in its name, and a version's pages are kept only once all its other files are.
declare const self: ServiceWorkerGlobalScope;

/** Filled in by the bundler. */
declare const VERSION: string;
declare const FILES: string[];

// Another copy of the site may share this origin's caches.
const PREFIX = `eddy ${self.registration.scope} `;
const PATIENCE_MILLISECONDS = 2500;
const isPage = (path: string) => path.endsWith(".html");

async function keep(): Promise<void> {
  const cache = await caches.open(PREFIX + VERSION);
  if (await cache.match("index.html")) return;
  await cache.addAll(FILES.filter((path) => !isPage(path)));
  const pages = await Promise.all(
    FILES.filter(isPage).map(async (path) => [path, await fetch(path, { cache: "no-cache" })] as const),
  );
  // The host may already have moved on to another version.
  for (const [, response] of pages) if (!(await response.clone().text()).includes(VERSION)) return;
  await Promise.all(pages.map(([path, response]) => cache.put(path, response)));
  // The version before this one stays, for any tab that still runs it.
  for (const name of (await ownCaches()).slice(2)) await caches.delete(name);
}

/** The newest first. */
async function ownCaches(): Promise<string[]> {
  return (await caches.keys()).filter((name) => name.startsWith(PREFIX)).reverse();
}

async function kept(address: string): Promise<Response | undefined> {
  const path = address.replace(/[?#].*/, "").replace(/\/$/, "/index.html");
  for (const cacheName of await ownCaches()) {
    const response = await caches.match(path, { cacheName, ignoreVary: true });
    if (response) return response;
  }
  return undefined;
}

/** The host's answer is the newer, but one that is an error or is slow to come gives way to what is kept. */
async function fresh(request: Request): Promise<Response> {
  const asked = fetch(request).catch(() => Response.error());
  const early = await Promise.race([
    asked,
    new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE_MILLISECONDS)),
  ]);
  const isSound = early && early.type !== "error" && early.status < 400;
  return isSound ? early : ((await kept(request.url)) ?? asked);
}

async function respond(request: Request): Promise<Response> {
  const isHashed = request.url.startsWith(`${self.registration.scope}assets/`);
  const response = (isHashed ? await kept(request.url) : undefined) ?? (await fresh(request));
  if (response.status === 0) return response;
  const headers = new Headers(response.headers);
  headers.set("Cross-Origin-Opener-Policy", "same-origin");
  headers.set("Cross-Origin-Embedder-Policy", "require-corp");
  headers.set("Cross-Origin-Resource-Policy", "cross-origin");
  return new Response(response.body, { status: response.status, statusText: response.statusText, headers });
}

self.addEventListener("install", (event) => event.waitUntil(self.skipWaiting()));
// Not waited for: Firefox also claims the solver's workers, which never answer, and would hold up every fetch.
self.addEventListener("activate", () => void self.clients.claim());
self.addEventListener("message", (event) => event.waitUntil(keep()));
self.addEventListener("fetch", (event) => {
  // Other pages of the host may lie under the same path, and must not get these headers.
  const path = event.request.url
    .replace(self.registration.scope, "")
    .replace(/[?#].*/, "")
    .replace(/(^|\/)$/, "$1index.html");
  if (path.startsWith("assets/") || FILES.includes(path)) event.respondWith(respond(event.request));
});

export {};
