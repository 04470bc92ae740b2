#version 330 core

#define ssc_words isamplerBuffer
ivec4 ssc_texel(ssc_words words, int i) { return texelFetch(words, i); }
#define SSC_VERTEX_ID gl_VertexID
layout(location = 0) in vec3 a_vertices_position;
layout(location = 1) in vec2 a_vertices_uv;
layout(location = 2) in int a_vertices_group;
out vec3 v_vertices_position;
flat out int v_vertices_group;
out vec4 v_turn_turn;
out vec2 v_vertices_uv;

void ssc_main() {
    gl_Position = vec4(a_vertices_position, 1.0);
    mat2 turn = mat2(a_vertices_uv, a_vertices_uv.yx);
    v_vertices_position = a_vertices_position;
    v_vertices_group = a_vertices_group;
    v_turn_turn.xy = turn[0];
    v_turn_turn.zw = turn[1];
    v_vertices_uv = a_vertices_uv;
}

void main() {
    ssc_main();
}
