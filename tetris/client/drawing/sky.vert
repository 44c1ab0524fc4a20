#version 330 core
// One rectangle that fills the viewport.
out vec2 share;  // Of the way across and up.

void main() {
    share = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = vec4(2.0 * share - 1.0, 0.0, 1.0);
}
