// A model's materials and their textures. Formats describe surfaces in different ways, so each
// material gets the values of both Phong and metallic-roughness, one derived from the other.
//
// A missing texture or .mtl faults like any other asset. But models often arrive without some of
// their files and are still worth seeing, so a program may ask for a warning instead.
#include "assets/image.h"
#include "assets/model.h"
#include "core/context.h"

#include <assimp/GltfMaterial.h>
#include <assimp/cimport.h>
#include <assimp/material.h>
#include <stdio.h>

typedef struct LoadedMap {
    SscString name;
    SscPixelFormat format;
    SscTexture *texture; // NULL if it could not be loaded
    struct LoadedMap *next;
} LoadedMap;

typedef struct {
    Import import;
    LoadedMap *maps; // materials often share an image
    bool allows_missing;
    SscString missing; // what the first file that could not be loaded faults with
    SscSite site;
} Loader;

// The fault waits until assimp's scene has been freed.
static void note_missing(Loader *loader, const char *kind, const char *path, const char *reason) {
    char message[sizeof ssc_runtime()->fault];
    snprintf(message, sizeof message, "cannot load the %s \"%s\" of \"%s\": %s", kind, path,
             loader->import.model.path, reason);
    if (loader->allows_missing)
        fprintf(stderr, "%s: warning: %s\n", loader->site, message);
    else if (!loader->missing.length)
        loader->missing = ssc_string_from_c(message);
}

// A model names the images inside it as "*0", or by the file name that they once had.
static const struct aiTexture *inner_image(const struct aiScene *scene, const char *name) {
    for (unsigned i = 0; i < scene->mNumTextures; i++) {
        const char *own_name = scene->mTextures[i]->mFilename.data;
        if (name[0] == '*' ? strtoul(name + 1, NULL, 10) == i
                           : strcmp(ssc_file_name(own_name), ssc_file_name(name)) == 0)
            return scene->mTextures[i];
    }
    return NULL;
}

// One with no height is an image file, of `mWidth` bytes.
static SDL_Surface *decode_inner(const struct aiTexture *image) {
    int width = (int)image->mWidth, height = (int)image->mHeight;
    if (height > 0)
        return SDL_CreateRGBSurfaceWithFormatFrom(image->pcData, width, height, 32, 4 * width,
                                                  SDL_PIXELFORMAT_BGRA32);
    char name[sizeof image->achFormatHint + 1];
    snprintf(name, sizeof name, ".%s", image->achFormatHint);
    return ssc_decode_image(
        &(SscAsset){.path = name, .bytes = (const unsigned char *)image->pcData, .size = width});
}

static SscTexture *load_map(Loader *loader, const char *name, SscPixelFormat format) {
    const struct aiTexture *inner = inner_image(loader->import.scene, name);
    SscAsset file = inner ? (SscAsset){.path = name} : ssc_import_reference(&loader->import, name);
    SDL_Surface *image = inner ? decode_inner(inner) : file.bytes ? ssc_decode_image(&file) : NULL;
    ssc_ivec2 size;
    SscArray *pixels = ssc_take_pixels(image, SDL_PIXELFORMAT_RGBA32, &size);
    if (!pixels) {
        note_missing(loader, "texture", file.path, file.problem ? file.problem : SDL_GetError());
        return NULL;
    }
    SscTexture *texture = ssc_texture_new(size.x, size.y, format, pixels->items, loader->site);
    ssc_set_filter(texture, SSC_MIPMAP);
    return texture;
}

static SscTexture *shared_map(Loader *loader, const char *name, SscPixelFormat format) {
    for (const LoadedMap *map = loader->maps; map; map = map->next)
        if (map->format == format && strcmp(map->name.bytes, name) == 0) return map->texture;
    LoadedMap *map = ssc_allocate(sizeof *map);
    *map =
        (LoadedMap){ssc_string_from_c(name), format, load_map(loader, name, format), loader->maps};
    loader->maps = map;
    return map->texture;
}

static SscWrap wrap_of(const struct aiMaterial *material) {
    int mode = aiTextureMapMode_Wrap;
    aiGetMaterialIntegerArray(material, AI_MATKEY_MAPPINGMODE_U_DIFFUSE(0), &mode, NULL);
    if (mode == aiTextureMapMode_Clamp) return SSC_CLAMP;
    return mode == aiTextureMapMode_Mirror ? SSC_MIRROR : SSC_REPEAT;
}

static void read_maps(Loader *loader, const struct aiMaterial *from, SscModelMaterial *material) {
    for (int map = 0; map < SSC_MAP_COUNT; map++) {
        bool is_color = map == SSC_COLOR_MAP || map == SSC_EMISSIVE_MAP;
        struct aiString name;
        if (ssc_import_map_name(from, map, &name))
            material->maps[map] = shared_map(loader, name.data, is_color ? SSC_SRGB8 : SSC_RGBA8);
        if (material->maps[map]) ssc_set_wrap(material->maps[map], wrap_of(from));
    }
}

// Each AI_MATKEY_… stands for three arguments.
static float number_or(const struct aiMaterial *material, const char *key, unsigned type,
                       unsigned index, float fallback) {
    aiGetMaterialFloatArray(material, key, type, index, &fallback, NULL);
    return fallback;
}

static ssc_vec4 color_or(const struct aiMaterial *material, const char *key, unsigned type,
                         unsigned index, ssc_vec4 fallback) {
    struct aiColor4D color;
    if (aiGetMaterialColor(material, key, type, index, &color) != AI_SUCCESS) return fallback;
    return (ssc_vec4){color.r, color.g, color.b, color.a};
}

// A Blinn-Phong exponent n looks like the roughness (2 / (n + 2))^(1/4).
static void read_gloss(const struct aiMaterial *from, SscModelMaterial *material) {
    float shininess = number_or(from, AI_MATKEY_SHININESS, 0);
    material->shininess = shininess >= 1 ? shininess : 1;
    material->metallic = number_or(from, AI_MATKEY_METALLIC_FACTOR, 0);
    material->roughness =
        number_or(from, AI_MATKEY_ROUGHNESS_FACTOR, powf(2 / (material->shininess + 2), 0.25F));
}

// glTF says how to treat alpha. In other formats it is the opacity, where 0 is what some exporters
// write for "not set", and a texture's clear pixels are holes.
static void read_alpha(const struct aiMaterial *from, SscModelMaterial *material) {
    struct aiString mode;
    if (aiGetMaterialString(from, AI_MATKEY_GLTF_ALPHAMODE, &mode) == AI_SUCCESS) {
        material->transparent = strcmp(mode.data, "BLEND") == 0;
        if (strcmp(mode.data, "MASK") == 0)
            material->alpha_cutoff = number_or(from, AI_MATKEY_GLTF_ALPHACUTOFF, 0.5F);
        return;
    }
    float opacity = number_or(from, AI_MATKEY_OPACITY, 1);
    material->transparent = opacity > 0 && opacity < 1;
    material->color.w = material->transparent ? opacity : 1;
    if (material->maps[SSC_COLOR_MAP] && !material->transparent) material->alpha_cutoff = 0.5F;
}

// In the older formats a texture replaces the colour, which exporters leave grey or black.
static ssc_vec4 read_color(const struct aiMaterial *from, bool textured) {
    ssc_vec4 white = {1, 1, 1, 1};
    ssc_vec4 diffuse = textured ? white : color_or(from, AI_MATKEY_COLOR_DIFFUSE, white);
    return color_or(from, AI_MATKEY_BASE_COLOR, diffuse);
}

static SscModelMaterial read_material(Loader *loader, const struct aiMaterial *from) {
    SscModelMaterial material = {0};
    read_maps(loader, from, &material);
    material.color = read_color(from, material.maps[SSC_COLOR_MAP]);
    ssc_vec4 emissive = color_or(from, AI_MATKEY_COLOR_EMISSIVE, (ssc_vec4){0});
    material.emissive = (ssc_vec3){emissive.x, emissive.y, emissive.z};
    read_gloss(from, &material);
    read_alpha(from, &material);
    return material;
}

SscModel *ssc_load_model(SscString folder, SscString path, bool allows_missing, SscSite site) {
    Loader loader = {.import = ssc_import_model(folder, path, site),
                     .allows_missing = allows_missing,
                     .site = site};
    const SscAsset *missing = &loader.import.missing_materials;
    if (missing->path) note_missing(&loader, "materials", missing->path, missing->problem);
    const struct aiScene *scene = loader.import.scene;
    SscModel *model = ssc_model_geometry(scene);
    model->materials = ssc_allocate(scene->mNumMaterials * sizeof *model->materials);
    for (unsigned i = 0; i < scene->mNumMaterials; i++)
        model->materials[model->material_count++] = read_material(&loader, scene->mMaterials[i]);
    aiReleaseImport(scene);
    if (loader.missing.length) ssc_fail(loader.missing, site);
    return model;
}
