// What library/graphics/input.ssc asks about input and time. Keys, buttons and axes are given as
// the tags of its enums.
#pragma once

#include "ssc/value.h"

typedef enum { SSC_DOWN, SSC_PRESSED, SSC_REPEATED, SSC_RELEASED } SscButtonQuery;

bool ssc_key(int32_t key, SscButtonQuery query);
SscString ssc_typed_text(void);

bool ssc_mouse_button(int32_t button, SscButtonQuery query);
ssc_vec2 ssc_mouse_position(void);
ssc_vec2 ssc_mouse_delta(void);
double ssc_mouse_wheel(void);
void ssc_show_cursor(bool shown);
void ssc_capture_mouse(bool captured);

// Each finger has a place, which it keeps until some time after it has lifted.
enum { SSC_FINGER_COUNT = 32 };
bool ssc_finger(int32_t place, SscButtonQuery query);
int32_t ssc_finger_number(int32_t place);
ssc_vec2 ssc_finger_position(int32_t place);

// A pad that does not exist is at rest.
bool ssc_gamepad_connected(int32_t pad);
bool ssc_gamepad_button(int32_t pad, int32_t button, SscButtonQuery query);
double ssc_gamepad_axis(int32_t pad, int32_t axis);

int32_t ssc_steps_due(double step, SscSite site);
double ssc_step_fraction(double step, SscSite site);

// Until ssc_leave_steps, presses are those that belong to this frame's step number `index`.
void ssc_enter_step(double step, int32_t index);
void ssc_leave_steps(void);
