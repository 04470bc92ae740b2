// Stands in for assimp in a program that is shipped without it.
#include "model/contents.h"

SscModelContents *ssc_import_geometry(SscAsset file) {
    (void)file;
    return ssc_new_model_contents("this build reads only the models that it holds; name the file "
                                  "or its folder in a string literal");
}

SscModelContents *ssc_import_model(SscAsset file, SscMapTaker *take, SscSite site) {
    (void)take, (void)site;
    return ssc_import_geometry(file);
}
