#version 330 core

uniform float u_s_heat;
uniform float u_carried;
uniform mat4 u_tilt;
uniform float u_time;
invariant in vec3 v_corner;
invariant flat in float v_time_eye_height;
layout(location = 0) out vec4 ssc_color0;
invariant ssc_color0;

int fn_int(float x) {
    if (x >= 2.1474836e+09) {
        return 2147483647;
    } else if (isnan(x)) {
        return 0;
    } else {
        return int(max(x, -2.1474836e+09));
    }
}

vec3 fn_glow(float heat) {
    return vec3(heat, heat * heat, 0.1);
}

void ssc_main() {
    vec3 tilted = (u_tilt * vec4(v_corner, 1.0)).xyz;
    vec4 layered = vec4(v_corner * 2.0, u_time);
    if (fn_int(layered.w) == 3) {
        discard;
    }
    ssc_color0 = vec4(fn_glow(u_s_heat) * v_time_eye_height * length(tilted), u_carried);
}

void main() {
    ssc_main();
}
