// For the lessons and the gallery, which work without it.
import { keepForOffline } from "./offline.js";

keepForOffline();

// A link that changes a simulation brings it into view.
addEventListener("click", ({ target }) => {
  const name = (target as Element).closest("a")?.target;
  document.querySelector(`iframe[name="${name}"]`)?.scrollIntoView({ block: "nearest" });
});

const theme = document.querySelector("#present");
theme?.addEventListener("click", () => {
  theme.ariaPressed = String(document.documentElement.classList.toggle("presenting"));
});
