// Messages are real text in the page, so they can be selected and a screen reader speaks them.
import { canvas, notice, noticeClose, noticeLink, noticeText } from "./elements.js";

const GOOD_NEWS_MILLISECONDS = 2000;
let timer = 0;
let topicShown = "";

export function hideNotice(): void {
  notice.hidden = true;
}

/** Takes the notice away if it is about this. */
export function withdrawNotice(topic: string): void {
  if (topic === topicShown) hideNotice();
}

/** Good news goes by itself; anything else stays until it is dismissed or withdrawn. */
export function showNotice(message: string, { isGood = false, link = "", topic = "error" } = {}): void {
  topicShown = isGood || link ? "" : topic;
  clearTimeout(timer);
  notice.hidden = false;
  notice.classList.toggle("good", isGood);
  noticeText.textContent = message;
  noticeLink.hidden = !link;
  noticeLink.value = link;
  if (link) {
    noticeLink.focus();
    noticeLink.select();
  }
  if (isGood) timer = window.setTimeout(hideNotice, GOOD_NEWS_MILLISECONDS);
}

noticeClose.addEventListener("click", () => {
  hideNotice();
  canvas.focus();
});

export const couldNotDownload = (): void =>
  showNotice("Eddy could not download that part of itself. Check the connection, and reload.");
