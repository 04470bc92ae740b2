// assimp 5.2 passes over an indented line, a vertex with `.5` or with seven numbers, and a bad
// index of a normal, so that what follows is numbered wrongly. OBJ has no mark at its end, so a cut
// shows only in a last line that is too short, or in vertices that no face follows.
#include "model/obj.h"
#include "core/heap.h"
#include "core/text.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

// In the order of a corner's indices.
typedef enum { VERTEX, TEXCOORD, NORMAL, KIND_COUNT } Kind;
static const char *const keywords[KIND_COUNT] = {"v", "vt", "vn"};
static const char *const kind_names[KIND_COUNT] = {"vertex", "texture coordinate", "normal"};

enum { COLORED = 6 }; // the numbers of a vertex with a colour

typedef struct {
    const char *start, *end;
} Word;

typedef struct {
    const char *at, *end;
    long line;
    char *out;
    const char *problem;

    long total[KIND_COUNT], so_far[KIND_COUNT], highest_used[KIND_COUNT];
    bool has_colors;
    long awaits_face; // the line of something that only a later face would use, or 0
} Reader;

SSC_PRINTF(2) static void reject(Reader *reader, const char *format, ...) {
    enum { LONGEST = 128 };
    if (reader->problem) return;
    char *problem = ssc_heap_allocate(LONGEST, false, NULL);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(problem, LONGEST, format, arguments);
    va_end(arguments);
    reader->problem = problem;
}

static bool is_line_end(const Reader *reader, const char *at) {
    return at == reader->end || *at == '\n' || *at == '\r';
}

static bool is_continuation(const Reader *reader, const char *at) {
    return *at == '\\' && is_line_end(reader, at + 1);
}

static bool is_blank(char c) {
    return (unsigned char)c <= ' ';
}

static void skip_line(Reader *reader) {
    while (!is_line_end(reader, reader->at))
        reader->at++;
    if (reader->at < reader->end && *reader->at == '\r') reader->at++;
    if (reader->at < reader->end && *reader->at == '\n') reader->at++;
    reader->line++;
}

// Gives false at the end of the line, and at a comment.
static bool take_word(Reader *reader, Word *word) {
    while (!is_line_end(reader, reader->at)) {
        if (is_continuation(reader, reader->at)) {
            if (reader->at + 1 == reader->end)
                reject(reader, "line %ld is cut short", reader->line);
            skip_line(reader);
        } else if (is_blank(*reader->at)) {
            reader->at++;
        } else {
            break;
        }
    }
    const char *at = word->start = reader->at;
    while (at < reader->end && !is_blank(*at) && *at != '#' && !is_continuation(reader, at))
        at++;
    word->end = reader->at = at;
    return word->end > word->start;
}

static bool is(Word word, const char *text) {
    size_t length = (size_t)(word.end - word.start);
    return length == strlen(text) && memcmp(word.start, text, length) == 0;
}

static Kind kind_of(Word keyword) {
    Kind kind = VERTEX;
    while (kind < KIND_COUNT && !is(keyword, keywords[kind]))
        kind++;
    return kind;
}

static void put(Reader *reader, const char *text) {
    reader->out = ssc_put_bytes(reader->out, text, strlen(text));
}

static void put_word(Reader *reader, Word word) {
    reader->out = ssc_put_bytes(reader->out, word.start, (size_t)(word.end - word.start));
}

// The letters begin `nan` and `inf`.
static bool is_number(Word word) {
    return isdigit((unsigned char)*word.start) ||
           (word.end - word.start > 1 && strchr("-+.nNiI", *word.start));
}

static int take_numbers(Reader *reader, Word numbers[COLORED]) {
    int count = 0;
    while (count < COLORED && take_word(reader, &numbers[count]) && is_number(numbers[count]))
        count++;
    return count;
}

// assimp needs a colour on every vertex or on none. A fourth number is a divisor to it.
static void tidy_numbers(Reader *reader, Kind kind) {
    Word numbers[COLORED];
    int count = take_numbers(reader, numbers), least = kind == TEXCOORD ? 1 : 3;
    if (count < least)
        reject(reader, "line %ld needs %d number%s", reader->line, least, least > 1 ? "s" : "");
    int most = kind != VERTEX ? 3 : count == COLORED ? COLORED : reader->has_colors ? 3 : 4;
    for (int i = 0; i < count && i < most; i++) {
        put(reader, *numbers[i].start == '.' ? " 0" : " ");
        put_word(reader, numbers[i]);
    }
    if (count == 1) put(reader, " 0");
    if (kind == VERTEX && reader->has_colors && count < COLORED) put(reader, " 1 1 1");

    bool unused = ++reader->so_far[kind] > reader->highest_used[kind];
    bool breaks_off = reader->at == reader->end && reader->highest_used[VERTEX] > 0;
    if (unused && (kind == TEXCOORD || breaks_off)) reader->awaits_face = reader->line;
}

// A negative index counts back from the last one so far.
static void tidy_index(Reader *reader, Kind kind, Word word) {
    bool backwards = *word.start == '-';
    const char *digits = word.start + (backwards || *word.start == '+');
    while (digits < word.end && *digits == '0')
        digits++;
    long index = 0, limit = backwards ? reader->so_far[kind] : reader->total[kind];
    for (const char *at = digits; at < word.end && index <= limit; at++)
        index = isdigit((unsigned char)*at) ? 10 * index + (*at - '0') : limit + 1;
    if (index < 1 || index > limit)
        reject(reader, "line %ld refers to %s %.*s of %ld", reader->line, kind_names[kind],
               (int)(word.end - word.start), word.start, limit);
    if (backwards) put(reader, "-");
    put_word(reader, (Word){digits, word.end});
    if (backwards) index = limit + 1 - index;
    if (index > reader->highest_used[kind]) reader->highest_used[kind] = index;
}

// Gives a bit for each index of `v/vt/vn` that is there. Those of a kind that the file has none of
// are left out, since nothing is lost with them.
static unsigned tidy_corner(Reader *reader, Word corner) {
    unsigned given = 0;
    const char *at = corner.start;
    for (Kind kind = VERTEX; kind < KIND_COUNT && at < corner.end; kind++) {
        Word index = {at, at};
        while (index.end < corner.end && *index.end != '/')
            index.end++;
        at = index.end + (index.end < corner.end);
        put(reader, kind == VERTEX ? " " : "/");
        if (index.end == index.start) continue;
        given |= 1U << kind;
        if (kind == VERTEX || reader->total[kind] > 0) tidy_index(reader, kind, index);
    }
    return given;
}

// Some exporters write an edge as a face of two corners, so only the file's last line must be
// whole.
static void tidy_corners(Reader *reader, int least) {
    int count = 0;
    unsigned first = 0, last = 0;
    for (Word corner; take_word(reader, &corner); count++) {
        last = tidy_corner(reader, corner);
        if (count == 0) first = last;
    }
    if (reader->at == reader->end && (count < least || last != first))
        reject(reader, "line %ld is cut short", reader->line);
    reader->awaits_face = 0;
}

// A name may hold `#`. A backslash at its end would make assimp seek the next line for ever.
static void copy_rest(Reader *reader) {
    while (!is_line_end(reader, reader->at)) {
        if (is_continuation(reader, reader->at))
            skip_line(reader);
        else
            *reader->out++ = *reader->at++;
    }
    while (reader->out[-1] == '\\')
        reader->out--;
}

static void tidy_line(Reader *reader) {
    Word keyword;
    if (!take_word(reader, &keyword)) return;
    put_word(reader, keyword);
    Kind kind = kind_of(keyword);
    if (kind < KIND_COUNT)
        tidy_numbers(reader, kind);
    else if (is(keyword, "f") || is(keyword, "l") || is(keyword, "p"))
        tidy_corners(reader, is(keyword, "f") ? 3 : is(keyword, "l") ? 2 : 1);
    else
        copy_rest(reader);
    put(reader, "\n");
}

// A face may come before its vertices.
static void take_stock(Reader *reader) {
    for (Reader ahead = *reader; ahead.at < ahead.end; skip_line(&ahead)) {
        Word keyword, numbers[COLORED];
        Kind kind = take_word(&ahead, &keyword) ? kind_of(keyword) : KIND_COUNT;
        if (kind < KIND_COUNT) reader->total[kind]++;
        if (kind == VERTEX && take_numbers(&ahead, numbers) == COLORED) reader->has_colors = true;
    }
}

SscAsset ssc_tidy_obj(SscAsset file) {
    const char *text = (const char *)file.bytes;
    // No line grows to more than twice its length, but for a last one that is cut short.
    char *tidy = ssc_heap_allocate(2 * file.size + sizeof "v 0 1 1 1\n", false, NULL);
    Reader reader = {.at = text, .end = text + file.size, .line = 1};
    tidy[0] = '\n'; // copy_rest looks back
    reader.out = tidy + 1;
    take_stock(&reader);
    for (; reader.at < reader.end && !reader.problem; skip_line(&reader))
        tidy_line(&reader);
    if (reader.awaits_face)
        reject(&reader, "it is cut short: no face follows line %ld", reader.awaits_face);
    file.bytes = (const unsigned char *)tidy;
    file.size = (size_t)(reader.out - tidy);
    file.problem = reader.problem;
    return file;
}
