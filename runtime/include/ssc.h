// The one header that generated C includes. Keep it slim: every build of every program reads it.
#pragma once

#include "ssc/access.h"
#include "ssc/core.h"
#include "ssc/generated.h"
#include "ssc/gpu.h"
#include "ssc/math.h"
#include "ssc/program.h"
#include "ssc/shader.h"
#include "ssc/value.h"
