// A missing texture or .mtl faults like any other asset. But models often arrive without some of
// their files and are still worth seeing, so a program may ask for a warning instead.
#include "model/contents.h"
#include "os/file.h"
#include "ssc.h"

#include <stdio.h>

static void make_texture(SscModelMap *map, SscAsset file, SscTexels texels, SscSite site) {
    (void)file;
    map->texture =
        ssc_texture_new(texels.size.x, texels.size.y, map->use.format, texels.pixels->items, site);
    ssc_set_filter(map->texture, map->use.filter);
    ssc_set_wraps(map->texture, map->use.across, map->use.up);
}

static SscModelContents *unpack(SscAsset model, SscSite site) {
    SscModelContents *contents = ssc_unpack_model(model);
    for (SscModelMap *map = contents->maps; map; map = map->next) {
        SscAsset file = {model.path, .bytes = (const unsigned char *)map->inner.bytes,
                         .size = (size_t)map->inner.length};
        if (map->path.length) file = ssc_asset_find_media(map->path.bytes, true);
        SscTexels texels = ssc_decode_image(&file);
        if (!texels.pixels)
            ssc_fault(site, SSC_CANNOT_LOAD_PART, "texture", file.path, model.path, texels.problem);
        make_texture(map, file, texels, site);
    }
    return contents;
}

SscModel *ssc_load_model(SscString folder, SscString path, bool allows_missing, SscSite site) {
    SscAsset file = ssc_asset_open("model", folder, path, site);
    SscModelContents *contents =
        file.is_packed ? unpack(file, site) : ssc_import_model(file, make_texture, site);
    if (contents->problem.length) ssc_asset_fault("model", &file, contents->problem.bytes, site);
    for (ptrdiff_t i = 0; i < contents->missing->count; i++) {
        SscString message = SSC_ITEMS(SscString, contents->missing)[i];
        if (!allows_missing) ssc_fail(message, site);
        fprintf(stderr, "%s: warning: %s\n", site, message.bytes);
        ssc_os_end_line(stderr);
    }
    return &contents->model;
}

SscTexture *ssc_material_map(const SscModelMaterial *material, int32_t map, SscTexture *missing) {
    return material->maps[map] ? material->maps[map]->texture : missing;
}
