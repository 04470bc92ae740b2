in vec2 uv;
out vec4 pixel;

float highlight(vec3 normal, vec3 lamp, float shine) {
    float facing = clamp(dot(normal, normalize(lamp)), 0.0, 1.0);
    return pow(facing, shine) + 0.1 * pow(1.0 - facing, 2.5);
}

void main() {
    float light = 0.0;
    for (int i = 0; i < 40; i++) {
        vec3 normal = normalize(vec3(mod(uv * 24.0 + i * 0.01, 2.0) - 1.0, 1));
        light += highlight(normal, vec3(i * 0.05 - 1.0, 0.5, 1), 10 + i);
    }
    pixel = vec4(pow(light / 16.0 * vec3(1, 0.8, 0.6), vec3(0.45)), 1);
}
