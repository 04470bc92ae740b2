// Names the GL driver that the benchmark runs on.
#include <stdio.h>

#include "window.h"

int main(void) {
    open_window();
    printf("%s, OpenGL %s\n", glGetString(GL_RENDERER), glGetString(GL_VERSION));
}
