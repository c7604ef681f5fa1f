vec4 compute(ivec2 cell) { return relaxed(cell, rowAt(cell)); }
