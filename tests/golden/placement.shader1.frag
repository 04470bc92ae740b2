#version 330 core

uniform float u_s_heat;
uniform float u_carried;
uniform float u_time_time;
in vec3 v_tilt_corner;
layout(location = 0) out vec4 ssc_color0;

vec3 fn_glow(float heat) {
    return vec3(heat, heat * heat, 0.1);
}

void ssc_main() {
    ssc_color0 = vec4(fn_glow(u_s_heat) * u_time_time * length(v_tilt_corner), u_carried);
}

void main() {
    ssc_main();
}
