#include "core/base/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define PARTIAL_PREFIX ".cldiverge-partial-"

enum { OPEN_FOLDERS = 16 };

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

static bool write_whole(int descriptor, Bytes contents) {
    for (size_t done = 0; done < contents.size;) {
        ssize_t written = write(descriptor, contents.at + done, contents.size - done);
        if (written < 0 && errno != EINTR) return false;
        if (written > 0) done += (size_t)written;
    }
    return true;
}

/* Renaming over /dev/stdout or a pipe would replace it, and the reader would get nothing. */
static Status write_in_place(const char *path, Bytes contents, Error *error) {
    int descriptor = open(path, O_WRONLY | O_TRUNC | O_CLOEXEC);
    if (descriptor < 0) return fail_errno(error, "cannot write %s", path);
    Status status = write_whole(descriptor, contents) ? STATUS_OK : fail_errno(error, "cannot write %s", path);
    close(descriptor);
    return status;
}

Status file_write(const char *path, Bytes contents, Error *error) {
    struct stat existing;
    if (lstat(path, &existing) == 0 && !S_ISREG(existing.st_mode)) return write_in_place(path, contents, error);

    char partial[PATH_MAX + 64];
    snprintf(partial, sizeof partial, "%.*s" PARTIAL_PREFIX "%d", (int)(path_name(path) - path), path, (int)gettid());
    int descriptor = open(partial, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (descriptor < 0) return fail_errno(error, "cannot write %s", path);
    bool done = write_whole(descriptor, contents) && fdatasync(descriptor) == 0 && rename(partial, path) == 0;
    Status status = done ? STATUS_OK : fail_errno(error, "cannot write %s", path);
    close(descriptor);
    if (!done) unlink(partial);
    return status;
}

bool file_exists(const char *path) {
    return access(path, F_OK) == 0;
}

bool file_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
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

static bool is_link(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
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
            if (string_ends_with(entry, suffix)) list_push(arena, out, entry);
        } else if (deep && !is_link(entry)) {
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
