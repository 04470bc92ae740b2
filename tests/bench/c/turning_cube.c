// ssc/turning_cube.ssc as a whole C program with SDL and cglm. Only its build is timed, with glad
// compiled ahead. Given a file name, it saves its first frame there as a BMP and ends.
#include <SDL.h>
#include <cglm/cglm.h>
#include <glad/gl.h>

enum { WIDTH = 480, HEIGHT = 270 };

static void attach(GLuint program, GLenum stage, const char *text) {
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &text, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
}

static GLuint build_program(void) {
    GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER,
           "#version 330 core\n"
           "layout(location = 0) in vec3 corner; uniform mat4 camera, model; out vec3 normal;\n"
           "void main() {\n"
           "    gl_Position = camera * model * vec4(corner, 1.0); normal = mat3(model) * corner;\n"
           "}\n");
    attach(program, GL_FRAGMENT_SHADER,
           "#version 330 core\n"
           "in vec3 normal; out vec4 color;\n"
           "void main() {\n"
           "    float light = max(dot(normalize(normal), vec3(0.6, 0.0, 0.8)), 0.1);\n"
           "    color = vec4(vec3(1.0, 0.5, 0.2) * light, 1.0);\n"
           "}\n");
    glLinkProgram(program);
    return program;
}

static void upload_cube(void) {
    static const float corners[8][3] = {{-5, -5, -5}, {5, -5, -5}, {-5, 5, -5}, {5, 5, -5},
                                        {-5, -5, 5},  {5, -5, 5},  {-5, 5, 5},  {5, 5, 5}};
    static const GLuint strip[] = {6, 7, 4, 5, 1, 7, 3, 6, 2, 4, 0, 1, 2, 3};
    GLuint array, buffers[2];
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    glGenBuffers(2, buffers);
    glBindBuffer(GL_ARRAY_BUFFER, buffers[0]);
    glBufferData(GL_ARRAY_BUFFER, sizeof corners, corners, GL_STATIC_DRAW);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[1]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof strip, strip, GL_STATIC_DRAW);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 0, NULL);
    glEnableVertexAttribArray(0);
}

static void draw(GLuint program, float seconds) {
    mat4 projection, view, camera, model;
    glm_perspective(glm_rad(45), (float)WIDTH / HEIGHT, 0.01f, 1000, projection);
    glm_lookat((vec3){0, 10, 30}, GLM_VEC3_ZERO, GLM_YUP, view);
    glm_mat4_mul(projection, view, camera);
    glm_rotate_make(model, seconds + 0.5f, GLM_YUP);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glUseProgram(program);
    glUniformMatrix4fv(glGetUniformLocation(program, "camera"), 1, GL_FALSE, camera[0]);
    glUniformMatrix4fv(glGetUniformLocation(program, "model"), 1, GL_FALSE, model[0]);
    glDrawElements(GL_TRIANGLE_STRIP, 14, GL_UNSIGNED_INT, NULL);
}

static int save(const char *path) {
    SDL_Surface *picture =
        SDL_CreateRGBSurfaceWithFormat(0, WIDTH, HEIGHT, 24, SDL_PIXELFORMAT_RGB24);
    for (int y = 0; y < HEIGHT; y++)
        glReadPixels(0, HEIGHT - 1 - y, WIDTH, 1, GL_RGB, GL_UNSIGNED_BYTE,
                     (char *)picture->pixels + (long)y * picture->pitch);
    return SDL_SaveBMP(picture, path) != 0;
}

int main(int argc, char **argv) {
    SDL_Init(SDL_INIT_VIDEO);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    SDL_Window *window = SDL_CreateWindow("cube", 0, 0, WIDTH, HEIGHT, SDL_WINDOW_OPENGL);
    if (!window || !SDL_GL_CreateContext(window)) {
        SDL_Log("%s", SDL_GetError());
        return 1;
    }
    gladLoadGL((GLADloadfunc)SDL_GL_GetProcAddress);
    glEnable(GL_DEPTH_TEST);
    GLuint program = build_program();
    upload_cube();
    for (int frame = 0; !SDL_QuitRequested(); frame++) {
        draw(program, (float)frame / 60);
        if (argc > 1) return save(argv[1]);
        SDL_GL_SwapWindow(window);
    }
}
