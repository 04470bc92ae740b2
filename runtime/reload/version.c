#include "reload/version.h"

#include "core/heap.h"
#include "gpu/gpu.h"

#include <gc/gc_inline.h>
#include <gc/gc_mark.h>
#include <stdlib.h>
#include <string.h>

SscVersion *ssc_version_load(SscVersion **all, const char *bytes, size_t size,
                             const char **problem) {
    SscLoadedCode code;
    SscLiveModule *module = ssc_os_load_code(&code, bytes, size, "ssc_live_module", problem);
    if (!module) return NULL;
    SscVersion *version = ssc_allocate(sizeof *version);
    *version = (SscVersion){module, .code = code, .next = *all};
    return *all = version;
}

static const char *unless_empty(const char *text) {
    return *text ? text : NULL;
}

static const double *read_numbers(const char **texts, ptrdiff_t count) {
    double *numbers = ssc_heap_allocate(count * sizeof *numbers, false, NULL);
    for (ptrdiff_t i = 0; i < count; i++)
        memcpy(&numbers[i], &(uint64_t){strtoull(texts[i], NULL, 16)}, sizeof *numbers);
    return numbers;
}

void ssc_version_set_texts(const SscVersion *version, const char *texts, size_t length) {
    static const SscType pointer = {.size = sizeof texts, .has_pointers = true};
    SscArray *list = ssc_array_new(&pointer, 0, NULL);
    for (const char *text = texts; text < texts + length; text += strlen(text) + 1)
        ssc_push(list, &text, sizeof text, NULL);
    const char **numbered = version->module->texts = list->items;
    version->module->numbers = read_numbers(numbered, list->count);
    for (const SscLiveShader *entry = version->module->shaders; entry->shader; entry++) {
        entry->shader->site = numbered[entry->site];
        entry->shader->vertex = unless_empty(numbered[entry->vertex]);
        entry->shader->fragment = unless_empty(numbered[entry->fragment]);
    }
}

// A world that is not running keeps its own record of what is bound.
static bool is_bound(const SscVersion *version, const void *block) {
    return block == ssc_gpu()->bound.values ||
           (version->world && block == version->world->bound.values);
}

// The arrays that were bound last point back at their types, and so would keep a version loaded.
static void clear_unbound_blocks(const SscVersion *version) {
    for (const SscLiveShader *entry = version->module->shaders; entry->shader; entry++)
        if (entry->block && !is_bound(version, entry->block))
            memset(entry->block, 0, entry->shader->block_size);
}

// What is bound stays so: a program may bind its shader once, in setup.
static void drop_gl_programs(void) {
    SscGpu *gpu = ssc_gpu();
    ssc_batch_close(gpu);
    SscBound bound = gpu->bound;
    bound.recipe = NULL;
    ssc_gpu_forget_shaders();
    gpu->bound = bound;
}

void ssc_version_activate(SscVersion *all, const SscVersion *active) {
    drop_gl_programs();
    for (const SscVersion *version = all; version; version = version->next) {
        clear_unbound_blocks(version);
        if (version->world != active->world) continue;
        for (SscLiveFunction *function = version->module->functions; function->code; function++) {
            const SscLiveFunction *newest = ssc_live_function(active->module, function->lineage);
            if (newest) function->successor = newest != function ? newest->code : NULL;
        }
    }
}

// A version's pointers to its variables would keep a dead world alive, and that the version.
static void leave_world(SscVersion *version) {
    version->world = NULL;
    for (const SscLiveVariable *variable = version->module->variables; variable->pointer;
         variable++)
        *(void **)variable->pointer = NULL;
    for (SscLiveFunction *function = version->module->functions; function->code; function++)
        function->successor = NULL;
}

static bool holds(const SscVersion *version, uintptr_t address) {
    return address - version->code.start < version->code.size;
}

static bool is_a_version(const SscVersion *all, const void *object) {
    while (all && all != object)
        all = all->next;
    return all != NULL;
}

// Like the collector, this takes any word for a pointer; at worst a version stays loaded.
static void mark_versions_used_by(void *object, size_t size, void *all) {
    if (GC_get_kind_and_size(object, NULL) == GC_I_PTRFREE || is_a_version(all, object)) return;
    for (SscVersion *version = all; version; version = version->next)
        for (size_t i = 0; i < size / sizeof(uintptr_t) && !version->is_used; i++)
            version->is_used = holds(version, ((const uintptr_t *)object)[i]);
}

static void *mark_used_versions(void *all) {
    GC_enumerate_reachable_objects_inner(mark_versions_used_by, all);
    return NULL;
}

// A function that the program no longer has stays as it was in the last version that had it.
static void mark_successors(SscVersion *all, const SscVersion *used) {
    for (const SscLiveFunction *function = used->module->functions; function->code; function++)
        for (SscVersion *version = all; version; version = version->next)
            if (!version->is_used && holds(version, (uintptr_t)function->successor)) {
                version->is_used = true;
                mark_successors(all, version);
            }
}

static bool shares_world(const SscVersion *version, const SscVersion *other) {
    return other && version->world == other->world;
}

void ssc_versions_collect(SscVersion **all, SscVersion *current, SscVersion *fallback) {
    for (SscVersion *version = *all; version; version = version->next) {
        version->is_used = version == current || version == fallback;
        if (!shares_world(version, current) && !shares_world(version, fallback))
            leave_world(version);
    }
    GC_gcollect();
    GC_call_with_alloc_lock(mark_used_versions, *all);
    for (const SscVersion *version = *all; version; version = version->next)
        if (version->is_used) mark_successors(*all, version);
    while (*all) {
        SscVersion *version = *all;
        if (version->is_used) {
            all = &version->next;
            continue;
        }
        *all = version->next;
        ssc_os_unload_code(&version->code);
        *version = (SscVersion){0};
    }
}
