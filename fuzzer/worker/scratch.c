/* The folder that takes the driver's caches and temporary files, in $TMPDIR, or in /tmp if that is not set.
 * Its supervisor holds a lock on it and removes it;
 * if the supervisor was itself killed, the next worker finds the folder unlocked and removes it then. */
#include "fuzzer/worker/worker.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

static const char prefix[] = "cldiverge-scratch-";
enum { OPEN_FOLDER = O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC, LEAST_FREE_BYTES = 4 << 20 };

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *where) {
    (void)status, (void)kind, (void)where;
    remove(path);
    return 0;
}

static void remove_tree(const char *path) {
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}

static void remove_if_abandoned(const char *path) {
    int fd = open(path, OPEN_FOLDER);
    if (fd < 0) return;
    struct stat status;
    if (fstat(fd, &status) == 0 && status.st_uid == geteuid() && flock(fd, LOCK_EX | LOCK_NB) == 0) remove_tree(path);
    close(fd);
}

static void sweep(const char *parent) {
    DIR *folder = opendir(parent);
    if (!folder) return;
    for (struct dirent *entry; (entry = readdir(folder));) {
        if (strncmp(entry->d_name, prefix, strlen(prefix)) != 0) continue;
        char path[4096];
        if (snprintf(path, sizeof path, "%s/%s", parent, entry->d_name) < (int)sizeof path) remove_if_abandoned(path);
    }
    closedir(folder);
}

/* Another worker's sweep may take the folder before it is locked; then make another. */
static bool make_in(const char *parent, Scratch *scratch) {
    for (int attempt = 0; attempt < 8; attempt++) {
        int size = snprintf(scratch->path, sizeof scratch->path, "%s/%sXXXXXX", parent, prefix);
        errno = ENAMETOOLONG;
        if (size >= (int)sizeof scratch->path || !mkdtemp(scratch->path)) return false;
        scratch->lock = open(scratch->path, OPEN_FOLDER);
        if (scratch->lock < 0) continue;
        flock(scratch->lock, LOCK_EX);
        if (access(scratch->path, W_OK) == 0) return true;
        close(scratch->lock);
    }
    return false;
}

const char *scratch_make(Scratch *scratch) {
    static char trouble[PATH_MAX + 128];
    char parent[PATH_MAX];
    const char *named = getenv("TMPDIR"), *why = NULL;
    if (!named || !*named) named = "/tmp";
    struct statvfs disk;
    if (!realpath(named, parent) || statvfs(parent, &disk) != 0) {
        why = strerror(errno);
    } else if (disk.f_flag & ST_NOEXEC) {
        why = "it is mounted noexec, and drivers load the kernels that they have linked from there";
    } else {
        sweep(parent);
        if (make_in(parent, scratch)) return NULL;
        why = strerror(errno);
    }
    snprintf(trouble, sizeof trouble, "cannot make a folder for the driver in %s: %s; set TMPDIR to another", named,
             why);
    return trouble;
}

bool scratch_is_full(const Scratch *scratch) {
    struct statvfs disk;
    if (fstatvfs(scratch->lock, &disk) != 0) return false;
    return (disk.f_blocks && (uint64_t)disk.f_bavail * disk.f_frsize < LEAST_FREE_BYTES) ||
           (disk.f_files && disk.f_favail < 16);
}

void scratch_remove(const Scratch *scratch) {
    remove_tree(scratch->path);
    close(scratch->lock);
}
