import { showNotice } from "../notices.js";

/** `what` begins a sentence, as "Link" does. */
export async function copy(what: string, text: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    showNotice(`${what} copied.`, { isGood: true });
  } catch {
    showNotice(`The browser would not let Eddy copy. Here is the ${what.toLowerCase()}:`, { link: text });
  }
}
