// Messages are real text in the page, so they can be selected and a screen reader speaks them.
import { canvas, notice, noticeClose, noticeLink, noticeText } from "./elements.js";

const GOOD_NEWS_MILLISECONDS = 2000;
let timer = 0;

export function hideNotice(): void {
  notice.hidden = true;
}

/** Good news goes by itself; anything else stays until it is dismissed. */
export function showNotice(message: string, { isGood = false, link = "" } = {}): void {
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
