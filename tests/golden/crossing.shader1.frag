#version 330 core

#ifndef HAS_T_Light
#define HAS_T_Light
struct T_Light {
    int tag;
    vec3 direction;
    vec3 position;
    float range;
};
#endif
#ifndef HAS_T_tuple
#define HAS_T_tuple
struct T_tuple {
    float part1;
};
#endif
#define ssc_words isamplerBuffer
ivec4 ssc_texel(ssc_words words, int i) { return texelFetch(words, i); }
uniform ssc_words u_lights;
uniform int u_lights_count;
uniform int u_skin_shiny;
uniform sampler2D u_skin_image;
uniform vec4 u_skin_tint;
in vec3 v_vertices_position;
flat in int v_vertices_group;
in vec4 v_turn_turn;
in vec2 v_vertices_uv;
layout(location = 0) out vec4 ssc_color0;
void ssc_log(int word) {} // replaced at run time

T_Light fn_element(ssc_words items, int index) {
    int first = index * 2;
    ivec4 texel = ssc_texel(items, first + 0);
    ivec4 texel_2 = ssc_texel(items, first + 1);
    return T_Light(texel.x, vec3(intBitsToFloat(texel.y), intBitsToFloat(texel.z), intBitsToFloat(texel.w)), vec3(intBitsToFloat(texel_2.x), intBitsToFloat(texel_2.y), intBitsToFloat(texel_2.z)), intBitsToFloat(texel_2.w));
}

float fn_brightness(T_Light light, vec3 at) {
    T_Light subject = light;
    if (subject.tag == 0) {
        vec3 direction = subject.direction;
        return max(-direction.y, 0.0);
    } else if (subject.tag == 1) {
        vec3 position = subject.position;
        float range = subject.range;
        return range / distance(position, at);
    } else {
        return 0.0;
    }
}

int fn_floor_divide_Int(int a, int b) {
    if (b > 0) {
        int flip = (a >> (31 & 31));
        return int(uint(a ^ flip) / uint(b)) ^ flip;
    } else if (b == 0) {
        return 0;
    } else if (a > 0) {
        return ~int(uint(a - 1) / uint(-b));
    } else {
        return int(uint(-a) / uint(-b));
    }
}

vec4 fn_paint(vec2 uv) {
    return texture(u_skin_image, uv) * u_skin_tint;
}

float fn_fun(float offset, inout int calls) {
    calls = calls + 1;
    return fn_paint(mat2(v_turn_turn.xy, v_turn_turn.zw) * v_vertices_uv + offset).x;
}

float fn_average(inout int calls) {
    float[3] items = float[3](-1.0, 0.0, 1.0);
    float total = 0.0;
    for (int tap = 0; tap < 3; tap++) {
        float value = total;
        float value_2 = fn_fun(items[tap], calls);
        total = value + value_2;
    }
    return total / 3.0;
}

void ssc_main() {
    float light = 0.0;
    for (int each = 0; each < u_lights_count; each++) {
        light = light + fn_brightness(fn_element(u_lights, each), v_vertices_position);
    }
    if (bool(u_skin_shiny) && fn_floor_divide_Int(v_vertices_group, 2) == 1) {
        discard;
    }
    T_tuple value = T_tuple(light);
    ssc_log(0);
    ssc_log(floatBitsToInt(value.part1));
    int calls = 0;
    float blurred = fn_average(calls);
    ssc_color0 = vec4(light * blurred / float(calls));
}

void main() {
    ssc_main();
}
