// Text that belongs to the program, such as a level or a table.
#include "assets/asset.h"
#include "core/bytes.h"

SscString ssc_load_text(SscString folder, SscString path, SscSite site) {
    SscAsset asset = ssc_asset_read("text", folder, path, site);
    SscString text;
    const char *problem =
        ssc_as_text((SscBytes){(const char *)asset.bytes, asset.size}, &text, site);
    if (problem) ssc_asset_fault("text", &asset, problem, site);
    return text;
}
