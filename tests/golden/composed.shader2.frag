#version 330 core

uniform float piece_u_radius;

float piece_fn_fun(vec2 p) {
    return length(p) - piece_u_radius;
}

float piece_main(vec2 argument) {
    return piece_fn_fun(argument);
}

void main() {}
