// What placement moved and why, and what crosses each boundary of a shader.
#include <string.h>

#include "explain/explain.h"
#include "explain/notes.h"

enum { LONGEST_QUOTATION = 48, WORD = 4 };

// The source's own words on one line, if they are the user's, or else `name`.
static const char *quote(Notes *notes, Span span, const char *name) {
    if (!in_users_code(span)) return arena_format(notes->arena, "`%s`", name);
    Text text = {.arena = notes->arena};
    int at = span.start;
    for (; at < span.end; at++) {
        char c = span.source->text[at];
        if (text.length >= LONGEST_QUOTATION && (c & 0xc0) != 0x80) break;
        if (!strchr(" \t\r\n", c))
            text_append_bytes(&text, &c, 1);
        else if (text.length && text.bytes[text.length - 1] != ' ')
            text_append(&text, " ");
    }
    return arena_format(notes->arena, "`%s%s`", text_string(&text), at < span.end ? "…" : "");
}

static const char *describe_value(Notes *notes, Span span, const char *name, bool is_unnamed) {
    return quote(notes, is_unnamed ? span : (Span){0}, name);
}

const char *describe_input(Notes *notes, const Input *input) {
    return describe_value(notes, input->span, input->name, input->is_unnamed);
}

static const char *describe_stages(StageSet set) {
    EACH_SHADER_STAGE (stage)
        if (set == stage_set(stage)) return stages[stage].word;
    return set ? "both stages" : "its splice";
}

const char *explain_channel(const Compilation *compilation, const Input *input) {
    Arena *arena = compilation->arena;
    int bytes = WORD * packed_words(input->type);
    switch (input->kind) {
    case INPUT_VALUE:
        if (compilation->lowered->literal || input->shader->compute)
            return arena_format(arena, "%d bytes, a uniform", bytes);
        return arena_format(arena,
                            input->is_steady ? "%d bytes, sent when it changes"
                                             : "%d bytes, sent for each draw if it varies",
                            bytes);
    case INPUT_ATTRIBUTE: return arena_format(arena, "%d bytes for each vertex", bytes);
    case INPUT_ARRAY:
        return arena_format(arena, "the whole array, %d bytes an element, sent when it changes",
                            WORD * packed_words(input->value->type->element));
    case INPUT_TEXTURE: return "a texture";
    case INPUT_CHOICE: return "no bytes: it picks a specialized shader";
    default: return "code, joined when the shader is bound";
    }
}

static void note_move(Notes *notes, Move move) {
    const char *why =
        move.stage != STAGE_HOST ? "in the vertex stage: it is the same for every pixel of a draw"
        : move.is_steady ? "on the host, when its variables change: its matrices are the host's"
                         : "on the host, for each draw: its matrices are the host's";
    add_note(notes, move.span, "%s runs %s", quote(notes, move.span, ""), why);
}

void note_crossings(Notes *notes, const Shader *shader, Span at) {
    EACH (move, shader->moves)
        note_move(notes, move);
    EACH (input, shader->inputs)
        add_note(notes, at, "host to %s: %s, %s", describe_stages(input->stages),
                 describe_input(notes, input), explain_channel(notes->compilation, input));
    EACH (slot, shader->slots) {
        EACH (varying, slot->varyings)
            add_note(notes, at, "vertex to fragment: %s%s, %d bytes, %s",
                     varying->column
                         ? arena_format(notes->arena, "column %d of ", varying->column - 1)
                         : "",
                     describe_value(notes, varying->span, varying->name, varying->is_unnamed),
                     WORD * packed_words(varying->type), slot->is_flat ? "flat" : "interpolated");
    }
}
