// Keeps the address bar on the current link.

// Safari throws after 100 changes in 30 seconds, which a dragged slider would reach. So they soon slow down.
const SAFARI_MILLISECONDS = 30_000;
const QUICK_CHANGES = 30;
const REST_MILLISECONDS = { quick: 120, slow: 550 };
// Browsers refuse an address not much longer. Such a link survives a reload in the history's state instead.
const LONGEST_ADDRESS = 500_000;
/** Mail programs and course tools begin to cut links at about this length. */
export const LONGEST_SAFE_LINK = 2000;

let currentLink = "";
let writtenLink = "";
let isResting = false;
let recentChanges: number[] = [];
/** Whether the current link is still owed an entry of its own. */
let needsEntry = false;
/** Whether a link that is about to be shown gets an entry of its own in the history. */
let isOpening = (_link: string) => false;

/** Some programs turn a link's "#" into a "?", or encode it into the query. */
const queryIsLink = () => /scene(=|%3D)/i.test(location.search);
export const linkInAddress = (): string =>
  location.hash || (queryIsLink() ? location.search : (history.state?.link ?? ""));
export const fullLink = (link = currentLink): string =>
  location.href.replace(queryIsLink() ? /\?.*/ : /#.*/, "") + link;

function write(): void {
  if (currentLink === writtenLink) return;
  const fits = currentLink.length < LONGEST_ADDRESS;
  const now = performance.now();
  recentChanges = [...recentChanges.filter((time) => now - time < SAFARI_MILLISECONDS), now];
  try {
    history[needsEntry ? "pushState" : "replaceState"](
      fits ? null : { link: currentLink },
      "",
      fullLink(fits ? currentLink : ""),
    );
    writtenLink = currentLink;
    needsEntry = false;
  } catch {
    // An embed shares the limit with its host. It is tried again after a rest.
  }
}

function writeAddress(): void {
  if (isResting || currentLink === writtenLink) return;
  write();
  isResting = true;
  setTimeout(
    () => {
      isResting = false;
      writeAddress();
    },
    REST_MILLISECONDS[recentChanges.length < QUICK_CHANGES ? "quick" : "slow"],
  );
}

export function showScene(link: string, title: string): void {
  document.title = `${title} · Eddy`;
  currentLink = link;
  writtenLink = linkInAddress();
  needsEntry = link !== writtenLink && (needsEntry || isOpening(link));
  if (isOpening(link)) write();
  writeAddress();
}

/** Gives the scene that `open` shows an entry of its own. An embed leaves its host's history alone. */
export function keepInHistory<T>(open: () => T, isOther = (_link: string) => true): T {
  write();
  isOpening = (link) => window === parent && isOther(link);
  try {
    return open();
  } finally {
    isOpening = () => false;
  }
}

/** For Back, Forward, and an address that is typed or followed. */
export function followAddress(open: (link: string) => void): void {
  addEventListener("hashchange", ({ newURL }) => open(new URL(newURL).hash || linkInAddress()));
  // Between two links that are both too long for the address, it does not change.
  addEventListener("popstate", () => !location.hash && currentLink.length >= LONGEST_ADDRESS && open(linkInAddress()));
}
