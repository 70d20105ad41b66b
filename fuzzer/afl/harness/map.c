/* The shared memory that AFL++'s tools name in the environment. Workers inherit the name and attach by themselves. */
#include "fuzzer/afl/harness/map.h"

#include <stdlib.h>
#include <string.h>
#include <sys/shm.h>

/* The most that the greeting of the fork server can announce. */
enum { MOST_MAP_BYTES = 1 << 23 };

Status coverage_map_attach(CoverageMap *map, Error *error) {
    *map = (CoverageMap){0};
    const char *name = getenv("__AFL_SHM_ID");
    if (!name) return STATUS_OK;
    int id = (int)strtol(name, NULL, 10);
    struct shmid_ds segment;
    void *bytes = shmat(id, NULL, 0);
    if ((intptr_t)bytes == -1 || shmctl(id, IPC_STAT, &segment) != 0)
        return fail_errno(error, "cannot attach AFL++'s map");
    if (segment.shm_segsz < MAP_FEATURE_BYTES)
        return fail(error, STATUS_INVALID, "AFL_MAP_SIZE must be at least %d", MAP_FEATURE_BYTES);
    *map = (CoverageMap){bytes, segment.shm_segsz < MOST_MAP_BYTES ? segment.shm_segsz : MOST_MAP_BYTES};
    return STATUS_OK;
}

void coverage_map_fit(CoverageMap *map) {
    for (size_t i = MAP_FEATURE_BYTES; i < map->size; i++)
        if (map->bytes[i]) return;
    if (map->bytes) map->size = MAP_FEATURE_BYTES;
}

bool coverage_map_has_edges(const CoverageMap *map) {
    return map->size > MAP_FEATURE_BYTES;
}

void coverage_map_clear(const CoverageMap *map) {
    if (map->bytes) memset(map->bytes, 0, map->size);
}

void coverage_map_mark(const CoverageMap *map, uint64_t feature) {
    /* The tools treat the first byte as their own. */
    if (map->bytes) map->bytes[1 + feature % (MAP_FEATURE_BYTES - 1)] = 1;
}

HitList coverage_map_save(Arena *arena, const CoverageMap *map) {
    HitList hits = {0};
    for (size_t i = 0; i < map->size; i++)
        if (map->bytes[i]) list_push(arena, &hits, (Hit){(uint32_t)i, map->bytes[i]});
    return hits;
}

void coverage_map_restore(const CoverageMap *map, HitList hits) {
    coverage_map_clear(map);
    for (size_t i = 0; i < hits.count; i++) map->bytes[hits.at[i].index] = hits.at[i].count;
}
