// The ways from the host to a shader. The compiler includes this too.
#pragma once

// The comment on each kind gives its field in the block of values, and what the GLSL expects.
typedef enum {
    SSC_INPUT_VALUE,     // 32-bit parts, tightly packed; NAME is a scalar, vector or matrix
    SSC_INPUT_ATTRIBUTE, // SscArray *; NAME is a part of the current vertex's element
    SSC_INPUT_ARRAY,     // SscArray *; ssc_words NAME, and int NAME_count
    SSC_INPUT_TEXTURE,   // a texture's handle; NAME is the sampler that `glsl_type` names
    SSC_INPUT_CHOICE,    // int32_t; NAME is a macro, for #if
    SSC_INPUT_CODE,      // no field; NAME is the `$main` of the next piece that is joined
} SscInputKind;
