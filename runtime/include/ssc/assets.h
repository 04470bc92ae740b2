// Files that belong to a program, and the images and models that are read from them.
#pragma once

#include "ssc/gpu.h"

// `ssc build` links a table of these ahead of the runtime's own, which is empty. The first holds
// only the count of the others, as its size, and they are sorted by path.
//
// A folder's own path ends in a slash, and its bytes are the names of its files, each ended by a
// zero. A file that was converted for a shipped program has "/packed" after its path.
typedef struct SscEmbeddedFile {
    const char *path; // as ssc_asset_path gives it
    const unsigned char *bytes;
    size_t size;
} SscEmbeddedFile;

// Defines `name` as a file's bytes and a zero. `source` is what the assembler's .incbin takes.
#if defined(__wasm__)
#define SSC_EMBED_IN(name, lines)                                                                  \
    ".section ssc_files,\"\",@\n" lines ".size " name ", . - " name "\n.text"
#elif defined(_WIN32)
#define SSC_EMBED_IN(name, lines) ".section .rdata,\"dr\"\n" lines ".text"
#else
#define SSC_EMBED_IN(name, lines) ".pushsection .rodata\n" lines ".popsection"
#endif
#define SSC_EMBED(name, source)                                                                    \
    __asm__(SSC_EMBED_IN(#name, ".balign 16\n" #name ": .incbin " source "\n.byte 0\n"));          \
    extern const unsigned char name[]

extern const SscEmbeddedFile ssc_embedded_files[];

// Gives the pixels as 0xRRGGBBAA, the bottom row first.
SscArray *ssc_load_image(SscString folder, SscString path, ssc_ivec2 *size, SscSite site);

// A texture that decodes such pixels to linear light.
SscTexture *ssc_srgb_texture(const SscArray *pixels, int32_t width, int32_t height, SscSite site);

SscString ssc_load_text(SscString folder, SscString path, SscSite site);

// The names of the files in a folder and its subfolders, in no order, but for the stray ones.
SscArray *ssc_list_assets(SscString folder, SscString path, SscSite site);
bool ssc_is_stray_name(SscString name);

// Gives 11 Float32 for each vertex of one of Braid's `.vtx.raw` files.
SscArray *ssc_load_raw(SscString folder, SscString path, SscSite site);

// A model file's contents, which library/graphics/model.ssc turns into its records.

typedef struct {
    SscArray *positions, *normals, *texcoords, *colors, *indices; // empty where the file has none
    int32_t corners;                                              // of each primitive: 1, 2 or 3
    int32_t material;
} SscModelMesh;

typedef struct {
    SscString name;
    ssc_mat4 transform;
    int32_t mesh;
} SscModelPart;

enum { SSC_COLOR_MAP, SSC_NORMAL_MAP, SSC_METAL_ROUGH_MAP, SSC_EMISSIVE_MAP, SSC_MAP_COUNT };

typedef struct {
    ssc_vec4 color;
    ssc_vec3 emissive;
    float metallic, roughness, shininess, alpha_cutoff;
    bool transparent;
    struct SscModelMap *maps[SSC_MAP_COUNT]; // NULL where there is none
} SscModelMaterial;

typedef struct {
    SscModelMesh *meshes;
    SscModelPart *parts;
    SscModelMaterial *materials;
    int32_t mesh_count, part_count, material_count;
} SscModel;

// The first reads no materials, and so needs no GPU.
SscModel *ssc_load_geometry(SscString folder, SscString path, SscSite site);
SscModel *ssc_load_model(SscString folder, SscString path, bool allows_missing, SscSite site);

static inline SscModelMaterial *ssc_mesh_material(const SscModel *model, int32_t mesh) {
    return &model->materials[model->meshes[mesh].material];
}

SscTexture *ssc_material_map(const SscModelMaterial *material, int32_t map, SscTexture *missing);
