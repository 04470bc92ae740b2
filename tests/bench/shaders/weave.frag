out vec4 pixel;

void main() {
    ivec2 at = ivec2(gl_FragCoord.xy);
    vec3 shades = vec3(0.1, 0.5, 0.9);
    float sum = 0.0;
    for (int layer = 0; layer < 40; layer++) {
        int thread = (at.x + layer) / 7 + (at.y + 2 * layer) / 5;
        sum += shades[thread % 3] * (thread % 5);
    }
    pixel = vec4(vec3(sum / 80.0), 1);
}
