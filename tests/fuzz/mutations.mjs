// Seeded damage: to the bytes of a file, and to the values of a scene.

const WORDS = [
  ...`, ; . - + e d " ' # ! % & = : / \\ ( [ { } < > 0 1 -1 1e999 1e-999 NaN 99999999999 link http:// #v=1 sep=`.split(
    " ",
  ),
  ..."x y f v solid endsolid facet vertex __proto__ status −".split(" "),
  ...[" ", "\t", "\r", "\n", "\0", "\ufeff"],
].map((word) => Buffer.from(word));

const whole = (dice, end) => Math.floor(dice.between(0, end));

/** With `swelling`, one short piece is also repeated to that many bytes, which shows up work that is not linear. */
export function damagedBytes(original, dice, swelling = 0) {
  let bytes = Buffer.from(original);
  function replacePiece(longest, replacement) {
    const from = whole(dice, bytes.length + 1);
    const to = from + whole(dice, longest + 1);
    bytes = Buffer.concat([bytes.subarray(0, from), replacement(bytes.subarray(from, to)), bytes.subarray(to)]);
  }
  const changes = [
    () => replacePiece(3, () => dice.pick(WORDS)),
    () => replacePiece(1, () => Buffer.of(whole(dice, 256))),
    () => replacePiece(dice.pick([5, 50, 5000]), () => Buffer.of()),
    () => replacePiece(60, (piece) => Buffer.concat([piece, piece])),
  ];
  do dice.pick(changes)();
  while (dice.chance(0.6));
  const swollen = (piece) => Buffer.alloc(swelling, piece.length > 0 ? piece : dice.pick(WORDS));
  if (swelling) replacePiece(dice.pick([0, 1, 12, 80]), swollen);
  return bytes;
}

const VALUES = [
  ...[0, -1, 0.5, 3, 1e-30, 1e-9, 1e6, -1e9, 1e30, 1e300, null, true, "", [], {}, [0, 0], [0, 0, 0], [[0, 1]]],
  ...["t", "x", "z", "1/t", "0/0", "1e9*t", "speed", "-q_criterion", "open", "periodic", "angle", "grab", "air"],
];

/** Each value in a document, as its holder and its key there. */
const placesIn = (holder) =>
  Object.entries(holder).flatMap(([key, value]) => [
    [holder, key],
    ...(value && typeof value === "object" ? placesIn(value) : []),
  ]);

/** Values are dropped, scaled or made odd, and `donor` lends keys and items, which mixes the two scenes' features. */
export function damagedScene(original, donor, dice) {
  const [scene, other] = structuredClone([original, donor]);
  const odd = () => structuredClone(dice.pick(VALUES));
  function borrow(part) {
    const [own, theirs] = [scene, other].map((each) => (part === "items" ? dice.pick(each.items ?? []) : each[part]));
    const key = dice.pick(Object.keys(theirs ?? {}));
    if (own && typeof own === "object" && key) own[key] = dice.chance(0.8) ? structuredClone(theirs[key]) : odd();
  }
  const changes = [
    (holder, key) => Reflect.set(holder, key, odd()),
    (holder, key) => Reflect.deleteProperty(holder, key),
    (holder, key) => Number.isFinite(holder[key]) && Reflect.set(holder, key, holder[key] * 10 ** dice.between(-3, 3)),
    () => borrow(dice.pick(["items", "items", "parameters", "domain", "initial"])),
    () => scene.items?.push?.(structuredClone(dice.pick(other.items ?? []))),
  ];
  do dice.pick(changes)(...(dice.pick(placesIn(scene)) ?? [scene, "title"]));
  while (dice.chance(0.5));
  return scene;
}
