// Passes on the GPU, by what OpenGL 3.3 and WebGL 2 share. A round is a vertex.
//
// A pass is drawn once for each thing that it writes, and each such *task* has a program, from
// which the driver drops what the others need. Own elements are fed back into a buffer.
// Contributions to a total are points, which blending gathers. No array changes until every task
// has read it.
//
// Where OpenGL 4.3 is there, compute shaders write the own elements and the totals of Int, several
// times as fast.
#pragma once

#include "compute/work.h"
#include "gpu/gpu.h"
#include "gpu/program.h"

typedef enum {
    SSC_TASK_OWNED,  // a vertex for each element from the lowest to the last that is owned
    SSC_TASK_TOTAL,  // a vertex for each round, and an instance for each of its contributions
    SSC_TASK_COUNT,  // as for a total, but each point says how many contributions its round has
    SSC_TASK_LOG,    // a vertex for the log's length, and one for each word
    SSC_TASK_ATOMIC, // a compute shader, which makes each contribution as it comes
    SSC_TASK_STORED, // a compute shader, with an invocation for each element that may be owned
} SscTaskKind;

typedef struct {
    SscTaskKind kind;
    int number;    // of the owned array or the total
    bool is_dense; // the shorter step is 1
} SscTask;

// The uniform `ivec4 ssc_task[]`. See glsl.c.
typedef struct {
    ssc_ivec2 round;  // that has the lowest index
    int32_t lowest;   // that index
    int32_t elements; // of a total
    struct {
        ssc_ivec2 move; // of the round
        int32_t step, count;
    } strides[SSC_AXES];
    ssc_ivec2 size; // of the texture of sums
    int32_t spread; // its texels for each element

    // Of an Int's sum: the first bit of those in a texel, times 32, plus their width.
    int32_t digits;

    struct {
        int32_t first, end, unused[2];
    } rounds; // of a compute shader
} SscTaskValues;

enum { SSC_TASK_VECTORS = sizeof(SscTaskValues) / sizeof(ssc_ivec4) };

typedef struct {
    bool has_tried_to_start;
    SscBound bound;                     // so that a pass leaves the program's own as it was
    SscGlObject *blank, *blank_picture; // a framebuffer for draws that draw nothing
    SscGlObject *scratch;               // a buffer
    size_t scratch_words;
    SscTexture *sums;
    SscGlObject *folder, *fold_array; // a program and its vertex array
    SscGlObject *painter;
} SscGpuPasses;

static inline SscGpuPasses *ssc_gpu_passes(void) {
    return ssc_slot(SSC_SLOT_GPU_PASSES, sizeof(SscGpuPasses), NULL);
}

// A run of a pass, with its pieces joined and its inputs on the GPU.
typedef struct {
    const SscWork *work;
    SscRecipe *recipe;
    const char *values;
    SscProgramVariant variant;
} SscGpuWork;

// glsl.c

// The most that one vertex can feed back, beside its position.
enum { SSC_FED_WORDS = 4 * SSC_GL_VARYING_SLOTS };

// An element that is wider takes several vertices.
static inline int32_t ssc_words_of_a_vertex(size_t element_words) {
    int32_t words = element_words < SSC_FED_WORDS ? (int32_t)element_words : SSC_FED_WORDS;
    while (element_words % (size_t)words)
        words--;
    return words;
}

// A system takes a GPU that is long at one draw for hung.
enum { SSC_ROUNDS_OF_A_DRAW = 1 << 22 };

SscGlSource ssc_task_source(const SscGpuWork *run, const SscGlProgram *program, SscTask task);

// For a program that has no use for fragments.
const char *ssc_idle_fragment_glsl(void);

// feed.c

// Puts the task's program in use, with all that it reads. Where it draws is for the caller to set.
void ssc_task_start(const SscGpuWork *run, SscTask task, const SscTaskValues *values);

// The rounds, for vertices whose numbers move as the share's indices do.
SscTaskValues ssc_task_values(const SscWork *work, const SscShare *share);

// Feeds each vertex's words to its own place in a buffer.
void ssc_feed(const SscGlObject *buffer, int32_t words, int32_t from, int32_t to);
void ssc_aim_nowhere(void);
const SscGlObject *ssc_scratch_buffer(size_t words, SscSite site);

void ssc_feed_owned(const SscGpuWork *run, int owned);
void ssc_feed_log(const SscGpuWork *run);

// dispatch.c

enum { SSC_GROUP = 256 }; // invocations

// Whether a compute shader can write it.
bool ssc_is_storable(const SscArray *array);

// As ssc_feed_owned.
void ssc_store_owned(const SscGpuWork *run, int owned);

bool ssc_is_atomic(const SscWork *work, int total);

// As ssc_gather_total.
void ssc_add_atomically(const SscGpuWork *run, int total, bool has_earlier);

// totals.c

// Each vertex is the round with its number.
SscTaskValues ssc_total_values(const SscWork *work, ptrdiff_t elements);

// The most contributions that a round makes.
int32_t ssc_count_contributions(const SscGpuWork *run, int total);

// Leaves the array with the total in its second buffer, where it may have earlier totals already.
void ssc_gather_total(const SscGpuWork *run, int total, int32_t most, bool has_earlier);
