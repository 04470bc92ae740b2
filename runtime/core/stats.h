// The report of --stats.
#pragma once

#include "core/context.h"

// Writes one line of JSON to standard error.
void ssc_stats_report(SscStats *stats);
