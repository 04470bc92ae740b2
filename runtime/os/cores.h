// Work on all of the processor's cores.
#pragma once

int ssc_os_core_count(void);

// Calls `work` once with each number below `workers`, at the same time if it can, and waits for
// them. It may neither allocate nor fault.
void ssc_os_share_work(int workers, void (*work)(void *job, int worker), void *job);
