// For the lessons and the gallery, which work without it.
import { keepForOffline } from "./offline.js";

keepForOffline();

// A link that changes a simulation brings it into view, and says what it now shows.
addEventListener("click", ({ target }) => {
  const link = (target as Element).closest("a");
  const frame = document.querySelector<HTMLIFrameElement>(`iframe[name="${link?.target}"]`);
  if (!link || !frame) return;
  // One that has yet to load would otherwise go on to its first address.
  if (frame.contentWindow?.location.href === "about:blank") frame.src = link.href;
  frame.title = link.dataset.caption ?? "";
  frame.nextElementSibling?.replaceChildren(frame.title);
  frame.parentElement?.classList.toggle("docked", "docked" in link.dataset);
  frame.parentElement?.scrollIntoView({ block: "nearest" });
});

const theme = document.querySelector("#present");
theme?.addEventListener("click", () => {
  theme.ariaPressed = String(document.documentElement.classList.toggle("presenting"));
});
