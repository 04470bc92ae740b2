// The editor's open documents, and compilations that see them in place of the files on disk.
//
// Nothing of a compilation is kept between messages. Compiling is fast enough to do for each
// request, so no answer can be stale.
#pragma once

#include <jansson.h>

#include "compile.h"
#include "syntax/tree.h"

typedef struct {
    const char *library_folder;
    json_t *documents; // by path: {"uri", "text", "version", and "reads", a set of paths}
    json_t *folders;   // the URIs of the editor's projects
} Workspace;

// One source of a compilation.
typedef struct {
    const Source *source;
    const char *path, *uri;
    bool has_mark; // the editor's text starts with a byte order mark, which the source lacks
    Tree *tree;    // see `file_tree`
} File;

typedef struct {
    Arena *arena;
    Compilation *compilation;
    LIST(File *) files;
    File *file; // the one that was asked about, or NULL if it cannot be read
} Analysis;

// The one path by which a document is known, with links followed. A URI that names no file, such
// as "untitled:1", is its own path.
const char *path_of_uri(Arena *arena, const char *uri);

// An open document's text, or else the file's.
FileContents workspace_read(void *workspace, Arena *arena, const char *path);
// Every .ssc file under the editor's folders and beside `near`, and every open document.
StringList workspace_programs(const Workspace *workspace, Arena *arena, const char *near);

Analysis *analyze_file(Workspace *workspace, Arena *arena, const char *path, bool with_index);
File *file_of(const Analysis *analysis, const Source *source);
File *find_file(const Analysis *analysis, const char *path);

const Tree *file_tree(const Analysis *analysis, File *file);
