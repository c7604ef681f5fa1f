// The page's side of the service worker, which keeps the site for offline use and can add the headers that threads need.
const RELOADED = "eddy-reloaded";
const LONGEST_WAIT_MILLISECONDS = 2500;

/** An embed is a guest, and installs nothing. */
async function register(): Promise<ServiceWorkerRegistration | undefined> {
  if (window !== parent) return undefined;
  await navigator.serviceWorker.register(new URL("../service-worker.js", import.meta.url));
  return navigator.serviceWorker.ready;
}

/** Reloads the page under the worker, once in a tab at most. If it cannot, the page goes on without threads. */
export async function isolate(): Promise<void> {
  try {
    if (crossOriginIsolated) return sessionStorage.removeItem(RELOADED);
    if (sessionStorage.getItem(RELOADED)) return;
    sessionStorage.setItem(RELOADED, "1");
    if (!(await Promise.race([register(), new Promise((resolve) => setTimeout(resolve, LONGEST_WAIT_MILLISECONDS))])))
      return;
    location.reload();
    await new Promise(() => {});
  } catch {
    // Storage or service workers are blocked.
  }
}

export function keepForOffline(): void {
  register().then(
    (registration) => (registration?.installing ?? registration?.active)?.postMessage("keep"),
    () => {},
  );
}
