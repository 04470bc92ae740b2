// Wireframes as lines, for a device that cannot draw the edges of triangles.
//
// GL culls no lines. So while culling is on, the vertex stage runs first by itself, and the edges
// of triangles that face the wrong way are left out here.
#include "core/heap.h"
#include "device/buffer.h"
#include "gpu/gpu.h"
#include "gpu/program.h"

typedef struct {
    SscPrimitive primitive;
    const uint32_t *indices; // NULL for vertices in order
    int32_t first, count;

    SscCull cull;
    uint32_t lowest;     // of its vertices
    ssc_vec4 *positions; // from that one on
} Mesh;

static Mesh mesh_of(const SscDraw *draw, SscCull cull) {
    Mesh mesh = {draw->how & SSC_HOW_PRIMITIVE, NULL, draw->first, draw->count, .cull = cull};
    const SscArray *array = draw->indices;
    if (!array) return mesh;
    size_t size = ssc_is_packed(array->element) ? 0 : 4 * array->gpu->words * (size_t)array->count;
    mesh.indices = ssc_pack(array, 0, array->count, ssc_heap_allocate(size, false, draw->site));
    return mesh;
}

static uint32_t vertex_at(const Mesh *mesh, int32_t place) {
    return mesh->indices ? mesh->indices[mesh->first + place] : (uint32_t)(mesh->first + place);
}

static void find_positions(SscGpu *gpu, const SscPending *pending, Mesh *mesh) {
    uint32_t highest = mesh->lowest = vertex_at(mesh, 0);
    for (int32_t place = 1; place < mesh->count; place++) {
        uint32_t vertex = vertex_at(mesh, place);
        if (vertex < mesh->lowest) mesh->lowest = vertex;
        if (vertex > highest) highest = vertex;
    }
    SscSite site = pending->draw.site;
    if (highest >= INT32_MAX) ssc_fault(site, "a wireframe cannot have vertex %d", (int)highest);
    int32_t count = (int32_t)(highest - mesh->lowest + 1);
    mesh->positions = ssc_heap_allocate((size_t)count * sizeof(ssc_vec4), false, site);
    SscProgramVariant capturing = pending->reading.variant;
    capturing.finish = SSC_FINISH_CAPTURES;
    ssc_bind_batch(gpu, pending, 1, ssc_program_for(pending->recipe, 0, capturing), 0);
    ssc_gl_capture_positions(&gpu->device, (int32_t)mesh->lowest, count, mesh->positions, site);
}

// The determinant of x, y and w has the sign of the area that shows, even if the triangle is cut.
static bool is_culled(const Mesh *mesh, const uint32_t corners[3]) {
    if (mesh->cull == SSC_CULL_OFF) return false;
    double area = 0;
    for (int i = 0; i < 3; i++) {
        ssc_vec4 a = mesh->positions[corners[i] - mesh->lowest];
        ssc_vec4 b = mesh->positions[corners[(i + 1) % 3] - mesh->lowest];
        ssc_vec4 c = mesh->positions[corners[(i + 2) % 3] - mesh->lowest];
        area += a.w * ((double)b.x * c.y - (double)b.y * c.x);
    }
    return (area > 0) == (mesh->cull == SSC_CULL_FRONT);
}

static void add_edges(const Mesh *mesh, int32_t last, SscArray *edges, SscSite site) {
    bool is_turned = mesh->primitive == SSC_TRIANGLE_STRIP && last % 2;
    int32_t start = mesh->primitive == SSC_TRIANGLE_FAN ? 0 : last - 2;
    const uint32_t corners[] = {vertex_at(mesh, is_turned ? last - 1 : start),
                                vertex_at(mesh, is_turned ? start : last - 1),
                                vertex_at(mesh, last)};
    if (is_culled(mesh, corners)) return;
    for (int end = 1; end <= 6; end++)
        ssc_push(edges, &corners[end / 2 % 3], sizeof *corners, site);
}

bool ssc_outline_batch(SscGpu *gpu, SscPending *pending) {
    SscDraw *draw = &pending->draw;
    if (draw->how & SSC_HOW_OVERLAY || (draw->how & SSC_HOW_PRIMITIVE) >= SSC_LINES ||
        draw->count < 3)
        return false;
    pending->count = 0; // a fault must leave no triangles waiting
    Mesh mesh = mesh_of(draw, pending->settings.cull);
    if (mesh.cull != SSC_CULL_OFF) find_positions(gpu, pending, &mesh);
    if (!gpu->edges) gpu->edges = ssc_array_new(&ssc_type_Int, 0, draw->site);
    SscArray *edges = gpu->edges;
    edges->count = 0;
    for (int64_t last = 2; last < mesh.count; last += mesh.primitive == SSC_TRIANGLES ? 3 : 1)
        add_edges(&mesh, (int32_t)last, edges, draw->site);
    ssc_array_upload(edges, SSC_AS_INDICES, draw->site);
    *draw = (SscDraw){edges, 0, (int32_t)edges->count, (draw->how & ~SSC_HOW_PRIMITIVE) | SSC_LINES,
                      draw->site};
    pending->count = edges->count > 0;
    ssc_runtime()->stats.draws += edges->count == 0;
    return true;
}
