// A helper does the converting, by runtime/assets/packing.h.
#include "driver/pack.h"

#include "../../runtime/assets/packing.h"
#include "driver/asset_use.h"
#include "driver/process.h"

enum { FILES_AT_ONCE = 200 };

static const char *kinds_loaded(const Job *job) {
    Text kinds = {.arena = job->arena};
    if (job_needs(job, "model")) text_format(&kinds, "%c%c", SSC_PACK_MODELS, SSC_PACK_IMAGES);
    if (job_needs(job, "image")) text_format(&kinds, "%c", SSC_PACK_IMAGES);
    if (job_needs(job, "sound")) text_format(&kinds, "%c", SSC_PACK_SOUNDS);
    if (kinds.length && job->target->is_page) text_format(&kinds, "%c", SSC_PACK_WEB);
    return text_string(&kinds);
}

static bool may_be_text(const char *path) {
    Arena scratch = {0};
    Bytes file = read_file(&scratch, path, SIZE_MAX);
    bool is_text = !file.bytes || !memchr(file.bytes, '\0', file.length) ||
                   starts_with(file.bytes, "\xff\xfe") || starts_with(file.bytes, "\xfe\xff");
    arena_release(&scratch);
    return is_text;
}

// A file that was converted stays as well only if it might be loaded as text.
static void add_result(Job *job, Embedded file, char verdict, Bytes packed, EmbeddedList *result) {
    bool stays = verdict == SSC_CONVERTED ? !file.is_only_for_model && may_be_text(file.path)
                                          : !file.is_only_for_model || verdict == SSC_FIT_AS_IT_IS;
    if (stays) PUSH(job->arena, *result, file);
    if (verdict == SSC_CONVERTED)
        PUSH(job->arena, *result,
             ((Embedded){arena_format(job->arena, "%s" SSC_PACKED, file.path), .made = packed}));
}

static void pack_some(Job *job, EmbeddedList files, EmbeddedList *result) {
    StringList command = {0};
    ADD_WORDS(job->arena, &command, path_join(job->arena, job->home, "ssc-pack"), "--",
              kinds_loaded(job));
    EACH (file, files)
        PUSH(job->arena, command, file.path);
    ProcessResult packed = process_run(job->arena, command, (StringList){0});
    if (!packed.succeeded) {
        job_fail(job, "cannot convert the assets from %s on: %s", files.items[0].path,
                 packed.start_error ? strerror(packed.start_error) : packed.messages);
        return;
    }
    const char *at = packed.output.bytes;
    EACH (file, files) {
        uint32_t size;
        memcpy(&size, at + 1, sizeof size);
        add_result(job, file, *at, (Bytes){at + 1 + sizeof size, size}, result);
        at += 1 + sizeof size + size;
    }
}

EmbeddedList pack_assets(Job *job, EmbeddedList assets) {
    if (!*kinds_loaded(job)) return assets;
    EmbeddedList result = {0}, waiting = {0};
    EACH (asset, assets) {
        if (asset.made.bytes)
            PUSH(job->arena, result, asset);
        else
            PUSH(job->arena, waiting, asset);
        if (waiting.count < FILES_AT_ONCE) continue;
        pack_some(job, waiting, &result);
        waiting.count = 0;
    }
    if (waiting.count) pack_some(job, waiting, &result);
    return result;
}

bool may_import_models(Job *job) {
    if (!job_needs(job, "model")) return false;
    const Program *program = job->compilation->program;
    AssetUses uses = find_asset_uses(job->arena, program);
    EACH (asset, program->computed_assets) {
        if (use_of_asset(&uses, asset) == USE_NO_MODEL) continue;
        text_format(&job->warnings,
                    "%s: warning: this path is worked out as the program runs. %s. To hold a model "
                    "in the program, name it or its folder in a string literal.\n",
                    span_describe(job->arena, asset.span),
                    job->target->has_packages
                        ? "As it may be a model's, the program needs assimp 5 (libassimp.so.5)"
                        : "If it is a model's, loading it will fault on this target");
        return true;
    }
    return false;
}
