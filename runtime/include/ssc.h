// The one header that generated C includes. Keep it slim: every build of every program reads it.
#pragma once

#include "ssc/access.h"
#include "ssc/assets.h"
#include "ssc/compute.h"
#include "ssc/core.h"
#include "ssc/generated.h"
#include "ssc/gpu.h"
#include "ssc/input.h"
#include "ssc/math.h"
#include "ssc/mesh.h"
#include "ssc/program.h"
#include "ssc/shader.h"
#include "ssc/sound.h"
#include "ssc/text.h"
#include "ssc/value.h"
