#version 330 core

in vec2 a_corner;
uniform float u_pulse;
uniform float u_pulse_pulse;
out vec4 v_corner_pulse_pulse;

void ssc_main() {
    gl_Position = vec4(a_corner * u_pulse, 0.0, 1.0);
    vec4 corner_pulse_pulse = vec4(a_corner / 2.0 + 0.5, u_pulse_pulse, 1.0);
    v_corner_pulse_pulse = corner_pulse_pulse;
}

void main() {
    ssc_main();
}
