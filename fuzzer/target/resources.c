/* Finds our own files from the path of the running program, so that a build or an installation can be moved. */
#include "fuzzer/target/resources.h"

#include "core/base/file.h"

#include <limits.h>
#include <unistd.h>

/* How far below the top of a checkout a program may be: build/sanitized/tests/AREA. */
enum { DEEPEST_BUILD = 5 };

static Status own_folder(Arena *arena, const char **folder, Error *error) {
    char path[PATH_MAX];
    ssize_t size = readlink("/proc/self/exe", path, sizeof path);
    if (size < 0) return fail_errno(error, "cannot read /proc/self/exe");
    *folder = path_folder(arena, string_slice(arena, path, (size_t)size));
    return STATUS_OK;
}

/* Installed, a program is in PREFIX/bin or PREFIX/lib/cldiverge, and its files are in PREFIX/`area`/cldiverge. */
static Status find(Arena *arena, const char *area, const char *name, const char **path, Error *error) {
    const char *start = NULL;
    TRY(own_folder(arena, &start, error));
    const char *folder = start;
    for (int up = 0; up <= DEEPEST_BUILD; up++, folder = path_folder(arena, folder)) {
        *path = string_format(arena, "%s/%s/cldiverge/%s", folder, area, name);
        if (up > 0 && up <= 2 && file_exists(*path)) return STATUS_OK;
        /* Higher up, only a build folder or a checkout of ours counts. */
        bool ours = up == 0 || file_exists(path_join(arena, folder, "libcldiverge.a")) ||
                    file_exists(path_join(arena, folder, "fuzzer/target/resources.c"));
        *path = path_join(arena, folder, name);
        if (ours && file_exists(*path)) return STATUS_OK;
    }
    return fail(error, STATUS_SYSTEM, "cannot find %s in %s or in ../%s/cldiverge; run `make`, or install again", name,
                start, area);
}

Status resource_program(Arena *arena, const char *name, const char **path, Error *error) {
    return find(arena, "lib", name, path, error);
}

Status resource_folder(Arena *arena, const char *name, const char **path, Error *error) {
    return find(arena, "share", name, path, error);
}
