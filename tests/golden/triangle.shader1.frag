#version 330 core

uniform float u_pulse;
in vec2 v_corner;
layout(location = 0) out vec4 ssc_color0;

void ssc_main() {
    ssc_color0 = vec4(abs(v_corner / 2.0 + 0.5), u_pulse * u_pulse, 1.0);
}

void main() {
    ssc_main();
}
