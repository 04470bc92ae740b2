in vec2 uv;
out vec4 pixel;

uniform vec2 movers[6];

void main() {
    float height = 0.0;
    for (int wave = 1; wave < 5; wave++)
        for (int i = 0; i < 6; i++) height += abs(fract(distance(uv, movers[i]) * 3.0 * wave) - 0.5);
    pixel = vec4(vec3(height / 12.0), 1);
}
