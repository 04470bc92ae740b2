// What library/graphics/mesh.ssc has compiled ahead: surface directions and the built-in meshes.
#pragma once

#include "ssc/value.h"

// Faults unless the indices make whole primitives of `corners` each, from `vertex_count` vertices.
void ssc_check_indices(const SscArray *indices, int32_t corners, int32_t vertex_count,
                       SscSite site);

// These overwrite their first array with one unit vector for each position of a triangle mesh.
// The arrays of vertices must have one count, and the indices must have been checked.
void ssc_compute_normals(SscArray *normals, const SscArray *positions, const SscArray *indices);
void ssc_compute_tangents(SscArray *tangents, const SscArray *positions, const SscArray *normals,
                          const SscArray *texcoords, const SscArray *indices);

SscArray *ssc_bunny_positions(void);
SscArray *ssc_bunny_indices(void);
SscArray *ssc_teapot_positions(void);
SscArray *ssc_teapot_indices(void);
