// What a model file holds, whether assimp has just read it or `ssc build` did and packed it.
#pragma once

#include "image/texels.h"

// Takes "texture" or "materials", the file's path, the model's, and the reason.
#define SSC_CANNOT_LOAD_PART "cannot load the %s \"%s\" of \"%s\": %s"

// How a material uses an image.
typedef struct {
    SscPixelFormat format;
    SscFilter filter;
    SscWrap across, up;
} SscMapUse;

typedef struct SscModelMap {
    SscMapUse use;
    SscString path;  // when packed: of the image's file, or else empty
    SscString inner; // and then the file itself
    SscTexture *texture;
    struct SscModelMap *next;
} SscModelMap;

typedef struct {
    SscModel model;
    SscModelMap *maps;
    SscArray *missing; // of String: a message for each texture or .mtl that cannot be loaded
    SscString problem; // why there is no model, if there is none
} SscModelContents;

// Is given each image as it is decoded, so that only one need be in memory. The path of `file` is
// NULL if it is inside the model, and its bytes are if it is held there as pixels.
typedef void SscMapTaker(SscModelMap *map, SscAsset file, SscTexels texels, SscSite site);

// Through assimp. In a program that is shipped without it, they give a problem.
SscModelContents *ssc_import_geometry(SscAsset file);
SscModelContents *ssc_import_model(SscAsset file, SscMapTaker *take, SscSite site);

SscBytes ssc_pack_model(SscModelContents *contents);
SscModelContents *ssc_unpack_model(SscAsset file);

static inline SscModelContents *ssc_new_model_contents(const char *problem) {
    SscModelContents *contents = ssc_allocate(sizeof *contents);
    contents->missing = ssc_array_new(&ssc_type_String, 0, NULL);
    contents->problem = ssc_string_from_c(problem);
    return contents;
}
