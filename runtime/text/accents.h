// Accents that are stored apart from their letters, as macOS stores file names.
#pragma once

#include <stdint.h>

typedef enum { NO_ACCENT, ACCENT_ABOVE, ACCENT_BELOW } AccentSide;

AccentSide ssc_accent_side(int32_t code);

// The ready-made character for a letter and what follows it, or 0.
int32_t ssc_ready_made(int32_t letter, int32_t next);
