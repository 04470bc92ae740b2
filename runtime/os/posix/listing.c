// Alone in its file, as the compiler links it too.
#include "../file.h"

#include <dirent.h>
#include <errno.h>

int ssc_os_list_folder(const char *path, void (*visit)(const char *name, void *state),
                       void *state) {
    DIR *listing = opendir(path);
    if (!listing) return errno;
    for (const struct dirent *file; (file = readdir(listing));)
        visit(file->d_name, state);
    closedir(listing);
    return 0;
}
