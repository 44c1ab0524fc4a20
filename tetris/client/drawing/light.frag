#version 330 core
// The landscape that sky.frag painted, in the light of this moment.
in vec2 share;
uniform vec4 values[2];
uniform sampler2D landscape;
out vec4 pixel;

#define LIGHT values[0].rgb
#define MOMENT values[1]  // Danger, flash, brightness.

void main() {
    vec3 colour = texelFetch(landscape, ivec2(gl_FragCoord.xy), 0).rgb;
    vec2 edge = 2.0 * share - 1.0;
    colour = mix(colour, vec3(0.62, 0.03, 0.1), MOMENT.x * (0.2 + 0.3 * dot(edge, edge)));
    pixel = vec4((colour + MOMENT.y * LIGHT) * MOMENT.z, 1.0);
}
