// (1 + strength A) q = q before: the twin of assembleDiffusion.
uniform float strength;
uniform bool solidsGrip;

vec4 compute(ivec2 cell) {
  Row row = Row(vec4(0.0), vec4(1.0));
  for (int side = 0; side < 4; ++side) {
    bool isEdge = isBeyond(side, cell + kOutward[side]);
    if (!isEdge && !isSolid(cell + kOutward[side], detail)) {
      row.faces[side] = strength;
    } else if (quantity == kVelocity && (!isEdge || sideKind(side) <= kNoSlip)) {
      bool grips = isEdge ? sideKind(side) == kNoSlip : solidsGrip;
      row.diagonal.xy += 2.0 * strength * (grips ? vec2(1.0) : abs(vec2(kOutward[side])));
    }
  }
  return relaxed(cell, row);
}
