// The one writer of the declarations that come before a shader's own GLSL. The compiler links it
// too, for the files of `ssc emit`, so it uses nothing else of the runtime.
#pragma once

#include "../include/ssc/input_kind.h"

#include <stdarg.h>
#include <stdbool.h>

// The name of the uniform that holds a whole array's count is the array's, and this.
#define SSC_GLSL_COUNT "_count"

// The type of a texture of words.
#define SSC_GLSL_WORDS "ssc_words"

// The name of a colour output is this and its number.
#define SSC_GLSL_COLOR "ssc_color"

// Where the text of a stage goes.
typedef struct {
    void (*add)(void *text, const char *format, va_list arguments);
    void *text;
    bool is_fragment, is_es;

    // A driver may round one shader otherwise in each program that holds it, unless its outputs are
    // invariant. That forbids it some shortcuts, so a shader that never merges goes without.
    bool is_invariant;
} SscGlslSink;

typedef struct {
    SscInputKind kind;
    const char *name, *type;
    const char *stands_for; // another input or a piece's function, or NULL
    int number;             // an attribute's location, or a choice's value
    bool is_int;
    bool is_variable;  // `main` loads it
    bool is_forwarded; // an attribute that a piece reads in the fragment stage
} SscDeclaration;

void ssc_declare_version(const SscGlslSink *sink);
void ssc_declare_input(const SscGlslSink *sink, SscDeclaration input);
void ssc_declare_varying(const SscGlslSink *sink, const char *name, const char *type, bool is_flat);

// Shaders say SSC_VERTEX_ID, as gl_VertexID is something else in a joint program.
void ssc_define_vertex_id(const SscGlslSink *sink);

// Bit N stands for colour N. Those that are not outputs are plain variables.
void ssc_declare_colors(const SscGlslSink *sink, unsigned colors, bool are_outputs);

// Defines that type and ssc_texel, for rows of 1 << row_bits texels, or with 0 for buffer textures.
void ssc_define_words(const SscGlslSink *sink, int row_bits);
