// Textures from RGBA image files, for the C peers.
#pragma once

#include <SDL_image.h>

#include "window.h"

// Leaves it bound, with the nearest filter.
static inline GLuint load_texture(const char *path) {
    SDL_Surface *image = IMG_Load(path);
    if (!image) die("image", IMG_GetError());
    GLuint texture = make_texture(image->w, image->h, image->pixels, GL_NEAREST);
    SDL_FreeSurface(image);
    return texture;
}

static inline void repeat_with_mipmaps(void) {
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_REPEAT);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_REPEAT);
}

static inline void bind_texture(GLuint texture) {
    static GLuint bound;
    if (texture != bound) glBindTexture(GL_TEXTURE_2D, texture);
    bound = texture;
}
