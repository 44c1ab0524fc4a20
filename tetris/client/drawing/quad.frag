#version 330 core
in vec2 point;
flat in vec2 size;
flat in vec4 colour;
flat in vec4 detail;
flat in int kind;
uniform sampler2D atlas;
out vec4 pixel;

const int BOX = 0, GLYPH = 1, BLOCK = 2, GLOW = 3, MOTE = 4, LINE = 5;

// Distances are negative inside a shape.
float rounded_box(vec2 p, vec2 half_size, float radius) {
    vec2 q = abs(p) - half_size + radius;
    return length(max(q, 0.0)) + min(max(q.x, q.y), 0.0) - radius;
}

float coverage(float away) {
    return clamp(0.5 - away, 0.0, 1.0);
}

// The marks of I, O, T, S, Z, J and L, on a block one unit wide.
float mark(int pattern, vec2 p) {
    vec2 a = abs(p);
    float square = max(a.x, a.y);
    if (pattern == 1) return max(a.y - 0.07, square - 0.28);
    if (pattern == 2) return abs(square - 0.19) - 0.055;
    if (pattern == 3) return length(p) - 0.17;
    if (pattern == 4) return max(abs(p.x + p.y) * 0.707 - 0.07, square - 0.26);
    if (pattern == 5) return max(min(abs(p.x + p.y), abs(p.x - p.y)) * 0.707 - 0.055, square - 0.24);
    if (pattern == 6) return max(a.x - 0.07, square - 0.28);
    return max(a.x * 0.87 - p.y * 0.5 - 0.12, p.y - 0.2);
}

void main() {
    vec2 centred = point - size / 2.0;
    pixel = colour;
    if (kind == BOX) {  // Detail: radius, stroke, fade.
        float away = rounded_box(centred, size / 2.0, min(detail.x, min(size.x, size.y) / 2.0));
        float down = point.y / size.y;
        pixel.a *= coverage(away) - (detail.y > 0.0 ? coverage(away + detail.y) : 0.0);
        pixel.a *= 1.0 - abs(detail.z) * (detail.z > 0.0 ? 1.0 - down : down);
    } else if (kind == GLYPH) {  // Detail: its place in the atlas.
        pixel.a *= texelFetch(atlas, ivec2(detail.xy + point), 0).r;
    } else if (kind == BLOCK) {  // Detail: pattern, wrapping.
        float gap = max(1.0, floor(size.x / 26.0 + 0.5));
        vec2 p = centred + gap / 2.0;
        float away = rounded_box(p, (size - gap) / 2.0, size.x * 0.13);
        float rim = 1.0 - coverage(away + max(1.0, size.x * 0.085));
        float light = -p.y / size.y;
        pixel.rgb *= 0.93 + 0.2 * light;
        pixel.rgb = mix(pixel.rgb, vec3(step(0.0, light)), rim * abs(light) * 0.62);
        if (detail.y == 1.0) {  // A gift's ribbon.
            pixel.rgb = mix(pixel.rgb, vec3(1.0), 0.9 * coverage(min(abs(p.x), abs(p.y)) - 0.075 * size.x));
        } else if (detail.y == 2.0) {  // A trap's warning stripes.
            pixel.rgb *= 1.0 - 0.68 * coverage((abs(fract(2.0 * (p.x + p.y) / size.x) - 0.5) - 0.19) * size.x / 2.8);
        }
        if (detail.x > 0.0) pixel.rgb *= 1.0 - 0.72 * coverage(mark(int(detail.x), p / size) * size.x);
        pixel.a *= coverage(away);
    } else if (kind <= MOTE) {
        float light = max(1.0 - length(2.0 * centred / size), 0.0);
        pixel.a *= kind == GLOW ? light * light * (3.0 - 2.0 * light) : min(2.4 * light * light * light, 1.0);
    } else if (kind == LINE) {  // Detail: the radius at each end, and the sag of each edge.
        float way = clamp(point.x / max(size.x, 0.001), 0.0, 1.0), bow = 4.0 * way * (1.0 - way);
        vec2 nearest = vec2(way * size.x, clamp(point.y, detail.z * bow, detail.w * bow));
        pixel.a *= coverage(length(point - nearest) - mix(detail.x, detail.y, way));
    } else {  // A slab. Detail: half its width, and the radius of its corners.
        pixel.a *= coverage(rounded_box(centred, vec2(size.x / 2.0, detail.x), detail.y));
    }
}
