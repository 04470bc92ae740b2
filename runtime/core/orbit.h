// The default camera. It needs neither SDL nor GL, since any program may read `view`.
#pragma once

#include "ssc/value.h"

// Gives a new context its screen size, `view` and `projection`.
void ssc_default_view(void);

// Writes `view` and `projection`, each unless the program has put its own there.
void ssc_orbit_update(void);

// While this is on, `set_orbit` with the values that it had last leaves the camera where the mouse
// has taken it since. Live reload turns it on while setup runs again.
void ssc_orbit_ignore_repeats(bool on);

// The camera, with `view` and `projection`, for live reload. Restoring NULL leaves the camera where
// it is, and gives both matrices back to it.
typedef struct SscSavedCamera SscSavedCamera;
const SscSavedCamera *ssc_orbit_save(void);
void ssc_orbit_restore(const SscSavedCamera *saved);

// Mouse movement is in screen heights, with y down.
void ssc_orbit_turn(ssc_vec2 moved);
void ssc_orbit_slide(ssc_vec2 moved);
void ssc_orbit_zoom(float notches);
