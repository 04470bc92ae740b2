// Reading a model's geometry, which material.c then dresses.
#pragma once

#include "model/import.h"

// Copies the meshes and parts, or notes why there are none.
SscModelContents *ssc_model_geometry(Import *import);
