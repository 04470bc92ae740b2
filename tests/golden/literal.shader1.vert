#version 330 core

uniform mat4 u_projection;
uniform mat4 u_view;
uniform float u_size;
uniform int u_i;
in vec3 a_corner;
out vec3 v_corner;

void ssc_main() {
    gl_Position = u_projection * u_view * vec4(a_corner * u_size + float(u_i), 1.0);
    v_corner = a_corner;
}

void main() {
    ssc_main();
}
