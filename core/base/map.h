/* A hash table from 64-bit keys (hashes or addresses) to 64-bit values, in an arena. A zeroed Map is empty. */
#pragma once

#include "core/base/arena.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t key;
    union {
        uint64_t number;
        void *pointer;
    };
    bool used;
} MapEntry;

typedef struct {
    MapEntry *entries;
    size_t count, capacity;
} Map;

/* NULL if the key is absent. */
MapEntry *map_find(const Map *map, uint64_t key);
/* The key's entry, added with a zero value if it was absent. Valid until the next addition. */
MapEntry *map_entry(Arena *arena, Map *map, uint64_t key);
/* For a Map used as a set: whether the key is new. */
bool map_add(Arena *arena, Map *map, uint64_t key);
