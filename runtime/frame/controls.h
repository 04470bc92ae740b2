#pragma once

// The frame's events, real and then replayed.
void ssc_controls_take_events(void);

// Starts the probe of `--probe`, if this is its frame.
void ssc_controls_probe_if_asked(void);
