#include "lsp/protocol.h"

#include "base/utf8.h"

int offset_of_position(const File *file, const json_t *position) {
    const Source *source = file->source;
    json_int_t line = json_integer_value(json_object_get(position, "line"));
    json_int_t units = json_integer_value(json_object_get(position, "character"));
    if (line < 0) return 0;
    if (line >= source->line_starts.count) return source->length;

    int offset = source->line_starts.items[line];
    int end = source_line_end(source, (int)line + 1);
    for (json_int_t passed = line == 0 && file->has_mark; passed < units && offset < end;) {
        Character character = utf8_decode(source->text + offset);
        passed += character.code > 0xffff ? 2 : 1;
        offset += character.length;
    }
    return offset;
}

static json_t *json_position(const File *file, int offset) {
    int line = source_line(file->source, offset) - 1;
    int units =
        source_count(file->source, file->source->line_starts.items[line], offset).utf16_units;
    return json_pack("{si si}", "line", line, "character", units + (line == 0 && file->has_mark));
}

json_t *json_range(const File *file, Span span) {
    return json_pack("{so so}", "start", json_position(file, span.start), "end",
                     json_position(file, span.end));
}

json_t *json_location(const File *file, Span span) {
    return json_pack("{ss so}", "uri", file->uri, "range", json_range(file, span));
}

json_t *json_text(Arena *arena, const char *text) {
    json_t *string = json_string(text);
    if (string) return string;
    Text valid = {.arena = arena};
    for (Character character; *text; text += character.length) {
        character = utf8_decode(text);
        text_append_bytes(&valid, character.is_valid ? text : "?", (size_t)character.length);
    }
    return json_string(text_string(&valid));
}

json_t *json_markdown(Arena *arena, const char *text) {
    return json_pack("{ss so}", "kind", "markdown", "value", json_text(arena, text));
}
