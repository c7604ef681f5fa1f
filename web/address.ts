// Keeps the address bar on the current link.
import { showNotice } from "./notices.js";

// Safari throws after 100 changes in 10 seconds, which a dragged slider would reach.
const MILLISECONDS_BETWEEN_CHANGES = 120;

let currentLink = "";
let writtenLink = "";
let isResting = false;

function writeAddress(): void {
  if (isResting || currentLink === writtenLink) return;
  writtenLink = currentLink;
  history.replaceState(null, "", currentLink);
  isResting = true;
  setTimeout(() => {
    isResting = false;
    writeAddress();
  }, MILLISECONDS_BETWEEN_CHANGES);
}

export function showScene(link: string, title: string): void {
  document.title = `${title} · Eddy`;
  currentLink = link;
  writtenLink = location.hash;
  writeAddress();
}

export async function copyLink(): Promise<void> {
  const link = new URL(currentLink, location.href).href;
  try {
    await navigator.clipboard.writeText(link);
    showNotice("Link copied.", { isGood: true });
  } catch {
    showNotice("The browser would not let Eddy copy. Here is the link:", { link });
  }
}
