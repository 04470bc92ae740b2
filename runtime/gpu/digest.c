#include "gpu/digest.h"

#include "gpu/array.h"
#include "ssc/gpu.h"

SscArray *ssc_array_digest(SscArray *source, const SscType *element, SscClosure fill) {
    SscDigest *digest = &ssc_array_copy(source)->digest;
    if (!digest->array) {
        digest->array = ssc_array_new(element, 0, NULL);
        ssc_array_copy(digest->array)->source = source;
    }
    digest->fill = fill; // the newest, or live reload could never unload the code of the first
    return digest->array;
}

void ssc_digest_follow_source(SscArray *array) {
    SscArray *source = array->gpu->source;
    SscDigest *digest = &source->gpu->digest;
    uint64_t version = digest->source_version;
    ssc_array_changes(source, &version);
    if (version == digest->source_version) return;
    ((void (*)(void *, SscArray *, SscArray *))digest->fill.code)(digest->fill.captures, source,
                                                                  array);
    digest->source_version = version;
}
