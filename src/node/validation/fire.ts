import { type Case, type Finding, Trial } from "./case.js";

export const fireball: Case = {
  title: "A fireball's heat",
  method:
    "A ball of fuel is lit at one side, in kelvin, and rises round a disc, or in 3D a sphere, in an insulated box, in the flux form. The heat that the gas has gained is set against the fuel that is gone, times `heat_release`. Then the box's far end is opened and the gas swells as it burns, too little for any heat to leave.",
  async run(isQuick) {
    const findings: Finding[] = [];
    for (const [burn_expansion = 0, depth] of [[0], [2], [0, 1], [2, 1]]) {
      const deep = depth ? "(z - 0.45)^2" : "0";
      const scene = {
        domain: { height: 2.5, depth, top: burn_expansion > 0 ? "open" : "free-slip" },
        parameters: {
          dt: 0.01,
          advection: "flux",
          viscosity: 1e-3,
          diffusivity: 2e-3,
          expansion: 1e-3,
          ambient: 300,
          ignition: 450,
          heat_release: 1500,
          burn_rate: 20,
          burn_expansion,
        },
        initial: {
          fuel: `1 - smoothstep(0.1, 0.2, sqrt((x - 0.5)^2 + (y - 0.35)^2 + ${deep}))`,
          temperature: `300 + 600 * exp(-200 * ((x - 0.4)^2 + (y - 0.3)^2 + ${deep}))`,
        },
        items: [{ role: "solid", shape: depth ? "sphere" : "disc", x: 0.55, y: 0.8, radius: 0.1 }],
      };
      await Trial.of(scene, { resolution: (isQuick ? 100 : 250) / (depth ? 2 : 1) }, 1.5, 1, (trial) => {
        const gainIn = (name: string) => trial.last(name) - (trial.history(name)[0]?.[1] ?? 0);
        const [measured, reference] = [gainIn("heat_content"), -1500 * gainIn("fuel_mass")];
        findings.push({
          what: `Heat gained, at a swelling of ${burn_expansion}`,
          grid: trial.grid,
          measured,
          reference,
          atMost: 0.01,
        });
      });
    }
    return { findings, plots: [] };
  },
};
