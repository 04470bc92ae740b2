// Formats names, joins them, splits them again, and reads the number in each.
#include <stdio.h>

#include "counted_string.h"

static String join(const String *parts, int count) {
    size_t length = 0;
    for (int i = 0; i < count; i++)
        length += (i > 0) + parts[i].length;
    String joined = reserve_string(length);
    char *end = joined.bytes;
    for (int i = 0; i < count; i++) {
        if (i > 0) *end++ = ',';
        end = mempcpy(end, parts[i].bytes, parts[i].length);
    }
    return joined;
}

static String *split(String text, int *count) {
    *count = 1;
    for (size_t i = 0; i < text.length; i++)
        *count += text.bytes[i] == ',';
    String *parts = allocate(*count, sizeof *parts);
    const char *start = text.bytes;
    for (int i = 0; i < *count; i++) {
        const char *end = strchrnul(start, ',');
        parts[i] = new_string(start, end - start);
        start = end + 1;
    }
    return parts;
}

static unsigned round_trip(int count) {
    String *names = allocate(count, sizeof *names);
    for (int i = 0; i < count; i++)
        names[i] = item_name(i * 37);
    String line = join(names, count);
    int part_count;
    String *parts = split(line, &part_count);

    unsigned sum = 0;
    for (int i = 0; i < part_count; i++)
        sum += strtol(parts[i].bytes + strlen("item"), NULL, 10);
    free_strings(parts, part_count);
    free_strings(names, count);
    free(line.bytes);
    return sum;
}

int main(int argc, char **argv) {
    read_options(argc, argv, 2, "strings STRINGS ROUNDS");
    unsigned sum = 0;
    for (int round = number_argument(1); round > 0; round--)
        sum += round_trip(number_argument(0));
    printf("%d\n", (int)sum);
}
