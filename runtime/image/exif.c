// Finds the orientation in a JPEG's Exif segment, which is laid out as a small TIFF file.
#include "image/texels.h"

#include <string.h>

enum { START = 0xFFD8, EXIF = 0xFFE1, SCAN = 0xFFDA, ORIENTATION = 0x0112, UPRIGHT = 1 };

typedef struct {
    const unsigned char *bytes;
    size_t size;
    bool little_endian;
} Data;

// What lies beyond the end reads as 0.
static size_t number_at(Data data, size_t at, size_t width) {
    size_t number = 0;
    for (size_t i = 0; i < width && at + width <= data.size; i++)
        number = number << 8 | data.bytes[data.little_endian ? at + width - 1 - i : at + i];
    return number;
}

// Each entry of a directory has a tag, a type, a count and a value.
static int orientation_in(Data tiff) {
    enum { ENTRY = 12, VALUE = 8 };
    tiff.little_endian = number_at(tiff, 0, 1) == 'I';
    size_t directory = number_at(tiff, 4, 4);
    for (size_t i = 0; i < number_at(tiff, directory, 2); i++) {
        size_t entry = directory + 2 + i * ENTRY, value = number_at(tiff, entry + VALUE, 2);
        if (number_at(tiff, entry, 2) == ORIENTATION && value >= 1 && value <= 8) return (int)value;
    }
    return UPRIGHT;
}

int ssc_exif_orientation(const SscAsset *asset) {
    enum { HEADER = 10 }; // the marker, the length and "Exif\0\0"
    Data file = {asset->bytes, asset->size, false};
    if (number_at(file, 0, 2) != START) return UPRIGHT;
    for (size_t at = 2; at + HEADER < file.size; at += 2 + number_at(file, at + 2, 2)) {
        size_t marker = number_at(file, at, 2);
        if (marker == SCAN) break;
        if (marker == EXIF && memcmp(file.bytes + at + 4, "Exif", 4) == 0)
            return orientation_in((Data){file.bytes + at + HEADER, file.size - at - HEADER, false});
    }
    return UPRIGHT;
}
