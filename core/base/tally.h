/* Counts by key, for a table that lasts: unlike a Map, it gives its memory back when it grows. A zeroed one is empty.
 */
#pragma once

#include "core/base/map.h"

typedef struct {
    Arena arena;
    Map map;
} Tally;

/* The key's count, which starts at 0. Valid until the next call. */
uint64_t *tally_at(Tally *tally, uint64_t key);
/* Whether tally_at() has ever had the key. */
bool tally_has(const Tally *tally, uint64_t key);
/* 0 for an absent key. */
uint64_t tally_of(const Tally *tally, uint64_t key);
void tally_free(Tally *tally);
