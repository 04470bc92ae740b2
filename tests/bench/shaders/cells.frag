in vec2 uv;
out vec4 pixel;

const vec2 seeds[12] = vec2[](
    vec2(0.1, 0.1), vec2(0.4, 0.2), vec2(0.7, 0.1), vec2(0.9, 0.3), vec2(0.2, 0.4), vec2(0.5, 0.5),
    vec2(0.8, 0.6), vec2(0.1, 0.7), vec2(0.3, 0.9), vec2(0.6, 0.8), vec2(0.9, 0.9), vec2(0.35, 0.65));
const vec3 palette[4] = vec3[](vec3(1, 0.3, 0.2), vec3(0.2, 0.8, 0.4), vec3(0.2, 0.4, 1), vec3(1, 0.9, 0.3));

int nearest(vec2 at) {
    int best = 0;
    float least = 9.0;
    for (int i = 0; i < 12; i++) {
        float away = distance(at, seeds[i]);
        if (away < least) { best = i; least = away; }
    }
    return best;
}

void main() {
    vec3 color = vec3(0);
    for (int layer = 1; layer < 9; layer++) color += palette[nearest(fract(uv * layer)) % 4];
    pixel = vec4(color / 8.0, 1);
}
