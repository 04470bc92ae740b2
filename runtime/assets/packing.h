// `ssc-pack -- KINDS PATH…` converts assets for a shipped program, which has no assimp and fewer
// decoders. KINDS has a letter for each kind that the program loads. For each path it writes one of
// the verdicts, and then a count of bytes, as a uint32_t, and those bytes.
#pragma once

enum { SSC_PACK_MODELS = 'm', SSC_PACK_IMAGES = 'i', SSC_PACK_SOUNDS = 's', SSC_PACK_WEB = 'w' };

enum {
    SSC_NOT_MEDIA = '-', // or it is damaged, and will fault when it is loaded
    SSC_FIT_AS_IT_IS = '=',
    SSC_CONVERTED = '+',
};

// What is converted is embedded with this after its path.
#define SSC_PACKED "/packed"
