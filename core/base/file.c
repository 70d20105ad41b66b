#include "core/base/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <glib.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define PARTIAL_PREFIX ".cldiverge-partial-"

enum { OPEN_FOLDERS = 16 };

static bool is_plain_file(const char *path) {
    return g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

static Status read_to_end(int descriptor, const char *path, size_t limit, Text *contents, Error *error) {
    char chunk[1 << 16];
    for (;;) {
        ssize_t got = read(descriptor, chunk, sizeof chunk);
        if (got < 0 && errno == EINTR) continue;
        if (got < 0) return fail_errno(error, "cannot read %s", path);
        text_add_bytes(contents, chunk, (size_t)got);
        if (contents->size > limit) return fail(error, STATUS_LIMIT, "%s is larger than %zu bytes", path, limit);
        if (got == 0) return STATUS_OK;
    }
}

Status file_read(Arena *arena, const char *path, size_t limit, Bytes *out, Error *error) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return fail_errno(error, "cannot read %s", path);
    Text contents = {.arena = arena};
    Status status = read_to_end(descriptor, path, limit, &contents, error);
    close(descriptor);
    *out = (Bytes){(const uint8_t *)text_string(&contents), contents.size};
    return status;
}

/* Renaming over /dev/stdout, a pipe or a link would replace it, and whatever is behind it would get nothing. */
static Status write_through(const char *path, Bytes contents, Error *error) {
    FILE *stream = fopen(path, "we");
    if (!stream) return fail_errno(error, "cannot write %s", path);
    bool whole = fwrite(contents.at, 1, contents.size, stream) == contents.size;
    return fclose(stream) == 0 && whole ? STATUS_OK : fail_errno(error, "cannot write %s", path);
}

Status file_write(const char *path, Bytes contents, Error *error) {
    struct stat existing;
    if (lstat(path, &existing) == 0 && !S_ISREG(existing.st_mode)) return write_through(path, contents, error);

    /* GLib would name the temporary file PATH.XXXXXX, which folder_sweep() could not tell from a user's PATH.BACKUP. */
    g_autofree char *partial =
        g_strdup_printf("%.*s" PARTIAL_PREFIX "%d", (int)(path_name(path) - path), path, gettid());
    if (g_file_set_contents_full(partial, (const char *)contents.at, (gssize)contents.size, G_FILE_SET_CONTENTS_DURABLE,
                                 0666, NULL) &&
        rename(partial, path) == 0)
        return STATUS_OK;
    Status status = fail_errno(error, "cannot write %s", path);
    unlink(partial);
    return status;
}

bool file_holds(const char *path, Bytes contents) {
    Arena scratch = {0};
    Bytes held;
    bool same = is_plain_file(path) && file_read(&scratch, path, contents.size, &held, NULL) == STATUS_OK &&
                held.size == contents.size && memcmp(held.at, contents.at, held.size) == 0;
    arena_free(&scratch);
    return same;
}

bool file_exists(const char *path) {
    return access(path, F_OK) == 0;
}

bool file_is_folder(const char *path) {
    return g_file_test(path, G_FILE_TEST_IS_DIR);
}

Status folder_make(const char *path, Error *error) {
    char prefix[PATH_MAX];
    size_t size = strlen(path);
    if (size == 0 || size >= sizeof prefix) return fail(error, STATUS_INVALID, "'%s' cannot name a folder", path);
    for (size_t end = 1; end <= size; end++) {
        if (path[end] != '/' && path[end] != '\0') continue;
        snprintf(prefix, sizeof prefix, "%.*s", (int)end, path);
        if (file_is_folder(prefix) || mkdir(prefix, 0777) == 0) continue;
        if (errno != EEXIST) return fail_errno(error, "cannot make the folder %s", prefix);
        if (!file_is_folder(prefix)) return fail(error, STATUS_SYSTEM, "%s exists and is not a folder", prefix);
    }
    return STATUS_OK;
}

Status folder_list(Arena *arena, const char *path, const char *suffix, bool deep, StringList *out, Error *error) {
    DIR *folder = opendir(path);
    if (!folder) return fail_errno(error, "cannot read the folder %s", path);
    StringList entries = {0};
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder))
        if (entry->d_name[0] != '.') list_push(arena, &entries, path_join(arena, path, entry->d_name));
    closedir(folder);

    strings_sort(entries);
    for (size_t i = 0; i < entries.count; i++) {
        const char *entry = entries.at[i];
        if (!file_is_folder(entry)) {
            /* Reading a pipe or a device may never end. A broken link stays, so that its reader names it. */
            bool is_special = file_exists(entry) && !is_plain_file(entry);
            if (string_ends_with(entry, suffix) && !is_special) list_push(arena, out, entry);
        } else if (deep && !g_file_test(entry, G_FILE_TEST_IS_SYMLINK)) {
            TRY(folder_list(arena, entry, suffix, deep, out, error));
        }
    }
    return STATUS_OK;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path) != 0 && errno != ENOENT ? -1 : 0;
}

Status folder_remove(const char *path, Error *error) {
    if (nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS) == 0 || errno == ENOENT) return STATUS_OK;
    return fail_errno(error, "cannot remove %s", path);
}

static int remove_if_partial(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status;
    if (kind == FTW_F && string_starts_with(path + walk->base, PARTIAL_PREFIX)) unlink(path);
    return 0;
}

void folder_sweep(const char *path) {
    nftw(path, remove_if_partial, OPEN_FOLDERS, FTW_PHYS);
}

const char *path_join(Arena *arena, const char *folder, const char *name) {
    return string_format(arena, "%s%s%s", folder, string_ends_with(folder, "/") ? "" : "/", name);
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_folder(Arena *arena, const char *path) {
    size_t size = (size_t)(path_name(path) - path);
    return size == 0 ? "." : string_slice(arena, path, size == 1 ? 1 : size - 1);
}
