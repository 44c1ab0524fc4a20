#version 330 core
// A landscape: a sky, a sun and three ridges. Lengths are shares of its height. Software renderers run this for
// every pixel, so it has no loop and no sine.
in vec2 share;
uniform vec4 values[8];
out vec4 pixel;

#define ZENITH values[0].rgb
#define HORIZON values[1].rgb
#define LAND values[2].rgb
#define LIGHT values[3].rgb
#define SUN values[4]     // Across, up, radius, ring.
#define RIDGE values[5]   // Height, relief, hills in a length, sharpness.
#define EXTRA values[6]   // Aurora, rays, blocks, glowing crests.
#define SIZE values[7].xy
#define SECONDS values[7].z

vec3 wave(vec3 x, float sharpness) {
    vec3 t = abs(2.0 * fract(x) - 1.0);
    return mix(t * t * (3.0 - 2.0 * t), t, sharpness);
}

vec3 ridge(vec3 behind, float depth, float nearness) {
    vec3 land = mix(HORIZON, LAND, min(nearness + 1.1 * depth, 1.0));
    land += LIGHT * EXTRA.w * 0.004 / (0.006 + abs(depth));
    return mix(behind, land, clamp(depth * SIZE.y + 0.5, 0.0, 1.0));
}

void main() {
    float time = SECONDS, aspect = SIZE.x / SIZE.y;
    float radius = SUN.z * min(aspect / 1.4, 1.0);
    vec2 p = vec2(share.x * aspect, share.y), from_sun = p - vec2(SUN.x * aspect, SUN.y);
    float low = clamp((1.0 - p.y) / (1.0 - RIDGE.x), 0.0, 1.0), away = length(from_sun);
    vec3 colour = mix(ZENITH, HORIZON, low * low);
    colour += LIGHT * 0.3 * radius / (radius + 9.0 * away * away / (radius + 0.2));
    float disc = clamp((radius - away) * SIZE.y, 0.0, 1.0);
    colour = mix(colour, mix(HORIZON, LIGHT, 0.72 + 0.28 * from_sun.y / radius), disc);
    if (SUN.w > 0.0) {
        vec2 tilted = vec2(from_sun.x + 0.3 * from_sun.y, 4.0 * from_sun.y - 1.2 * from_sun.x) / radius;
        float ring = clamp((0.2 - abs(length(tilted) - 1.7)) * 14.0, 0.0, 1.0);
        colour = mix(colour, LIGHT * 0.6 + 0.3, 0.7 * ring * (1.0 - disc * step(0.0, tilted.y)));
    }
    if (EXTRA.x > 0.0) {
        vec3 folds = wave(p.x * vec3(0.55, 1.7, 7.0) + time * vec3(0.013, -0.021, 0.05), 0.0);
        float up = p.y - 0.52 - 0.17 * folds.x - 0.06 * folds.y;
        float curtain = smoothstep(-0.03, 0.01, up) / (1.0 + 110.0 * up * up) * (0.72 + 0.28 * folds.z * folds.y);
        colour += EXTRA.x * curtain * mix(LIGHT * LIGHT, vec3(0.6, 0.25, 0.9), clamp(5.0 * up, 0.0, 1.0));
    }
    if (EXTRA.y > 0.0) {
        vec3 rays = wave(from_sun.x / (1.9 - p.y) * vec3(4.0, 6.7, 1.3) + time * vec3(0.03, -0.04, 0.01), 0.0);
        colour += EXTRA.y * LIGHT * p.y * rays.x * (0.4 + 0.6 * rays.y) * (0.4 + 0.6 * rays.z);
    }
    vec3 x = p.x * RIDGE.z * vec3(1.5, 1.05, 0.7) + time * RIDGE.z * vec3(0.003, 0.0037, 0.004) + vec3(0.1, 0.45, 0.8);
    if (EXTRA.z > 0.0) x = floor(x * 12.0) * 0.31;
    vec3 hills = 0.62 * wave(x, RIDGE.w) + 0.28 * wave(2.3 * x + 0.3, RIDGE.w) + 0.1 * RIDGE.w * wave(6.1 * x, 1.0);
    vec3 depth = RIDGE.x * vec3(1.0, 0.62, 0.2) + RIDGE.y * vec3(1.0, 0.85, 0.7) * hills - p.y;
    colour = ridge(ridge(ridge(colour, depth.x, 0.36), depth.y, 0.66), depth.z, 0.92);
    pixel = vec4(colour, 1.0);
}
