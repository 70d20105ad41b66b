/* Finds our own files from the path of the running program, so that a build or an installation can be moved. */
#include "fuzzer/target/resources.h"

#include "core/base/file.h"

#include <glib.h>

static Status find(Arena *arena, const char *area, const char *name, const char **path, Error *error) {
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    if (!program) return fail_errno(error, "cannot read /proc/self/exe");
    const char *folder = path_folder(arena, string_copy(arena, program));
    if (!file_exists(path_join(arena, folder, "cldiverge-worker")))
        folder = string_format(arena, "%s/%s/cldiverge", path_folder(arena, folder), area);
    *path = path_join(arena, folder, name);
    if (file_exists(*path)) return STATUS_OK;
    return fail(error, STATUS_SYSTEM, "cannot find %s in %s; run `make`, or install again", name, folder);
}

Status resource_program(Arena *arena, const char *name, const char **path, Error *error) {
    return find(arena, "lib", name, path, error);
}

Status resource_folder(Arena *arena, const char *name, const char **path, Error *error) {
    return find(arena, "share", name, path, error);
}
