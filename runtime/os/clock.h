#pragma once

// Seconds since some moment, by a clock that never goes back.
double ssc_os_seconds(void);
