/* Open addressing with linear probing, at most half full. */
#include "core/base/map.h"

static MapEntry *probe(const Map *map, uint64_t key) {
    size_t mask = map->capacity - 1;
    size_t index = ((key ^ (key >> 32)) * UINT64_C(0x9e3779b97f4a7c15) >> 32) & mask;
    while (map->entries[index].used && map->entries[index].key != key) index = (index + 1) & mask;
    return &map->entries[index];
}

MapEntry *map_find(const Map *map, uint64_t key) {
    if (map->count == 0) return NULL;
    MapEntry *entry = probe(map, key);
    return entry->used ? entry : NULL;
}

static void grow(Arena *arena, Map *map) {
    Map larger = {.count = map->count, .capacity = map->capacity ? 2 * map->capacity : 16};
    larger.entries = NEW_ARRAY(arena, MapEntry, larger.capacity);
    for (size_t i = 0; i < map->capacity; i++)
        if (map->entries[i].used) *probe(&larger, map->entries[i].key) = map->entries[i];
    *map = larger;
}

MapEntry *map_entry(Arena *arena, Map *map, uint64_t key) {
    if (2 * map->count >= map->capacity) grow(arena, map);
    MapEntry *entry = probe(map, key);
    if (!entry->used) {
        *entry = (MapEntry){.key = key, .used = true};
        map->count++;
    }
    return entry;
}

bool map_add(Arena *arena, Map *map, uint64_t key) {
    size_t before = map->count;
    map_entry(arena, map, key);
    return map->count > before;
}
