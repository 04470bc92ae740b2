// A model's materials and their textures. Formats describe surfaces in different ways, so each
// material gets the values of both Phong and metallic-roughness, one derived from the other.
#include "core/context.h"
#include "model/model.h"

#include <assimp/GltfMaterial.h>
#include <assimp/cimport.h>
#include <assimp/material.h>
#include <stdio.h>

typedef struct LoadedMap {
    SscString name;
    SscMapUse use;
    SscModelMap *map; // NULL if it could not be loaded
    struct LoadedMap *next;
} LoadedMap;

typedef struct {
    Import import;
    SscModelContents *contents;
    LoadedMap *maps; // materials often share an image
    SscMapTaker *take;
    SscSite site;
} Loader;

static void note_missing(Loader *loader, const char *kind, const char *path, const char *reason) {
    char text[sizeof ssc_runtime()->fault];
    snprintf(text, sizeof text, SSC_CANNOT_LOAD_PART, kind, path, loader->import.model.path,
             reason);
    SscString message = ssc_string_from_c(text);
    SSC_PUSH(SscString, loader->contents->missing, message, loader->site);
}

static SscTexels texels_of_bgra(const struct aiTexture *image) {
    ssc_ivec2 size = {(int32_t)image->mWidth, (int32_t)image->mHeight};
    SscTexels texels = ssc_texels_of_rows(image->pcData, size, 4 * (ptrdiff_t)size.x);
    struct aiTexel *pixels = texels.pixels->items;
    for (ptrdiff_t i = 0; i < texels.pixels->count; i++)
        pixels[i] = (struct aiTexel){pixels[i].r, pixels[i].g, pixels[i].b, pixels[i].a};
    return texels;
}

// One with no height is an image file, of `mWidth` bytes.
static SscTexels decode_inner(const struct aiTexture *image, SscAsset *file) {
    if (image->mHeight > 0) return texels_of_bgra(image);
    char name[sizeof image->achFormatHint + 1];
    snprintf(name, sizeof name, ".%s", image->achFormatHint);
    *file = (SscAsset){.bytes = (const unsigned char *)image->pcData, .size = image->mWidth};
    return ssc_decode_image(&(SscAsset){.path = name, .bytes = file->bytes, .size = file->size});
}

static SscModelMap *load_map(Loader *loader, const char *name, SscMapUse use) {
    const struct aiTexture *inner = ssc_import_inner_image(loader->import.scene, name);
    SscAsset file = inner ? (SscAsset){0} : ssc_import_reference(&loader->import, name);
    SscTexels image = inner        ? decode_inner(inner, &file)
                      : file.bytes ? ssc_decode_image(&file)
                                   : (SscTexels){.problem = file.problem};
    if (!image.pixels) {
        note_missing(loader, "texture", inner ? name : file.path, image.problem);
        return NULL;
    }
    SscModelMap *map = ssc_allocate(sizeof *map);
    *map = (SscModelMap){use, .next = loader->contents->maps};
    loader->take(map, file, image, loader->site);
    return loader->contents->maps = map;
}

static SscModelMap *shared_map(Loader *loader, const char *name, SscMapUse use) {
    for (const LoadedMap *each = loader->maps; each; each = each->next)
        if (ssc_same_bits(&each->use, &use, sizeof use) && strcmp(each->name.bytes, name) == 0)
            return each->map;
    LoadedMap *new = ssc_allocate(sizeof *new);
    *new = (LoadedMap){ssc_string_from_c(name), use, load_map(loader, name, use), loader->maps};
    loader->maps = new;
    return new->map;
}

// Each AI_MATKEY_… stands for three arguments.
static int choice_or(const struct aiMaterial *material, const char *key, unsigned type,
                     unsigned index, int fallback) {
    aiGetMaterialIntegerArray(material, key, type, index, &fallback, NULL);
    return fallback;
}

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

static SscWrap wrap_of(int mode) {
    if (mode == aiTextureMapMode_Clamp || mode == aiTextureMapMode_Decal) return SSC_CLAMP;
    return mode == aiTextureMapMode_Mirror ? SSC_MIRROR : SSC_REPEAT;
}

static SscMapUse use_of(const struct aiMaterial *from, int map) {
    enum { GLTF_NEAREST = 9728 };
    enum aiTextureType type = ssc_import_map_type(from, map);
    int filter = choice_or(from, AI_MATKEY_GLTF_MAPPINGFILTER_MAG(type, 0), 0);
    return (SscMapUse){
        map == SSC_COLOR_MAP || map == SSC_EMISSIVE_MAP ? SSC_SRGB8 : SSC_RGBA8,
        filter == GLTF_NEAREST ? SSC_NEAREST : SSC_MIPMAP,
        wrap_of(choice_or(from, AI_MATKEY_MAPPINGMODE_U(type, 0), aiTextureMapMode_Wrap)),
        wrap_of(choice_or(from, AI_MATKEY_MAPPINGMODE_V(type, 0), aiTextureMapMode_Wrap))};
}

static void read_maps(Loader *loader, const struct aiMaterial *from, SscModelMaterial *material) {
    struct aiString name;
    for (int map = 0; map < SSC_MAP_COUNT; map++)
        if (ssc_import_map_name(from, map, &name))
            material->maps[map] = shared_map(loader, name.data, use_of(from, map));
}

// A Blinn-Phong exponent n looks like the roughness (2 / (n + 2))^(1/4).
static void read_gloss(const struct aiMaterial *from, SscModelMaterial *material) {
    float shininess = number_or(from, AI_MATKEY_SHININESS, 0);
    material->shininess = shininess >= 1 ? shininess : 1;
    material->metallic = number_or(from, AI_MATKEY_METALLIC_FACTOR, 0);
    material->roughness =
        number_or(from, AI_MATKEY_ROUGHNESS_FACTOR, powf(2 / (material->shininess + 2), 0.25F));
}

// For glTF's older kind of material, assimp also gives the newer kind's defaults: a white metal.
static void read_specular_glossiness(const struct aiMaterial *from, SscModelMaterial *material) {
    float glossiness = number_or(from, AI_MATKEY_GLOSSINESS_FACTOR, -1);
    if (glossiness < 0 || !ssc_is_gltf(from) || material->maps[SSC_METAL_ROUGH_MAP]) return;
    material->color = color_or(from, AI_MATKEY_COLOR_DIFFUSE, material->color);
    material->metallic = 0;
    material->roughness = 1 - glossiness;
}

// glTF says how to treat alpha. In other formats it is the opacity, where 0 is what some exporters
// write for "not set", and a texture's clear pixels are holes.
static void read_alpha(const struct aiMaterial *from, SscModelMaterial *material) {
    struct aiString mode;
    if (aiGetMaterialString(from, AI_MATKEY_GLTF_ALPHAMODE, &mode) == AI_SUCCESS) {
        material->transparent = strcmp(mode.data, "BLEND") == 0;
        if (strcmp(mode.data, "MASK") == 0)
            material->alpha_cutoff = number_or(from, AI_MATKEY_GLTF_ALPHACUTOFF, 0.5F);
        if (!material->transparent && material->alpha_cutoff == 0) material->color.w = 1;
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

static ssc_vec3 read_emissive(const struct aiMaterial *from, bool textured) {
    ssc_vec4 light = color_or(from, AI_MATKEY_COLOR_EMISSIVE, (ssc_vec4){0});
    bool replaced = textured && !ssc_is_gltf(from) && light.x + light.y + light.z == 0;
    return replaced ? (ssc_vec3){1, 1, 1} : (ssc_vec3){light.x, light.y, light.z};
}

static SscModelMaterial read_material(Loader *loader, const struct aiMaterial *from) {
    SscModelMaterial material = {0};
    read_maps(loader, from, &material);
    material.color = read_color(from, material.maps[SSC_COLOR_MAP]);
    material.emissive = read_emissive(from, material.maps[SSC_EMISSIVE_MAP]);
    read_gloss(from, &material);
    read_specular_glossiness(from, &material);
    read_alpha(from, &material);
    return material;
}

SscModelContents *ssc_import_model(SscAsset file, SscMapTaker *take, SscSite site) {
    Loader loader = {.import = ssc_import(file), .take = take, .site = site};
    loader.contents = ssc_model_geometry(&loader.import);
    const struct aiScene *scene = loader.import.scene;
    if (!scene) return loader.contents;
    const SscAsset *missing = &loader.import.missing_materials;
    if (missing->path) note_missing(&loader, "materials", missing->path, missing->problem);
    SscModel *model = &loader.contents->model;
    model->materials = ssc_allocate(scene->mNumMaterials * sizeof *model->materials);
    for (unsigned i = 0; i < scene->mNumMaterials; i++)
        model->materials[model->material_count++] = read_material(&loader, scene->mMaterials[i]);
    aiReleaseImport(scene);
    return loader.contents;
}
