#version 330 core

#define SSC_VERTEX_ID gl_VertexID
layout(location = 0) in vec2 a_corner;
#define u_choice 0
out vec2 v_corner;

void ssc_main() {
    gl_Position = vec4(a_corner, 0.0, 1.0);
    v_corner = a_corner;
}

void main() {
    ssc_main();
}
