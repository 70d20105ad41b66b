/* An answer tells most when it is as likely to be yes as no. So reductions that will probably succeed share a candidate
 * until its chance is about even, and long shots go alone. Reductions that succeeded in the last batch but were not the
 * winner's come first, all in one candidate. */
#include "reducer/batch.h"

#include "core/base/clock.h"
#include "reducer/influence.h"

#include <stdlib.h>

/* Each further program of a batch costs less than one alone, but is chosen without the earlier ones' answers. */
enum { MOST_PROGRAMS = 8, FEW_PROGRAMS = 5, CROWDED_PROGRAMS = 3, MOST_REDUCTIONS = 64 };
/* Each candidate holds several times its buffers' size, in its check and in the driver's answer. */
enum { MOST_BUFFER_BYTES = 8 << 20 };
static const double LEAST_GROUP_CHANCE = 0.4;
/* A candidate this likely to succeed keeps the rest of the batch off the code that it changes. */
static const double CLAIMING_CHANCE = 0.3;

typedef struct {
    CandidateBatch *batch;
    const BatchRequest *request;
    ReductionList reductions;
    bool *taken; /* by index in `reductions` */
    bool avoid_trivial;
    bool crowding; /* there is so little left to try that claims are ignored */
} Plan;

static int compare_reductions(const void *left, const void *right) {
    const Reduction *a = left, *b = right;
    if (a->pass->tier != b->pass->tier) return a->pass->tier < b->pass->tier ? -1 : 1;
    double worth_a = a->chance * (double)a->gain, worth_b = b->chance * (double)b->gain;
    if (worth_a != worth_b) return worth_a > worth_b ? -1 : 1;
    return (a->key > b->key) - (a->key < b->key);
}

static bool same_subject(const Reduction *a, const Reduction *b) {
    if (a->node != b->node || a->launch != b->launch) return false;
    if (a->name && b->name) return string_equal(a->name, b->name) && (a->node || a->pass == b->pass);
    return a->name == b->name && (a->node || a->launch || a->pass == b->pass);
}

/* Whether `reduction` may well be moot once `earlier` has succeeded. */
static bool overlaps(const Reduction *earlier, const Reduction *reduction) {
    if (same_subject(earlier, reduction)) return true;
    if (!earlier->node || !reduction->node || earlier->name || reduction->name) return false;
    return node_is_within(reduction->node, earlier->node) ||
           (reduction->erases && node_is_within(earlier->node, reduction->node));
}

static bool is_claimed(const Plan *plan, const BatchEntry *entry, const Reduction *reduction) {
    for (size_t i = 0; i < entry->reductions.count; i++)
        if (same_subject(entry->reductions.at[i], reduction)) return true;
    for (const BatchEntry *earlier = plan->batch->at; !plan->crowding && earlier < entry; earlier++)
        for (size_t i = 0; earlier->chance >= CLAIMING_CHANCE && i < earlier->reductions.count; i++)
            if (overlaps(earlier->reductions.at[i], reduction)) return true;
    return false;
}

static bool is_open(const Plan *plan, size_t index) {
    const Reduction *reduction = &plan->reductions.at[index];
    return !plan->taken[index] && reduction->chance > 0 && !map_find(plan->request->rejected, reduction->key);
}

static void try_adding(Plan *plan, BatchEntry *entry, size_t index) {
    const BatchRequest *request = plan->request;
    const Reduction *reduction = &plan->reductions.at[index];
    Draft *next = &plan->batch->spare;
    bool alone = entry->reductions.count == 0;
    if (!draft_reduce(request->drafting, alone ? request->best : &entry->draft, reduction, next)) {
        if (alone || !draft_reduce(request->drafting, request->best, reduction, next))
            map_add(request->rejected_arena, request->rejected, reduction->key);
        draft_free(next);
        return;
    }
    /* A wrong result seldom survives the loss of all computation, so that reduction must not spoil a group. */
    bool long_shot = plan->avoid_trivial && !estimates_is_proven(request->estimates, reduction) &&
                     influence_output(next->c) == OUTPUT_TRIVIAL;
    if (long_shot && !alone) {
        draft_free(next);
        return;
    }
    draft_move(&entry->draft, next);
    list_push(request->scratch, &entry->reductions, reduction);
    entry->chance *= long_shot ? 0.05 : reduction->chance;
    plan->taken[index] = true;
}

/* Adds an entry from the open reductions up to a tier, or from those that are all but certain. False if there are none.
 */
static bool add_entry(Plan *plan, Tier tier, bool certain) {
    const BatchRequest *request = plan->request;
    BatchEntry *entry = &plan->batch->at[plan->batch->count];
    *entry = (BatchEntry){.chance = 1};
    for (size_t i = 0; i < plan->reductions.count && entry->reductions.count < MOST_REDUCTIONS; i++) {
        const Reduction *reduction = &plan->reductions.at[i];
        if (certain ? reduction->chance < 0.98 : reduction->pass->tier > tier) continue;
        if (entry->reductions.count > 0 && entry->chance * reduction->chance < LEAST_GROUP_CHANCE) continue;
        if (!is_open(plan, i) || is_claimed(plan, entry, reduction)) continue;
        if (request->deadline > 0 && clock_now() > request->deadline) break;
        try_adding(plan, entry, i);
    }
    if (entry->reductions.count == 0) return false;
    entry->program_hash = case_program_hash(entry->draft.c);
    plan->batch->count++;
    return true;
}

static size_t count_programs(const CandidateBatch *batch) {
    size_t programs = 0;
    for (size_t i = 0; i < batch->count; i++) {
        size_t first = 0;
        while (batch->at[first].program_hash != batch->at[i].program_hash) first++;
        programs += first == i;
    }
    return programs;
}

static bool has_room(const CandidateBatch *batch, const BatchRequest *request) {
    size_t bytes = 0;
    for (size_t i = 0; i < batch->count; i++) bytes += case_buffer_bytes(batch->at[i].draft.c);
    return batch->count < request->most && batch->count < BATCH_CAPACITY && bytes < MOST_BUFFER_BYTES;
}

void batch_plan(CandidateBatch *batch, const BatchRequest *request, ReductionList reductions) {
    if (reductions.count == 0) return;
    qsort(reductions.at, reductions.count, sizeof(Reduction), compare_reductions);
    Plan plan = {.batch = batch,
                 .request = request,
                 .reductions = reductions,
                 .taken = NEW_ARRAY(request->scratch, bool, reductions.count),
                 .avoid_trivial =
                     request->drafting->needs_output && influence_output(request->best->c) == OUTPUT_COMPUTED};
    add_entry(&plan, TIER_POLISH, true);
    Tier tier = TIER_BULK;
    while (has_room(batch, request) && count_programs(batch) < (plan.crowding ? CROWDED_PROGRAMS : MOST_PROGRAMS)) {
        if (add_entry(&plan, tier, false)) continue;
        if (plan.crowding || count_programs(batch) >= FEW_PROGRAMS) break;
        plan.crowding = tier == TIER_POLISH;
        if (!plan.crowding) tier++;
    }
}

void batch_free(CandidateBatch *batch) {
    for (size_t i = 0; i < BATCH_CAPACITY; i++) draft_free(&batch->at[i].draft);
    draft_free(&batch->spare);
    batch->count = 0;
}
