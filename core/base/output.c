#include "core/base/output.h"

#include "core/base/file.h"
#include "core/base/random.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#define MARK_ATTRIBUTE "user.cldiverge.written"

enum { LONGEST_MARK = 64 };

static const char *mark_for(Arena *arena, const Output *output, const char *path, Bytes contents) {
    uint64_t hash = hash_mix(hash_string(path_name(path)), hash_bytes(contents.at, contents.size));
    return string_format(arena, "%s %016" PRIx64, output->command, hash);
}

static bool is_input(const Output *output, const struct stat *file) {
    for (size_t i = 0; i < output->inputs.count; i++) {
        struct stat input;
        if (stat(output->inputs.at[i], &input) == 0 && input.st_dev == file->st_dev && input.st_ino == file->st_ino)
            return true;
    }
    return false;
}

static bool has_our_mark(const Output *output, const char *path) {
    char mark[LONGEST_MARK + 1] = "";
    if (getxattr(path, MARK_ATTRIBUTE, mark, LONGEST_MARK) <= 0) return false;
    Arena scratch = {0};
    Bytes contents;
    bool fits = file_read(&scratch, path, SIZE_MAX / 2, &contents, NULL) == STATUS_OK &&
                string_equal(mark, mark_for(&scratch, output, path, contents));
    arena_free(&scratch);
    return fits;
}

Status output_check(const Output *output, const char *path, Error *error) {
    struct stat file;
    if (stat(path, &file) != 0) return STATUS_OK;
    if (S_ISDIR(file.st_mode)) return fail(error, STATUS_INVALID, "cannot write %s: it is a folder", path);
    if (S_ISBLK(file.st_mode)) return fail(error, STATUS_INVALID, "cannot write %s: it is a disk", path);
    /* Nothing is lost from a pipe, a terminal, or an empty file such as mktemp(1) makes. */
    if (!S_ISREG(file.st_mode) || file.st_size == 0) return STATUS_OK;
    if (is_input(output, &file))
        return fail(error, STATUS_INVALID, "will not replace %s: it is the input. Choose another -o.", path);
    if (has_our_mark(output, path)) return STATUS_OK;
    return fail(error, STATUS_INVALID,
                "will not replace %s: it is not as `cldiverge %s` wrote it. Remove it, or choose another -o.", path,
                output->command);
}

Status output_write(const Output *output, const char *path, Bytes contents, Error *error) {
    if (file_holds(path, contents)) return STATUS_OK;
    TRY(output_check(output, path, error));
    TRY(file_write(path, contents, error));
    /* Where the file system keeps no such attributes this fails, and the file then counts as the user's. */
    const char *mark = mark_for(output->arena, output, path, contents);
    (void)setxattr(path, MARK_ATTRIBUTE, mark, strlen(mark), 0);
    return STATUS_OK;
}

Status output_discard(const Output *output, const char *path, Error *error) {
    if (output_check(output, path, NULL) != STATUS_OK || !has_our_mark(output, path)) return STATUS_OK;
    return unlink(path) == 0 ? STATUS_OK : fail_errno(error, "cannot remove %s", path);
}

Status output_claim(const char *folder, const char *const *names, size_t count, Error *error) {
    Arena scratch = {0};
    Status status = STATUS_OK;
    for (size_t i = 0; i < count && status == STATUS_OK; i++) {
        const char *path = path_join(&scratch, folder, names[i]);
        struct stat file;
        if (lstat(path, &file) == 0)
            status = fail(error, STATUS_INVALID,
                          "will not use %s: cldiverge did not write it, and needs that name. Move it, or choose "
                          "another -o.",
                          path);
    }
    arena_free(&scratch);
    return status;
}
