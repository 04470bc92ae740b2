// `ssc emit --lib`: the functions through which another program runs this one.
#pragma once

#include "emit/c.h"

typedef struct {
    Writer *writer;
    const char *stem;
    const char *error_name;
    Table names;
    const char **type_names; // by id
    Text types, functions;   // of the header
} Library;

// c_header.c
const char *public_name(Library *library, const char *name, Span span);
const char *public_type(Library *library, const Type *type);
bool is_plain_for_c(const Type *type);
const char *header_text(const Library *library);

// c_export.c
bool check_exported_type(Library *library, const Type *type, bool is_inout, Span span);
void write_export(Library *library, const Function *source);
