// Joint programs. One runs the shaders of several recipes, each in a branch of its own, and fetches
// all that a draw needs through gl_VertexID. It serves any mixed batch whose members it covers.
#pragma once

#include "gpu/mix.h"
#include "gpu/program.h"

enum { SSC_RECORDS_UNIT, SSC_POOL_UNIT, SSC_FIRST_MEMBERS_UNIT };

// The units of one sampler. With neither sort, it has one unit for the texture of all draws.
typedef struct {
    uint8_t textures, shelves; // in this order
    uint8_t first;
    uint8_t word; // of a kind, which says where its texture is
} SscUnits;

typedef struct {
    SscRecipe *recipe;
    uint64_t varying;
    SscProgramVariant variant;
    SscForm form;
    SscUnits units[SSC_MIX_SAMPLERS];
    const char *prefix;   // of its names
    SscGlProgram program; // for its uniforms
} SscBranch;

// How many pixels its runs of draws cover, from the batches of one frame. See cost.c.
typedef struct {
    double pixels, runs;
    int batches;
    int32_t frame;
} SscCoverage;

// A kind's words are its branch's number, the start of each plane in the pool, and one for each
// texture that varies.
typedef struct SscJoint {
    SscBranch branches[SSC_MIX_MEMBERS];
    int count;
    int record_texels, planes, kind_texels;
    int smooth_words, flat_words; // that go to the fragment stage
    SscGlObject *object;          // NULL until it is linked
    bool is_refused;              // it is beyond the GPU
    SscLosses losses;             // while it is not linked
    SscCoverage coverage;
    int32_t used_frame;
    SscCount kinds; // the texel at which their table starts
    struct SscJoint *next;
} SscJoint;

static inline bool ssc_units_vary(SscUnits units) {
    return units.textures + units.shelves > 0;
}

static inline int ssc_unit_count(SscUnits units) {
    return ssc_units_vary(units) ? units.textures + units.shelves : 1;
}

// The branch that can draw a member, or NULL.
SscBranch *ssc_branch_for(SscJoint *joint, const SscMember *member);

// One that has a branch for each member, or NULL.
SscJoint *ssc_joint_find(SscGpu *gpu, const SscMix *mix);

// Only lays one out. Gives NULL if as many as are kept are linked and in use.
SscJoint *ssc_joint_new(SscGpu *gpu, const SscMix *mix);
void ssc_joint_link(SscJoint *joint);

// Deletes a list of them, and empties it.
void ssc_joints_delete(SscJoint **joints);

#define SSC_GLSL_POOL "ssc_pool"
#define SSC_GLSL_KINDS "ssc_kinds"

// The whole text of one stage.
const char *ssc_joint_glsl(const SscJoint *joint, unsigned stage);

// The name of one of a sampler's units.
const char *ssc_unit_name(const SscBranch *branch, const SscUse *sampler, int unit);
