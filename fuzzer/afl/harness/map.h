/* AFL++'s coverage map. Its start holds our features; an instrumented driver counts its edges in the rest. */
#pragma once

#include "core/base/list.h"

#include <stdbool.h>

enum { MAP_FEATURE_BYTES = 1 << 16 };

typedef struct {
    uint8_t *bytes; /* NULL if no AFL++ tool gave one */
    size_t size;
} CoverageMap;

typedef struct {
    uint32_t index;
    uint8_t count;
} Hit;
typedef LIST(Hit) HitList;

Status coverage_map_attach(CoverageMap *map, Error *error);
/* Call it once the drivers have been loaded: if none has counted an edge, the map shrinks to the features. */
void coverage_map_fit(CoverageMap *map);
bool coverage_map_has_edges(const CoverageMap *map);
void coverage_map_clear(const CoverageMap *map);
void coverage_map_mark(const CoverageMap *map, uint64_t feature);

HitList coverage_map_save(Arena *arena, const CoverageMap *map);
void coverage_map_restore(const CoverageMap *map, HitList hits);
