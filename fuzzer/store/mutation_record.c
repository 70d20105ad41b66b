/* What each mutation yielded, summed over runs and put in order. */
#include "fuzzer/store/records.h"

#include <stdlib.h>
#include <string.h>

static void add_mutation(Arena *arena, MutationRecords *totals, const MutationRecord *counts) {
    MutationRecord *total = mutation_record_named(*totals, counts->name);
    if (!total) {
        list_push(arena, totals, *counts);
        return;
    }
    total->tried += counts->tried;
    total->admitted += counts->admitted;
    total->new_features += counts->new_features;
    total->fresh_failures += counts->fresh_failures;
    total->repeated_failures += counts->repeated_failures;
    total->found += counts->found;
}

MutationRecords mutation_totals(Arena *arena, RunRecords runs) {
    MutationRecords totals = {0};
    for (size_t r = 0; r < runs.count; r++)
        for (size_t m = 0; m < runs.at[r].mutations.count; m++)
            add_mutation(arena, &totals, &runs.at[r].mutations.at[m]);
    return totals;
}

MutationRecord *mutation_record_named(MutationRecords mutations, const char *name) {
    for (size_t i = 0; i < mutations.count; i++)
        if (string_equal(mutations.at[i].name, name)) return &mutations.at[i];
    return NULL;
}

static int compare_yields(const void *left, const void *right) {
    const MutationRecord *a = left, *b = right;
    if (a->found != b->found) return a->found > b->found ? -1 : 1;
    if (a->admitted != b->admitted) return a->admitted > b->admitted ? -1 : 1;
    return strcmp(a->name, b->name);
}

void mutation_records_sort(MutationRecords mutations) {
    if (mutations.count > 0) qsort(mutations.at, mutations.count, sizeof *mutations.at, compare_yields);
}
