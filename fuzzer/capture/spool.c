/* The layer's side of the spool. */
#include "fuzzer/capture/layer.h"

#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

SpoolTable *spool;
static char folder[PATH_MAX / 2]; /* by name, since a program may close descriptors that it does not know */

bool spool_open(void) {
    const char *named = getenv(SPOOL_VARIABLE);
    if (!named || snprintf(folder, sizeof folder, "%s", named) >= (int)sizeof folder) return false;
    char path[PATH_MAX];
    (void)snprintf(path, sizeof path, "%s/" SPOOL_TABLE, folder);
    int file = open(path, O_RDWR | O_CLOEXEC);
    if (file < 0) return false;
    void *table = mmap(NULL, sizeof *spool, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    close(file);
    if (table == MAP_FAILED) return false;
    spool = table;
    spool->layers_loaded++;
    return true;
}

/* FNV-1a, never 0. */
uint64_t spool_hash(uint64_t hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) hash = (hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001b3U;
    return hash ? hash : 1;
}

/* The key's place in a set, or `size` if it has none. A key that is absent is added if `added` is given. */
static size_t set_find(_Atomic uint64_t *keys, size_t size, uint64_t key, bool *added) {
    for (size_t probe = 0; probe < size; probe++) {
        size_t at = (key + probe) % size;
        uint64_t found = keys[at];
        if (!found && !added) break;
        if (!found && atomic_compare_exchange_strong(&keys[at], &found, key)) {
            *added = true;
            return at;
        }
        if (found == key) return at;
    }
    return size;
}

SpoolKernel *spool_kernel(uint64_t key, const char *name) {
    char listed[SPOOL_WANTED];
    (void)snprintf(listed, sizeof listed, ",%s,", name);
    if (*spool->wanted && !strstr(spool->wanted, listed)) return NULL;
    bool added = false;
    size_t at = set_find(spool->kernel_keys, SPOOL_KERNELS, key, &added);
    if (at == SPOOL_KERNELS) {
        spool->overflow++;
        return NULL;
    }
    if (added) (void)snprintf(spool->kernels[at].name, SPOOL_NAME, "%s", name);
    return &spool->kernels[at];
}

static bool take(_Atomic uint64_t *used, uint64_t amount, uint64_t most) {
    if (atomic_fetch_add(used, amount) + amount <= most) return true;
    atomic_fetch_sub(used, amount);
    return false;
}

Skip spool_admit(SpoolKernel *kernel, uint64_t launch_key, uint64_t bytes) {
    if (set_find(spool->launch_keys, SPOOL_LAUNCHES, launch_key, NULL) < SPOOL_LAUNCHES) return SKIP_REPEATED;
    if (bytes > spool->bytes_per_launch) return SKIP_TOO_LARGE;
    if (!take(&kernel->recorded, 1, spool->launches_per_kernel)) return SKIP_ENOUGH;
    if (!take(&spool->bytes, bytes, spool->bytes_in_all)) {
        kernel->recorded--;
        return SKIP_SPOOL_FULL;
    }
    bool added = false;
    bool fits = set_find(spool->launch_keys, SPOOL_LAUNCHES, launch_key, &added) < SPOOL_LAUNCHES;
    return added ? SKIP_NONE : fits ? SKIP_REPEATED : SKIP_SPOOL_FULL;
}

static void record_path(char path[PATH_MAX], uint64_t number, const char *ending) {
    (void)snprintf(path, PATH_MAX, "%s/%012" PRIu64 ".%s", folder, number, ending);
}

static bool write_frame(FILE *file, const Message *message) {
    size_t size = message_encode(message, NULL, 0);
    uint8_t *frame = malloc(size);
    bool written = frame && message_encode(message, frame, size) == size && fwrite(frame, 1, size, file) == size;
    free(frame);
    return written;
}

bool spool_write(uint64_t number, const char *source, const char *options, const WireTrial *trial) {
    char partial[PATH_MAX], path[PATH_MAX], working[PATH_MAX];
    record_path(partial, number, "partial");
    record_path(path, number, trial ? "launch" : "build");
    FILE *file = fopen(partial, "wxe");
    if (!file) return false;
    const char *where = getcwd(working, sizeof working) ? working : "/";
    bool written =
        write_frame(file, &(Message){.kind = MESSAGE_KERNEL, .text = where}) &&
        write_frame(file, &(Message){.kind = MESSAGE_BUILD, .build = {.options = options, .source = source}}) &&
        (!trial || write_frame(file, &(Message){.kind = MESSAGE_TRIAL, .trial = *trial}));
    return fclose(file) == 0 && written && rename(partial, path) == 0;
}

void spool_remove_build(uint64_t number) {
    char path[PATH_MAX];
    record_path(path, number, "build");
    unlink(path);
}
