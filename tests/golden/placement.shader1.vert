#version 330 core

uniform mat4 u_model;
in vec3 a_corner;
uniform mat4 u_projection_view;
uniform mat4 u_tilt;
out vec3 v_corner;
out vec3 v_tilt_corner;

void ssc_main() {
    gl_Position = u_projection_view * (u_model * vec4(a_corner * 0.5, 1.0));
    vec3 tilt_corner = (u_tilt * vec4(a_corner, 1.0)).xyz;
    v_corner = a_corner;
    v_tilt_corner = tilt_corner;
}

void main() {
    ssc_main();
}
