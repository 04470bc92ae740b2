// The markers and insects of the mixed 2D frames: the C side of ssc/markers.ssc and ssc/swarm.ssc.
#pragma once

#include <stdio.h>

#include "frames.h"

enum { ICONS = 8, ICON_SIZE = 8, DIGIT_WIDTH = 8, DIGIT_HEIGHT = 10, DIGIT_ADVANCE = 7 };

typedef struct {
    float x, y;
    int kind, level;
    char label[4];
} Marker;

typedef struct {
    float x, y;
    int kind;
} Insect;

static inline Marker *make_markers(int count) {
    Marker *markers = allocate(count, sizeof *markers);
    for (int i = 0; i < count; i++) {
        int left = i % 50 * 25, top = i / 50 * 18;
        markers[i] = (Marker){(float)left, (float)top, i * i % 1021 % ICONS, i % 7, ""};
        snprintf(markers[i].label, sizeof markers[i].label, "%d", 10 + i * 37 % 90);
    }
    return markers;
}

static inline float bar_width(const Marker *marker, int frame) {
    return (float)(2 + (marker->level + frame) % 7);
}

static inline Insect *make_insects(int count) {
    Insect *insects = allocate(count, sizeof *insects);
    for (int i = 0; i < count; i++)
        insects[i] = (Insect){(float)(i % 1259 * 37 % 1259), (float)(i % 709 * 53 % 709),
                              i % 1009 * (i % 1013) % 1021 % ICONS};
    return insects;
}
