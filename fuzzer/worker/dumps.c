/* Brings back the files in which a driver has left its IR. */
#include "fuzzer/worker/server.h"

#include <fts.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { MOST_DUMPS = 16, LARGEST_FILE = 64 << 20 };

Blob read_whole_file(const char *path) {
    struct stat status;
    bool is_fit = stat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_size <= LARGEST_FILE;
    FILE *file = is_fit ? fopen(path, "re") : NULL;
    if (!file) return (Blob){0};
    uint8_t *bytes = server_allocate((size_t)status.st_size, 1);
    Blob contents = {bytes, fread(bytes, 1, (size_t)status.st_size, file)};
    fclose(file);
    return contents;
}

static bool has_ending(const char *name, WireTexts endings) {
    for (size_t i = 0; i < endings.count; i++) {
        size_t size = strlen(name), ending = strlen(endings.at[i]);
        if (size >= ending && strcmp(name + size - ending, endings.at[i]) == 0) return true;
    }
    return false;
}

static int by_name(const FTSENT **a, const FTSENT **b) {
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

void serve_dumps(const Server *server, WireTexts endings) {
    Blob results[2 * MOST_DUMPS];
    size_t count = 0;
    FTS *walk = fts_open((char *[]){(char *)server->scratch, NULL}, FTS_PHYSICAL | FTS_NOCHDIR, by_name);
    for (FTSENT *entry; walk && count < 2 * MOST_DUMPS && (entry = fts_read(walk));) {
        if (entry->fts_info != FTS_F || !has_ending(entry->fts_name, endings)) continue;
        size_t size = entry->fts_namelen;
        results[count++] = (Blob){memcpy(server_allocate(size, 1), entry->fts_name, size), size};
        results[count++] = read_whole_file(entry->fts_path);
    }
    if (walk) fts_close(walk);
    reply_done(server, "", results, count);
    while (count) free((void *)results[--count].at);
}
