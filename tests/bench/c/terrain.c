// A square of vertices whose heights change in each frame: in one row, in one vertex of each row,
// or everywhere. Only a coarse mesh over them is drawn, so that uploading is most of the work.
#include "window.h"

enum { CELLS = 8 };

static long side;
static vec3 *points;
static GpuMesh mesh;
static long frame;

static void upload(long first, long count) {
    glBufferSubData(GL_ARRAY_BUFFER, first * (long)sizeof(vec3), count * (long)sizeof(vec3),
                    points[first]);
}

static void raise_point(long i) {
    points[i][1] = (float)((i + frame) % 7) / 2;
}

static void change_row(void) {
    long first = frame % side * side;
    for (long i = first; i < first + side; i++)
        raise_point(i);
    upload(first, side);
}

static void change_column(void) {
    for (long i = frame % side; i < side * side; i += side) {
        raise_point(i);
        upload(i, 1);
    }
}

static void change_all(void) {
    for (long i = 0; i < side * side; i++)
        raise_point(i);
    upload(0, side * side);
}

static void (*change)(void);

static void draw(float seconds) {
    (void)seconds;
    change();
    draw_mesh(&mesh);
    frame++;
}

static unsigned corner(long x, long z) {
    return z * (side - 1) / CELLS * side + x * (side - 1) / CELLS;
}

static void make_terrain(void) {
    points = allocate(side * side, sizeof *points);
    for (long z = 0; z < side; z++) {
        for (long x = 0; x < side; x++) {
            points[z * side + x][0] = (float)x / (float)side * 16 - 8;
            points[z * side + x][2] = (float)z / (float)side * 16 - 8;
        }
    }
    unsigned indices[6 * CELLS * CELLS], *next = indices;
    static const int steps[6][2] = {{0, 0}, {0, 1}, {1, 0}, {1, 0}, {0, 1}, {1, 1}};
    for (int cell = 0; cell < CELLS * CELLS; cell++)
        for (int i = 0; i < 6; i++)
            *next++ = corner(cell % CELLS + steps[i][0], cell / CELLS + steps[i][1]);
    mesh = upload_mesh((MeshData){(int)(side * side), 6 * CELLS * CELLS, points[0], NULL, indices});
    glBufferData(GL_ARRAY_BUFFER, side * side * (long)sizeof(vec3), points, GL_DYNAMIC_DRAW);
}

int main(int argc, char **argv) {
    read_options(argc, argv, 2, "terrain row|column|all SIDE");
    open_window();
    change = argument_is(0, "row") ? change_row : change_all;
    if (argument_is(0, "column")) change = change_column;
    side = number_argument(1);
    make_terrain();
    build_program("uniform mat4 view_projection; in vec3 position; out float height;\n",
                  "void main() {\n"
                  "    gl_Position = view_projection * vec4(position, 1.0); height = position.y;\n"
                  "}\n",
                  "in float height; out vec4 color;\n"
                  "void main() { color = vec4(height / 3.0, 0.5, 0.2, 1.0); }\n");
    run(draw);
}
