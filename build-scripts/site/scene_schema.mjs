// A JSON Schema for scene files. Its parameters come from the engines' own tables.
const pair = { type: "array", items: { type: ["number", "string"] }, minItems: 2, maxItems: 2 };
const list = (items, maxItems) => ({ type: "array", items, maxItems });
const object = (properties, required = []) => ({ type: "object", properties, required, additionalProperties: false });
const each = (keys, schema) => Object.fromEntries(keys.split(" ").map((key) => [key, schema]));
const [text, constant, formula, color] = [
  { type: "string" },
  ...["constant", "formula", "color"].map((name) => ({ $ref: `#/definitions/${name}` })),
];

const fluid = { ...each("u v smoke temperature", formula), color };
const sideKind = { enum: ["free-slip", "wall", "no-slip", "inflow", "open", "periodic"] };
const slider = object(
  {
    ...each("value min max", constant),
    ...each("label unit help", text),
    scale: { enum: ["linear", "log", "integer"] },
  },
  ["value", "min", "max"],
);
const item = object(
  {
    role: { enum: ["source", "force", "solid", "liquid", "tap", "drain", "probe", "rake"] },
    shape: { enum: ["everywhere", "disc", "box", "capsule", "polygon", "airfoil", "point", "line"] },
    name: text,
    naca: constant,
    points: list(pair, 1000),
    ...each("x y angle radius width height length chord rate softness ax ay", formula),
    ...fluid,
  },
  ["role", "shape"],
);
const published = object({ label: text, when: constant, value: formula, points: list(pair, 1000) }, ["label"]);
const plot = object(
  { title: text, probe: text, along: { enum: ["x", "y"] }, series: list(text, 8), published: list(published, 32) },
  ["series"],
);

function parameterSchema({ choices, min, max, help: description }) {
  if (choices) return { description, enum: choices };
  return {
    description,
    anyOf: [text, { type: "boolean" }, ...(min === null ? [] : [{ type: "number", minimum: min, maximum: max }])],
  };
}

export async function sceneSchema({ presets, parameters }) {
  const engines = [...new Set((await presets()).map(({ engine }) => engine))];
  const parametersOf = async (engine) => ({
    if: { properties: { engine: { const: engine } }, required: engine === "mac" ? [] : ["engine"] },
    // biome-ignore lint/suspicious/noThenProperty: it is JSON Schema's keyword
    then: {
      properties: {
        parameters: object(
          Object.fromEntries((await parameters({ engine })).map((row) => [row.key, parameterSchema(row)])),
        ),
      },
    },
  });
  return {
    $schema: "http://json-schema.org/draft-07/schema#",
    title: "Eddy scene",
    definitions: {
      constant: { description: "A number, or a formula of the variables.", type: ["number", "string"] },
      formula: {
        description: "A number, a formula, or keyframes [[time, value], ...].",
        anyOf: [constant, list(pair, 10000)],
      },
      color: {
        anyOf: [
          { type: "string", pattern: "^#?[0-9a-fA-F]{6}$" },
          { ...list(formula, 3), minItems: 3 },
        ],
      },
    },
    ...object({
      ...each("$schema preset title caption", text),
      version: { const: 1 },
      engine: { enum: engines },
      controls: list(text, 100),
      variables: { type: "object", additionalProperties: { anyOf: [constant, slider] } },
      domain: object({
        ...each("width height", constant),
        ...each("left right bottom top", { anyOf: [sideKind, object({ type: sideKind, ...fluid }, ["type"])] }),
      }),
      parameters: { type: "object" },
      initial: object({ ...fluid, ...each("liquid terrain", formula) }),
      items: list(item, 10000),
      painted: object({ ...each("columns rows", { type: "integer" }), runs: list({ type: "array" }) }),
      curves: object(each("lava_rate smoke_rate speed spread", formula)),
      scales: object({ ...each("length speed", constant), ...each("length_unit time_unit speed_unit", text) }),
      plots: list(plot, 12),
      panes: list({ type: "object" }, 4),
      strokes: list({ type: "array", minItems: 11, maxItems: 11 }, 100000),
    }),
    allOf: await Promise.all(engines.map(parametersOf)),
  };
}
