// The few controls of an embed or a presentation.
import externalLink from "lucide-static/icons/external-link.svg";
import { fullLink } from "../address.js";
import type { Lab } from "../lab.js";
import { Controls } from "./control.js";
import { useAnswer, useScene } from "./hooks.js";
import { Icon } from "./icon.js";

/** The link for someone who opens the scene by itself. */
export const plainLink = ({ scene }: Lab): string => fullLink(scene.link.replace(/&(ui|present)=\w+/g, ""));

function Presentation({ lab }: { lab: Lab }) {
  const { title, caption, controls } = lab.scene;
  const QrCode = useAnswer(async () => ({ Code: (await import("../docks/qr_code.js")).QrCode }), [])?.Code;
  return (
    <>
      <h2>{title}</h2>
      <p>{caption}</p>
      <Controls lab={lab} keys={controls} />
      {QrCode && <QrCode text={plainLink(lab)} />}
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
        href={plainLink(lab)}
        target="_blank"
        rel="noopener"
        aria-label="Open in Eddy"
        title="Open in Eddy"
      >
        <Icon of={externalLink} />
      </a>
    </>
  );
}
