// Lets the library keep what it works out from an array, and find which elements have changed.
#include "gpu/array.h"
#include "ssc/access.h"
#include "ssc/gpu.h"

typedef struct SscNotes {
    int32_t topic;
    SscArray *items;
    struct SscNotes *next;
} SscNotes;

SscArray *ssc_array_notes(SscArray *array, int32_t topic, const SscType *element) {
    if (!array->gpu) ssc_array_revision(array);
    for (SscNotes *notes = array->gpu->notes; notes; notes = notes->next)
        if (notes->topic == topic) return notes->items;
    SscNotes *added = ssc_allocate(sizeof *added);
    *added = (SscNotes){topic, ssc_array_new(element, 0, NULL), array->gpu->notes};
    array->gpu->notes = added;
    return added->items;
}

int32_t ssc_array_list_writes(SscArray *array, int32_t revision, SscArray *indices, SscSite site) {
    int32_t now = ssc_array_revision(array);
    // A revision is the low bits of a version.
    uint64_t since = revision < 0 ? 0 : array->gpu->version - ((now - revision) & INT32_MAX);
    SscRange left = ssc_array_changes(array, &(uint64_t){since});
    for (SscRange run; (run = ssc_writes_next(array, left, since, 0)).to > 0; left.from = run.to)
        for (ptrdiff_t i = run.from; i < run.to; i++)
            SSC_PUSH(int32_t, indices, (int32_t)i, site);
    ssc_array_watch(array, site);
    return now;
}
