#include "ir/stage.h"

#include "base/text.h"

const StageInfo stages[STAGE_COUNT] = {
    [STAGE_HOST] = {"host", "the host", "on the host", .may_print = true},
    [STAGE_VERTEX] = {"vertex", "the vertex stage", "in the vertex stage", "%[ ]", "vert",
                      "SSC_IN_VERTEX", .follows = STAGE_HOST},
    [STAGE_FRAGMENT] = {"fragment", "the fragment stage", "in the fragment stage", "%2[ ]", "frag",
                        "SSC_IN_FRAGMENT", .follows = STAGE_VERTEX, .writes_colors = true,
                        .may_print = true},
    [STAGE_SPLICED] = {"spliced", "a shader", "in a shader", "%[ ]", .may_print = true},
    [STAGE_COMPUTE] = {"compute", "a pass", "in a pass", "%[ ]", "vert", .runs_as = STAGE_VERTEX,
                       .is_pass = true, .may_print = true},
    [STAGE_CORES] = {"cores", "a pass", "in a pass", "%[ ]", .runs_as = STAGE_VERTEX,
                     .is_pass = true, .may_print = true},
};

Stage stage_named(const char *word) {
    EACH_SHADER_STAGE (stage)
        if (same_text(stages[stage].word, word)) return stage;
    return STAGE_HOST;
}
