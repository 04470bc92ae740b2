// Apart from load_model.c, so that a program that wants only meshes links no decoder of images.
#include "model/contents.h"

SscModel *ssc_load_geometry(SscString folder, SscString path, SscSite site) {
    SscAsset file = ssc_asset_open("model", folder, path, site);
    SscModelContents *contents =
        file.is_packed ? ssc_unpack_model(file) : ssc_import_geometry(file);
    if (contents->problem.length) ssc_asset_fault("model", &file, contents->problem.bytes, site);
    return &contents->model;
}
