#version 330 core

in vec4 v_corner_pulse_pulse;
layout(location = 0) out vec4 ssc_color0;

void ssc_main() {
    ssc_color0 = v_corner_pulse_pulse;
}

void main() {
    ssc_main();
}
