// Loads a table of commas and quotes, and adds up its second column. Fields are cut in place.
#include <stdio.h>
#include <stdlib.h>

#include "frames.h"
#include "list.h"

typedef LIST(char *) Row;

static char *read_whole(const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file || fseek(file, 0, SEEK_END) != 0) die(path, "cannot be read");
    long size = ftell(file);
    char *text = allocate(size + 1, 1);
    rewind(file);
    if (fread(text, 1, size, file) != (size_t)size) die(path, "cannot be read");
    fclose(file);
    return text;
}

// Gives the byte that ended it.
static char cut_field(char **at) {
    char *from = *at, *end = from;
    if (*from == '"')
        for (from++; *from && (*from != '"' || *++from == '"'); from++)
            *end++ = *from;
    else
        for (; *from && *from != ',' && *from != '\n'; end++)
            from++;
    char last = *from;
    *end = '\0';
    *at = from + (last != '\0');
    return last;
}

int main(int argc, char **argv) {
    read_options(argc, argv, 2, "table FILE ROUNDS");
    int count = 0;
    double total = 0;
    for (int round = number_argument(1); round > 0; round--) {
        char *text = read_whole(argv[1]);
        LIST(Row) rows = {0};
        for (char *at = text; *at;) {
            Row row = {0};
            do
                PUSH(row, at);
            while (cut_field(&at) == ',');
            PUSH(rows, row);
        }
        for (int i = 0; i < rows.count; i++, count++) {
            total += rows.items[i].count > 1 ? strtod(rows.items[i].items[1], NULL) : 0;
            free(rows.items[i].items);
        }
        free(rows.items);
        free(text);
    }
    printf("%d %.2f\n", count, total);
}
