#version 330 core

#define SSC_VERTEX_ID gl_VertexID
uniform int u_i;
uniform mat4 u_projection_view;
layout(location = 0) in vec3 a_corner;
invariant out vec3 v_corner;

void ssc_main() {
    gl_Position = u_projection_view * vec4(a_corner * 0.5 + float(u_i), 1.0);
    v_corner = a_corner;
}

void main() {
    ssc_main();
}
