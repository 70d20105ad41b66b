/* The cases that are one edit away, for a report's passing twin. */
#include "reducer/reducer.h"

#include "core/base/map.h"
#include "core/base/random.h"
#include "reducer/draft.h"
#include "reducer/influence.h"

#include <stdlib.h>

/* Bounds the checker's work on a case that has not been reduced. */
enum { TRIES_PER_NEIGHBOUR = 20 };

static int compare_gains(const void *left, const void *right) {
    const Reduction *a = left, *b = right;
    if (a->gain != b->gain) return a->gain < b->gain ? -1 : 1;
    return (a->key > b->key) - (a->key < b->key);
}

static Neighbour neighbour_from(Arena *arena, const Draft *draft, const Reduction *edit, Limits limits) {
    Case *c = draft_export(arena, draft);
    Check *check = NEW(arena, Check);
    check_case(arena, c, &(CheckOptions){.limits = limits}, check);
    return (Neighbour){.candidate = {.c = c, .check = check}, .edit = edit->pass->does};
}

NeighbourList reduce_neighbours(Arena *arena, const Case *c, size_t most, Limits limits) {
    NeighbourList neighbours = {0};
    Drafting drafting = {.limits = limits};
    Draft start = {0}, next = {0};
    ReductionList edits = {0};
    if (draft_start(&drafting, c, &start)) edits = edits_list(&start.arena, start.c, &start.check, (Symptom){0});
    if (edits.count > 0) qsort(edits.at, edits.count, sizeof(Reduction), compare_gains);

    /* A twin that computes nothing shows nothing. */
    Output output = influence_output(c);
    Map seen = {0};
    for (size_t i = 0; i < edits.count && i < most * TRIES_PER_NEIGHBOUR && neighbours.count < most; i++) {
        if (!edits.at[i].node || !draft_edit(&drafting, &start, &edits.at[i], &next)) continue;
        if (influence_output(next.c) >= output &&
            map_add(&start.arena, &seen, hash_string(case_print(&next.arena, next.c))))
            list_push(arena, &neighbours, neighbour_from(arena, &next, &edits.at[i], limits));
        draft_free(&next);
    }
    draft_free(&start);
    return neighbours;
}
