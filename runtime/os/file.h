// Files and folders. Paths are UTF-8, with `/` between their parts. An int result is 0 or an errno.
#pragma once

#include <stdint.h>
#include <stdio.h>

// For reading bytes. Gives NULL, and sets errno, if it cannot.
FILE *ssc_os_open(const char *path);

// As fread, but a signal does not cut it short.
size_t ssc_os_read(FILE *file, char *bytes, size_t room);

// 0 for a pipe, a device or a folder, and if there is nothing.
int64_t ssc_os_file_size(const char *path);

// Replaces the file whole, or not at all.
int ssc_os_write_file(const char *path, const char *bytes, size_t size);
int ssc_os_remove_file(const char *path);

// It is no error if the folder is there already.
int ssc_os_make_folder(const char *path);
int ssc_os_list_folder(const char *path, void (*visit)(const char *name, void *state), void *state);

enum { SSC_OS_PATH_SIZE = 4096 };

// Where a program keeps the file `name` for this user. It makes the folders that are missing.
// `path` is left empty if the user has no such place.
int ssc_os_save_path(const char *name, char path[SSC_OS_PATH_SIZE]);

// Follows a line of standard output or error, so that a terminal shows it at once.
void ssc_os_end_line(FILE *stream);

// Reads standard input up to and including a line feed, or until `room` or the input runs out, and
// gives the count of bytes. Calls `before_waiting` whenever there may be none at hand.
size_t ssc_os_read_input(char *bytes, size_t room, void (*before_waiting)(void));
