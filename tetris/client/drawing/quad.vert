#version 330 core
// One instance is one shape. Positions are pixels from the top left.
layout(location = 0) in vec4 place;  // x, y, width, height; for a line, its two ends.
layout(location = 1) in vec4 tint;
layout(location = 2) in vec4 details;
layout(location = 3) in float shape;
uniform vec2 screen;

out vec2 point;  // From the shape's own corner.
flat out vec2 size;
flat out vec4 colour;
flat out vec4 detail;
flat out int kind;

const int LINE = 3;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    kind = int(shape);
    colour = tint;
    detail = details;
    size = place.zw;
    point = corner * size;
    vec2 position = place.xy + point;
    if (kind == LINE) {
        vec2 span = place.zw - place.xy;
        size = vec2(length(span), 0.0);
        vec2 along = size.x > 0.0 ? span / size.x : vec2(1.0, 0.0);
        float reach = details.x + 1.0;
        point = corner * (size + 2.0 * reach) - reach;
        position = place.xy + along * point.x + vec2(-along.y, along.x) * point.y;
    }
    gl_Position = vec4((2.0 * position / screen - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
