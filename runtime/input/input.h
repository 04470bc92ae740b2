// How a frame feeds input. It calls ssc_input_begin_frame once the frame time is set, and then
// ssc_input_event for the platform's events and for the replayed ones.
#pragma once

#include "platform/events.h"
#include "ssc/input.h"

// `frame` counts from 0.
void ssc_input_begin_frame(long frame);

void ssc_input_event(const SscEvent *event);

// The first finger also acts as the mouse, whose events go to `handle`.
void ssc_touch_event(const SscEvent *event, SscEventHandler handle);

// Reads the file of `--input`, once. If it cannot, it says why on stderr and ends the program.
void ssc_replay_open(void);

// Hands over those that are due in this frame.
void ssc_replay_take_events(SscEventHandler handle);
