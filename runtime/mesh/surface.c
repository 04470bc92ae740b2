// Normals and tangents of triangle meshes.
//
// Each triangle adds its own direction to its three vertices, and the sums are then normalized.
// Triangles without area add nothing, and a vertex that got nothing gets a fixed direction, so
// that shaders never meet a NaN.
#include "ssc/access.h"
#include "ssc/mesh.h"

#include <cglm/struct.h>
#include <string.h>

static vec3s vector_at(const SscArray *array, ptrdiff_t i) {
    ssc_vec3 v = SSC_ITEMS(ssc_vec3, array)[i];
    return (vec3s){{v.x, v.y, v.z}};
}

// Divides by the largest part first, so that meshes of any scale neither overflow nor vanish.
static vec3s unit_or(vec3s v, vec3s fallback) {
    float largest = fmaxf(fabsf(v.x), fmaxf(fabsf(v.y), fabsf(v.z)));
    if (!isnormal(largest) || isnan(v.x + v.y + v.z)) return fallback;
    return glms_vec3_normalize(glms_vec3_divs(v, largest));
}

static vec3s unit(vec3s v) {
    return unit_or(v, glms_vec3_zero());
}

static void start_sums(SscArray *array) {
    if (array->count == 0) return;
    memset(array->items, 0, array->count * array->element->size);
    ssc_touch_range(array, 0, array->count);
}

void ssc_check_indices(const SscArray *indices, int32_t corners, int32_t vertex_count,
                       SscSite site) {
    if (indices->count % corners != 0)
        ssc_fault(site, "this mesh needs its indices in groups of %d, but has %td", corners,
                  indices->count);
    for (ptrdiff_t i = 0; i < indices->count; i++) {
        int32_t index = SSC_ITEMS(int32_t, indices)[i];
        if (index < 0 || index >= vertex_count)
            ssc_fault(site, "the mesh's index %td is %d, but it has %d vertices", i, index,
                      vertex_count);
    }
}

// Weighting by the corner's angle makes the result independent of how a surface is triangulated.
static void add_normals(ssc_vec3 *sums, const SscArray *positions, const int32_t triangle[3]) {
    vec3s edges[3];
    for (int i = 0; i < 3; i++)
        edges[i] = unit(glms_vec3_sub(vector_at(positions, triangle[(i + 1) % 3]),
                                      vector_at(positions, triangle[i])));
    vec3s normal = unit(glms_vec3_cross(edges[0], edges[1]));
    for (int i = 0; i < 3; i++) {
        float angle = acosf(glm_clamp(-glms_vec3_dot(edges[i], edges[(i + 2) % 3]), -1, 1));
        ssc_vec3 *sum = &sums[triangle[i]];
        sum->x += normal.x * angle;
        sum->y += normal.y * angle;
        sum->z += normal.z * angle;
    }
}

void ssc_compute_normals(SscArray *normals, const SscArray *positions, const SscArray *indices) {
    start_sums(normals);
    ssc_vec3 *sums = normals->items;
    for (ptrdiff_t i = 0; i + 2 < indices->count; i += 3)
        add_normals(sums, positions, SSC_ITEMS(int32_t, indices) + i);
    for (ptrdiff_t i = 0; i < normals->count; i++) {
        vec3s normal = unit_or(vector_at(normals, i), (vec3s){{0, 1, 0}});
        sums[i] = (ssc_vec3){normal.x, normal.y, normal.z};
    }
}

// The tangent points where u grows. Its w is negative where the texture is mirrored.
static void add_tangents(ssc_vec4 *sums, const SscArray *positions, const ssc_vec2 *texcoords,
                         const int32_t triangle[3]) {
    vec3s origin = vector_at(positions, triangle[0]);
    vec3s first = glms_vec3_sub(vector_at(positions, triangle[1]), origin);
    vec3s second = glms_vec3_sub(vector_at(positions, triangle[2]), origin);
    ssc_vec2 a = texcoords[triangle[0]], b = texcoords[triangle[1]], c = texcoords[triangle[2]];
    float side = glm_signf((b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y));
    vec3s tangent = unit(glms_vec3_sub(glms_vec3_scale(first, (c.y - a.y) * side),
                                       glms_vec3_scale(second, (b.y - a.y) * side)));
    for (int i = 0; i < 3; i++) {
        ssc_vec4 *sum = &sums[triangle[i]];
        *sum =
            (ssc_vec4){sum->x + tangent.x, sum->y + tangent.y, sum->z + tangent.z, sum->w + side};
    }
}

static vec3s across(vec3s normal, vec3s direction) {
    return glms_vec3_sub(direction, glms_vec3_scale(normal, glms_vec3_dot(normal, direction)));
}

static ssc_vec4 finish_tangent(ssc_vec4 sum, vec3s normal) {
    vec3s axis = fabsf(normal.x) < 0.9F ? (vec3s){{1, 0, 0}} : (vec3s){{0, 0, 1}};
    vec3s any = unit(across(normal, axis));
    vec3s tangent = unit_or(across(normal, (vec3s){{sum.x, sum.y, sum.z}}), any);
    return (ssc_vec4){tangent.x, tangent.y, tangent.z, sum.w < 0 ? -1 : 1};
}

void ssc_compute_tangents(SscArray *tangents, const SscArray *positions, const SscArray *normals,
                          const SscArray *texcoords, const SscArray *indices) {
    start_sums(tangents);
    ssc_vec4 *sums = tangents->items;
    for (ptrdiff_t i = 0; i + 2 < indices->count; i += 3)
        add_tangents(sums, positions, ssc_items(texcoords), SSC_ITEMS(int32_t, indices) + i);
    for (ptrdiff_t i = 0; i < tangents->count; i++)
        sums[i] = finish_tangent(sums[i], unit(vector_at(normals, i)));
}
