#include "core/base/tally.h"

uint64_t *tally_at(Tally *tally, uint64_t key) {
    Arena larger = {0};
    MapEntry *entry = map_entry(&larger, &tally->map, key);
    if (larger.reserved > 0) {
        arena_free(&tally->arena);
        tally->arena = larger;
    }
    return &entry->number;
}

bool tally_has(const Tally *tally, uint64_t key) {
    return map_find(&tally->map, key) != NULL;
}

uint64_t tally_of(const Tally *tally, uint64_t key) {
    const MapEntry *entry = map_find(&tally->map, key);
    return entry ? entry->number : 0;
}

void tally_free(Tally *tally) {
    arena_free(&tally->arena);
    *tally = (Tally){0};
}
