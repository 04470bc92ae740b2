// Lists a folder of assets: from the listing that `ssc build` embedded, or else from the disk.
#include "assets/asset.h"
#include "assets/walk.h"
#include "core/text.h"
#include "core/types.h"
#include "ssc/access.h"

#include <string.h>

static void add_name(void *names, const char *name, bool is_folder) {
    if (!is_folder) SSC_PUSH(SscString, (SscArray *)names, ssc_string_from_c(name), NULL);
}

SscArray *ssc_list_assets(SscString folder, SscString path, SscSite site) {
    SscArray *names = ssc_array_new(&ssc_type_String, 0, site);
    const char *whole = ssc_whole_asset_path("folder", folder, path, site);
    const SscEmbeddedFile *listing =
        folder.length ? ssc_embedded_file(ssc_asset_path(whole, "")) : NULL;
    if (listing) {
        const char *text = (const char *)listing->bytes;
        for (const char *name = text; name < text + listing->size; name += strlen(name) + 1)
            add_name(names, name, false);
        return names;
    }
    SscWalk walk = {.visit = add_name, .state = names};
    if (!ssc_walk_folder(&walk, whole))
        ssc_fault(site, "cannot list \"%s\": %s", walk.path, walk.problem);
    return names;
}

bool ssc_is_stray_name(SscString name) {
    return ssc_is_stray_file(ssc_string_to_c(name));
}
