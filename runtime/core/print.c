// Values are written much as source code would make them, but for arrays, [1, 2], and maps,
// {"a": 1}. An array or map that is inside itself is written there as `...`.
#include "core/print.h"

#include "core/seen.h"
#include "core/types.h"
#include "os/file.h"
#include "ssc.h"

#include <errno.h>
#include <stdio.h>

typedef struct {
    SscBuffer *buffer;
    SscNumberStyle style;
    SscSeen open; // the arrays being written have a note
} Printer;

static void write_inner(Printer *printer, const SscType *type, const char *value);

static void put(Printer *printer, const char *text) {
    ssc_buffer_add_c(printer->buffer, text);
}

static void write_quoted(Printer *printer, SscString text) {
    static const char *const escapes[] = {
        ['\n'] = "\\n", ['\t'] = "\\t", ['\r'] = "\\r", ['"'] = "\\\"", ['\\'] = "\\\\"};
    put(printer, "\"");
    for (ptrdiff_t i = 0; i < text.length; i++) {
        unsigned char byte = (unsigned char)text.bytes[i];
        char code[sizeof "\\u{ff}"];
        if (byte <= '\\' && escapes[byte]) {
            put(printer, escapes[byte]);
        } else if (byte < ' ' || byte == 0x7f) {
            snprintf(code, sizeof code, "\\u{%x}", byte);
            put(printer, code);
        } else {
            ssc_buffer_add(printer->buffer, text.bytes + i, 1);
        }
    }
    put(printer, "\"");
}

static void write_parts(Printer *printer, const SscType *type, const char *value, int from,
                        int count) {
    put(printer, "(");
    for (int i = from; i < from + count; i++) {
        SscField part = ssc_part(type, i);
        if (i > from) put(printer, ", ");
        if (type->kind == SSC_KIND_RECORD) put(printer, part.name), put(printer, ": ");
        write_inner(printer, part.type, value + part.offset);
    }
    put(printer, ")");
}

static void write_variant(Printer *printer, const SscType *type, const char *value) {
    SscVariant variant = type->variants[*(const int32_t *)value];
    put(printer, variant.name);
    if (variant.field_count)
        write_parts(printer, type, value, variant.first_field, variant.field_count);
}

// Writes an array's elements, or with `keys` a map's entries.
static void write_collection(Printer *printer, const SscArray *keys, const SscArray *values) {
    ssc_check_stack(printer->buffer->site);
    bool may_recur = values->element->has_pointers || keys;
    if (may_recur && *ssc_seen(&printer->open, values, NULL)) {
        put(printer, "...");
        return;
    }
    if (may_recur) *ssc_seen(&printer->open, values, NULL) = printer;
    put(printer, keys ? "{" : "[");
    for (int32_t i = 0; i < values->count; i++) {
        if (i > 0) put(printer, ", ");
        if (keys) {
            write_inner(printer, keys->element,
                        ssc_element(keys, ssc_index(keys, i, printer->buffer->site)));
            put(printer, ": ");
        }
        write_inner(printer, values->element, ssc_element(values, i));
    }
    put(printer, keys ? "}" : "]");
    if (may_recur) *ssc_seen(&printer->open, values, NULL) = NULL;
}

static void write_constructor(Printer *printer, const SscType *type, const char *value) {
    if (type->kind == SSC_KIND_RECORD) {
        ssc_buffer_add(printer->buffer, type->name, strcspn(type->name, "{"));
    } else if (type->kind != SSC_KIND_TUPLE) {
        bool is_int = type->element->kind == SSC_KIND_INT;
        put(printer, type->kind == SSC_KIND_MATRIX ? "mat" : is_int ? "int" : "vec");
        ssc_buffer_add_character(printer->buffer, '0' + type->count);
    }
    write_parts(printer, type, value, 0, type->count);
}

static void write_inner(Printer *printer, const SscType *type, const char *value) {
    switch (type->kind) {
    case SSC_KIND_VOID: put(printer, "()"); break;
    case SSC_KIND_BOOL: put(printer, *(const bool *)value ? "true" : "false"); break;
    case SSC_KIND_STRING: write_quoted(printer, *(const SscString *)value); break;
    case SSC_KIND_ENUM: write_variant(printer, type, value); break;
    case SSC_KIND_ARRAY: write_collection(printer, NULL, *(SscArray *const *)value); break;
    case SSC_KIND_MAP:
        write_collection(printer, ssc_map_field(type, value, SSC_MAP_KEYS),
                         ssc_map_field(type, value, SSC_MAP_VALUES));
        break;
    case SSC_KIND_FUNCTION: put(printer, "(fun)"); break;
    case SSC_KIND_CODE: put(printer, "(code)"); break;
    case SSC_KIND_HANDLE: put(printer, "("), put(printer, type->name), put(printer, ")"); break;
    default:
        if (ssc_has_parts(type))
            write_constructor(printer, type, value);
        else
            ssc_write_number(printer->buffer, type, value, printer->style);
    }
}

void ssc_write_value(SscBuffer *buffer, const SscType *type, const void *value,
                     SscNumberStyle style) {
    const SscString *text = value;
    if (type->kind == SSC_KIND_STRING)
        ssc_buffer_add(buffer, text->bytes, (size_t)text->length);
    else if (type->kind == SSC_KIND_INT)
        ssc_write_number(buffer, type, value, style);
    else
        write_inner(&(Printer){.buffer = buffer, .style = style}, type, value);
}

static inline void write_arguments(SscBuffer *buffer, const SscType *tuple, const char *values,
                                   const char *separator) {
    for (int i = 0; i < ssc_argument_count(tuple); i++) {
        SscField part = tuple->fields[i];
        if (i > 0 && *separator) ssc_buffer_add_c(buffer, separator);
        ssc_write_value(buffer, part.type, values + part.offset, SSC_PLAIN_NUMBERS);
    }
}

static _Noreturn void fault_output(SscSite site) {
    ssc_fault(site, "cannot write to standard output: %s", strerror(errno));
}

void ssc_flush_output(void) {
    if (fflush(stdout) != 0) fault_output(NULL);
}

void ssc_print(const SscType *type, const void *values, SscSite site) {
    SscBuffer buffer;
    ssc_buffer_start(&buffer, site);
    write_arguments(&buffer, type, values, " ");
    ssc_buffer_add_c(&buffer, "\n");
    if (fwrite(buffer.bytes, 1, buffer.length, stdout) != buffer.length) fault_output(site);
    ssc_os_end_line(stdout);
}

SscString ssc_str(const SscType *type, const void *values, SscSite site) {
    SscBuffer buffer;
    ssc_buffer_start(&buffer, site);
    write_arguments(&buffer, type, values, "");
    return ssc_buffer_finish(&buffer);
}

SscString ssc_describe(const SscType *type, const void *value, SscSite site) {
    SscBuffer buffer;
    ssc_buffer_start(&buffer, site);
    write_inner(&(Printer){.buffer = &buffer, .style = SSC_PLAIN_NUMBERS}, type, value);
    return ssc_buffer_finish(&buffer);
}
