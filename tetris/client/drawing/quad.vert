#version 330 core
// One instance is one shape. Positions are pixels from the top left.
layout(location = 0) in vec4 place;  // x, y, width, height; for a line, its two ends.
layout(location = 1) in vec4 tint;
layout(location = 2) in vec4 details;
layout(location = 3) in float shape;
uniform vec4 frame[5];  // The screen's size and the time; then each shift's range of instances, and its distance.

out vec2 point;  // From the shape's own corner.
flat out vec2 size;
flat out vec4 colour;
flat out vec4 detail;
flat out int kind;

const int MOTE = 4, LINE = 5;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    kind = int(shape);
    colour = tint;
    detail = details;
    size = place.zw;
    point = corner * size;
    vec2 position = place.xy + point;
    if (kind == MOTE) {  // Its place is the area that it roams. Detail: velocity, size, number.
        vec2 start = fract(sin(details.w * vec2(12.99, 78.23) + place.xy) * 437.585);
        float phase = frame[0].z * (0.6 + start.x) + details.w;
        vec2 way = fract(start + (details.xy * frame[0].z + details.z * vec2(sin(phase), 0.0)) / place.zw);
        size = vec2(2.0 * details.z);
        point = corner * size;
        position = place.xy + way * place.zw + point - details.z;
        colour.a *= 0.6 + 0.4 * sin(1.7 * phase);
    } else if (kind >= LINE) {
        vec2 span = place.zw - place.xy;
        size = vec2(length(span), 0.0);
        vec2 along = size.x > 0.0 ? span / size.x : vec2(1.0, 0.0);
        float reach = max(details.x, details.y) + max(abs(details.z), abs(details.w)) + 1.0;
        point = corner * (size + 2.0 * reach) - reach;
        position = place.xy + along * point.x + vec2(-along.y, along.x) * point.y;
    }
    for (int i = 1; i < frame.length(); i++) {
        if (gl_InstanceID >= frame[i].x && gl_InstanceID < frame[i].y) position += frame[i].zw;
    }
    gl_Position = vec4((2.0 * position / frame[0].xy - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
