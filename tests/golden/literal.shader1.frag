#version 330 core

uniform float u_size;
invariant in vec3 v_corner;
layout(location = 0) out vec4 ssc_color0;
invariant ssc_color0;

void ssc_main() {
    ssc_color0 = vec4(v_corner * 2.0, sin(u_size));
}

void main() {
    ssc_main();
}
