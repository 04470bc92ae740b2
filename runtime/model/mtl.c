#include "model/mtl.h"
#include "core/text.h"
#include "ssc.h"

#include <string.h>

static enum aiTextureType map_of(const char *keyword) {
    static const struct {
        const char *keyword;
        enum aiTextureType map;
    } maps[] = {{"map_Kd", aiTextureType_DIFFUSE},
                {"norm", aiTextureType_NORMALS},
                {"map_Kn", aiTextureType_NORMALS},
                {"map_Ke", aiTextureType_EMISSIVE}};
    for (size_t i = 0; i < sizeof maps / sizeof *maps; i++)
        if (ssc_same_word(keyword, maps[i].keyword)) return maps[i].map;
    return aiTextureType_NONE;
}

static bool read_option(const SscArray *line, const char *option, ssc_vec2 *value) {
    const SscString *words = line->items;
    for (ptrdiff_t i = 1; i + 2 < line->count; i++) {
        double u, v;
        if (!ssc_same_word(words[i].bytes, option)) continue;
        if (!ssc_parse_float(words[i + 1], &u) || !ssc_parse_float(words[i + 2], &v)) break;
        *value = (ssc_vec2){(float)u, (float)v};
        return true;
    }
    return false;
}

static void read_transforms(SscAsset file, MtlTransform **list) {
    SscString text = ssc_string_new((const char *)file.bytes, (ptrdiff_t)file.size);
    const SscArray *lines = ssc_string_split(text, (SscString){"\n", 1});
    const char *material = "";
    for (ptrdiff_t i = 0; i < lines->count; i++) {
        SscString line = ssc_string_trim(SSC_ITEMS(SscString, lines)[i]);
        const SscArray *words = ssc_string_words(line);
        if (words->count < 2) continue;
        SscString keyword = SSC_ITEMS(SscString, words)[0];
        if (strcmp(keyword.bytes, "newmtl") == 0)
            material = line.bytes + keyword.length + strspn(line.bytes + keyword.length, " \t");
        MtlTransform found = {material, map_of(keyword.bytes), .scale = {1, 1}, .next = *list};
        bool has_offset = read_option(words, "-o", &found.offset);
        if (read_option(words, "-s", &found.scale) || has_offset)
            *list = memcpy(ssc_allocate(sizeof found), &found, sizeof found);
    }
}

const MtlTransform *ssc_mtl_transforms(const Import *import) {
    MtlTransform *list = NULL;
    for (const ImportedFile *file = import->files; file; file = file->next)
        if (file->asset.bytes && ssc_has_extension(file->asset, "mtl"))
            read_transforms(ssc_asset_as_utf8(file->asset), &list);
    return list;
}
