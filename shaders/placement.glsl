// Puts things given in cells onto the screen.
uniform vec2 cells;
uniform vec4 window;
// Of a cell, in pixels.
uniform float cellSize;

vec4 project(vec2 position) { return vec4(2.0 * (position / cells - window.xy) / window.zw - 1.0, 0.0, 1.0); }

// From (-1, -1) to (1, 1).
vec2 corner() { return 2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1) - 1.0; }
