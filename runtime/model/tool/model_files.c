// ssc-model-files PATH prints the other files that loading a model reads, so that `ssc build` can
// embed them: for each its path, and then why it cannot be read, if so. Each text ends with a zero
// byte. It is a program of its own to keep assimp out of ssc. With --extensions, it prints
// those that models may have, as in "*.obj;*.ply;".
#include "core/context.h"
#include "core/heap.h"
#include "core/text.h"
#include "model/import.h"

#include <assimp/cimport.h>
#include <stdio.h>
#include <string.h>

static int fail(const char *path, const char *reason) {
    fprintf(stderr, "cannot load the model \"%s\": %s\n", path, reason);
    return 1;
}

static void list_if_missing(const Import *import, const char *kind, SscAsset file) {
    if (file.path && !file.bytes)
        printf("%s%c" SSC_CANNOT_LOAD_PART "%c", file.path, '\0', kind, file.path,
               import->model.path, file.problem, '\0');
}

static void seek_textures(Import *import) {
    for (unsigned i = 0; i < import->scene->mNumMaterials; i++)
        for (int map = 0; map < SSC_MAP_COUNT; map++) {
            struct aiString name;
            if (ssc_import_map_name(import->scene->mMaterials[i], map, &name) &&
                !ssc_import_inner_image(import->scene, name.data))
                list_if_missing(import, "texture", ssc_import_reference(import, name.data));
        }
}

static int list_files(const char *path) {
    SscAsset model = ssc_asset_find(path, false);
    if (!model.bytes) return fail(path, model.problem);
    Import import = ssc_import(model);
    if (!import.scene) return fail(path, import.problem);
    list_if_missing(&import, "materials", import.missing_materials);
    seek_textures(&import);
    aiReleaseImport(import.scene);
    for (const ImportedFile *file = import.files; file; file = file->next)
        if (file->asset.bytes) printf("%s%c%c", file->asset.path, '\0', '\0');
    return fflush(stdout) == 0 ? 0 : 1;
}

static int list_extensions(void) {
    struct aiString list = {0}; // assimp appends to it
    aiGetExtensionList(&list);
    return printf("%s;", list.data) < 0 || fflush(stdout) != 0;
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: ssc-model-files PATH | --extensions\n", stderr);
        return 2;
    }
    if (strcmp(argv[1], "--extensions") == 0) return list_extensions();
    // assimp has a format of its own called .raw, which is not Braid's.
    const char *extension = ssc_file_extension(argv[1]);
    if (!extension[0] || !aiIsExtensionSupported(extension) || ssc_same_word(extension, "raw"))
        return 0;
    ssc_heap_start();
    ssc_runtime_open(&(SscProgram){.name = "ssc-model-files"}, NULL);
    return list_files(argv[1]);
}
