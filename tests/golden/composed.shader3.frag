#version 330 core

#define u_choice 0
in vec2 v_corner;
layout(location = 0) out vec4 ssc_color0;
float u_shape(vec2 x1) { return float(0); } // spliced in at run time

void ssc_main() {
    float distance = u_shape(v_corner);
    float result;
#if u_choice == 1
    result = step(distance, 0.0);
#else
    result = -distance;
#endif
    ssc_color0 = vec4(result);
}

void main() {
    ssc_main();
}
