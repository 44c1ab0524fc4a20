#version 330 core
in vec2 point;
flat in vec2 size;
flat in vec4 colour;
flat in vec4 detail;
flat in int kind;
uniform sampler2D atlas;
out vec4 pixel;

const int BOX = 0, GLYPH = 1, BLOCK = 2;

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
    } else if (kind == BLOCK) {  // Detail: pattern.
        float gap = max(1.0, floor(size.x / 26.0 + 0.5));
        vec2 p = centred + gap / 2.0;
        float away = rounded_box(p, (size - gap) / 2.0, size.x * 0.13);
        float rim = 1.0 - coverage(away + max(1.0, size.x * 0.085));
        float light = -p.y / size.y;
        pixel.rgb *= 0.93 + 0.2 * light;
        pixel.rgb = mix(pixel.rgb, vec3(step(0.0, light)), rim * abs(light) * 0.62);
        if (detail.x > 0.0) pixel.rgb *= 1.0 - 0.72 * coverage(mark(int(detail.x), p / size) * size.x);
        pixel.a *= coverage(away);
    } else {  // A line. Detail: half its width.
        pixel.a *= coverage(length(point - vec2(clamp(point.x, 0.0, size.x), 0.0)) - detail.x);
    }
}
