// What each stage solves, and the key that switches it off.
import type { Lab, Moment } from "../lab.js";

export interface StageNote {
  equation: string;
  meaning: string;
}

const PROJECT = {
  equation: "∇²p = ∇·u / Δt,   u ← u − Δt ∇p",
  meaning: "Finds the pressure whose gradient leaves as much flowing out of each cell as into it.",
};
const PARTICLES = {
  equation: "xₚ ← xₚ + Δt u(xₚ),   q = Σ wₚ qₚ / Σ wₚ",
  meaning: "Particles move with the flow, and hand what they carry back to the grid.",
};

const ADVECTION: Record<string, StageNote> = {
  "semi-lagrangian": {
    equation: "q(x) ← q(x − Δt u)",
    meaning: "Each sample traces the flow back a step, and takes the value found there.",
  },
  maccormack: {
    equation: "p = back(q),   q ← p + ½ (q − forth(p))",
    meaning: "Traces back, then forth again to measure the error, and takes half of that away.",
  },
  forward: {
    equation: "q(x + Δt u) ← q(x)",
    meaning: "Each cell hands its value to the four around the place where it lands.",
  },
  flux: {
    equation: "∂q/∂t + ∇·(u q) = 0",
    meaning: "What leaves a cell through a face enters its neighbour, so nothing is lost.",
  },
  flip: PARTICLES,
  apic: PARTICLES,
};

const NOTES: Record<string, StageNote> = {
  sources: {
    equation: "∂q/∂t = rate (target − q) − decay q",
    meaning: "Smoke fades, sources add theirs, and moving solids take their new places.",
  },
  burn: {
    equation: "∂F/∂t = −k F,   ∂T/∂t = Q k F,   ∇·u = E k F",
    meaning: "Fuel that is hot enough turns into heat and soot, and the gas swells.",
  },
  conduct: { equation: "(1 − κ Δt ∇²) T′ = T", meaning: "Heat spreads. The step is implicit, so any rate is stable." },
  surface: {
    equation: "φ < 0 in the liquid,   p = 0 where φ = 0",
    meaning: "The particles say which cells hold liquid, and where its surface lies.",
  },
  forces: { equation: "u ← u + Δt f", meaning: "Buoyancy, gravity and any other force speed the fluid up." },
  diffuse: {
    equation: "(1 − ν Δt ∇²) u′ = u",
    meaning: "Viscosity spreads momentum. The step is implicit, so any rate is stable.",
  },
  "pre-project": {
    ...PROJECT,
    meaning: "A first projection, since advection works best in a flow without divergence.",
  },
  project: PROJECT,
  extrapolate: {
    equation: "∇u·∇φ = 0 in the air",
    meaning: "The liquid's velocity is carried a few cells out, for particles at the surface to read.",
  },
};

const FOR_FRACTIONS: Record<string, StageNote> = {
  advect: {
    equation: "∂f/∂t + ∇·(u f) = 0,   ∂(ρ u)/∂t + ∇·(ρ u u) = 0",
    meaning: "A line cuts each cell into liquid and air. What crosses a face takes its momentum with it.",
  },
  surface: {
    equation: "ρ = f ρ₁ + (1 − f) ρ₂",
    meaning: "The interface is carried on into walls at the contact angle, and each face gets its density.",
  },
  forces: {
    equation: "u ← u + Δt (g + σ κ ∇f / ρ)",
    meaning: "Gravity acts, and tension pulls where the interface is curved.",
  },
  diffuse: {
    equation: "ρ (u′ − u) = Δt ∇·(μ (∇u′ + ∇u′ᵀ))",
    meaning: "Each fluid's viscosity spreads momentum, stably at any rate.",
  },
  project: { ...PROJECT, equation: "∇·(∇p / ρ) = ∇·u / Δt,   u ← u − Δt ∇p / ρ" },
  extrapolate: {
    equation: "∇u·∇f = 0 in the air",
    meaning: "The velocity is carried two cells out, for the liquid that will move there.",
  },
};

const STOKES = {
  equation: "u′ − u = Δt (∇·(ν (∇u′ + ∇u′ᵀ)) − ∇p),   ∇·u′ = 0",
  meaning: "Viscosity and pressure are solved together, with no stress on the surface.",
};

const SPECTRAL = {
  equation: "û ← exp(−ν k² Δt) (û − k (k·û) / k²)",
  meaning: "Each Fourier mode is damped by viscosity, and loses its part along k. Both are exact.",
};

export function noteOn(stage: string, lab: Lab, { advection }: Moment): StageNote | undefined {
  if (lab.scene.usesFractions) return FOR_FRACTIONS[stage] ?? NOTES[stage];
  if (stage === "advect") return ADVECTION[advection];
  if (stage === "diffuse" && lab.scene.hasLiquid) return STOKES;
  return stage === "project" && lab.scene.engine === "spectral" ? SPECTRAL : NOTES[stage];
}

export function switchOf(stage: string): { key: string; on: number } {
  if (stage === "project") return { key: "project", on: 1 };
  return stage === "pre-project" ? { key: "project_first", on: 1 } : { key: `skip_${stage}`, on: 0 };
}
