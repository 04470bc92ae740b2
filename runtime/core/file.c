// Text files and standard input.
#include "os/file.h"
#include "core/buffer.h"
#include "core/bytes.h"
#include "core/print.h"
#include "core/utf8.h"
#include "ssc.h"

#include <errno.h>
#include <stdio.h>

static bool is_whole_path(SscString path) {
    return strlen(ssc_string_to_c(path)) == (size_t)path.length;
}

bool ssc_read_file(SscString path, SscString *text, SscSite site) {
    SscBytes raw = {0};
    int error = is_whole_path(path) ? ssc_read_bytes(ssc_string_to_c(path), &raw, site) : EINVAL;
    if (error == ENOENT) return false;
    const char *problem = error ? strerror(error) : ssc_as_text(raw, text, site);
    if (problem)
        ssc_fault(site, "cannot read %s: %s", ssc_describe(&ssc_type_String, &path, site).bytes,
                  problem);
    return true;
}

// Whoever is to write the input may be waiting to see a prompt. Only a read that can block flushes,
// so that a filter stays quick.
static void read_through_line_feed(SscBuffer *line) {
    char block[256];
    size_t size;
    do {
        size = ssc_os_read_input(block, sizeof block, ssc_flush_output);
        ssc_buffer_add(line, block, size);
    } while (size == sizeof block && block[size - 1] != '\n');
}

bool ssc_read_line(SscString *text, SscSite site) {
    static long lines_read; // of the process, as standard input is
    SscBuffer line;
    ssc_buffer_start(&line, site);
    read_through_line_feed(&line);
    if (ferror(stdin)) ssc_fault(site, "cannot read standard input: %s", strerror(errno));
    if (line.length == 0) return false;
    if (line.bytes[line.length - 1] == '\n') line.length--;
    if (line.length > 0 && line.bytes[line.length - 1] == '\r') line.length--;
    lines_read++;
    if (ssc_utf8_valid_length(line.bytes, line.bytes + line.length) < line.length)
        ssc_fault(site, "cannot read standard input: line %ld is not UTF-8", lines_read);
    SscBytes plain = ssc_as_utf8((SscBytes){line.bytes, line.length}, site);
    *text = ssc_string_of(plain.bytes, plain.size, site);
    return true;
}

SscString ssc_write_file(SscString path, SscString text) {
    int error = is_whole_path(path)
                    ? ssc_os_write_file(ssc_string_to_c(path), text.bytes, (size_t)text.length)
                    : EINVAL;
    return ssc_string_from_c(error ? strerror(error) : "");
}

SscString ssc_save_path(SscString name, SscSite site) {
    char path[SSC_OS_PATH_SIZE];
    if (!is_whole_path(name))
        ssc_fault(site, "cannot make the folder of \"%s\": %s", ssc_string_to_c(name),
                  strerror(EINVAL));
    int error = ssc_os_save_path(ssc_string_to_c(name), path);
    if (!path[0]) ssc_fault(site, "there is nowhere to save, as HOME is not set");
    if (error) ssc_fault(site, "cannot make the folder of \"%s\": %s", path, strerror(error));
    return ssc_string_from_c(path);
}
