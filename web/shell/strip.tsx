// The few controls of an embed or a presentation.
import externalLink from "lucide-static/icons/external-link.svg";
import type { Lab } from "../lab.js";
import { showNotice } from "../notices.js";
import { Controls } from "./control.js";
import { useAnswer, useScene } from "./hooks.js";
import { Icon } from "./icon.js";

/** A sandbox that allows no pop-ups says so only by opening nothing. */
function openFromSandbox(event: MouseEvent, link: string): void {
  if (origin !== "null") return;
  event.preventDefault();
  if (!window.open(link)) showNotice("This page may not open another. Copy this link into a new tab:", { link });
}

function Presentation({ lab }: { lab: Lab }) {
  const { title, caption, controls } = lab.scene;
  const QrCode = useAnswer(async () => ({ Code: (await import("../docks/qr_code.js")).QrCode }), [])?.Code;
  return (
    <>
      <section>
        <h2>{title}</h2>
        <p>{caption}</p>
      </section>
      <section class="sliders">
        <Controls lab={lab} keys={controls} />
      </section>
      {QrCode && <QrCode text={lab.plainLink} />}
    </>
  );
}

export function Strip({ lab }: { lab: Lab }) {
  const { controls } = useScene(lab);
  if (lab.value("ui") === "full") return <Presentation lab={lab} />;
  return (
    <>
      <Controls lab={lab} keys={controls} />
      <a
        class="button quiet"
        href={lab.plainLink}
        target="_blank"
        rel="noopener"
        aria-label="Open in Eddy"
        title="Open in Eddy"
        onClick={(event) => openFromSandbox(event, lab.plainLink)}
      >
        <Icon of={externalLink} />
      </a>
    </>
  );
}
