// Converts the assets of a shipped program, which has no assimp and fewer decoders.
#pragma once

#include "driver/embed.h"

// Gives what to embed instead.
EmbeddedList pack_assets(Job *job, EmbeddedList assets);

// Whether a path that is worked out at run time may lead to a model. If so, this warns of it.
bool may_import_models(Job *job);
