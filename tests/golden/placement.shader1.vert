#version 330 core

#define SSC_VERTEX_ID gl_VertexID
uniform mat4 u_model;
layout(location = 0) in vec3 a_corner;
uniform mat4 u_projection_view;
uniform float u_time;
uniform float u_clock;
uniform float u_eye_height;
invariant out vec3 v_corner;
invariant flat out float v_time_eye_height;

float fn_Date_now() {
    return u_clock;
}

void ssc_main() {
    gl_Position = u_projection_view * (u_model * vec4(a_corner * 0.5, 1.0));
    v_corner = a_corner;
    float time_eye_height = sin(u_time) * sin(fn_Date_now()) * u_eye_height;
    v_time_eye_height = time_eye_height;
}

void main() {
    ssc_main();
}
