// The pictures that --screenshot and --record ask for.
#pragma once

// Before the first frame. Faults if the screenshot would destroy a file of another kind.
void ssc_capture_check(void);

// After each frame, and after the last.
void ssc_capture_frame(void);
void ssc_capture_finish(void);
