#version 330 core

float piece_u_a(vec2 x1) { return float(0); } // spliced in at run time
float piece_u_b(vec2 x1) { return float(0); } // spliced in at run time

float piece_fn_fun(vec2 p) {
    return min(piece_u_a(p), piece_u_b(p - 1.0));
}

float piece_main(vec2 argument) {
    return piece_fn_fun(argument);
}

void main() {}
