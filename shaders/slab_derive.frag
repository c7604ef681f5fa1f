// factor times the curl, or the net flow out of the cell.
uniform bool wantsCurl;
uniform float factor;

vec4 compute(ivec2 cell) { return vec4(factor * (wantsCurl ? curlAt(cell) : outflowAt(cell))); }
