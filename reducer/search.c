/* The search loop: list the best case's reductions, weigh them by the answers so far, ask about one batch, and keep the
 * smallest candidate that fails. Only the best case and one batch are in memory at a time. */
#include "reducer/reducer.h"

#include "core/base/clock.h"
#include "core/base/map.h"
#include "core/base/random.h"
#include "core/lang/print.h"
#include "reducer/batch.h"
#include "reducer/draft.h"
#include "reducer/influence.h"

#include <stdlib.h>

typedef struct {
    const Case *start;
    const ReduceOptions *options;
    ReduceProgress progress;
    Error *error;
    Drafting drafting;
    Draft best;
    Symptom symptom; /* of `best` */
    CandidateBatch batch;

    Arena memory; /* for the whole search */
    Estimates estimates;
    Map answers; /* by the hash of a case: whether it fails */

    Arena rejected_arena;
    Map rejected;
    size_t rejected_since; /* progress.accepted when `rejected` was last emptied */

    Arena scratch; /* for one round */
} Search;

static uint64_t entry_hash(Arena *scratch, const BatchEntry *entry) {
    return hash_mix(entry->program_hash, hash_string(case_print_directives(scratch, entry->draft.c)));
}

/* An entry's case, with the program of the first entry that has the same, so that it is compiled once. */
static const Case *share_program(Search *search, const BatchEntry *entry) {
    const BatchEntry *first = search->batch.at;
    while (first->program_hash != entry->program_hash) first++;
    Case *shared = arena_copy(&search->scratch, entry->draft.c, sizeof(Case));
    shared->program = first->draft.c->program;
    return shared;
}

/* Gets the answer for each entry, from memory or from the callback. */
static Status ask(Search *search, bool *fails, Symptom *symptoms) {
    const CandidateBatch *batch = &search->batch;
    Candidate candidates[BATCH_CAPACITY];
    uint64_t hashes[BATCH_CAPACITY], asked[BATCH_CAPACITY];
    bool answers[BATCH_CAPACITY] = {0};
    Map in_batch = {0};
    size_t entries = batch->count, count = 0;
    for (size_t i = 0; i < entries; i++) {
        const BatchEntry *entry = &batch->at[i];
        hashes[i] = entry_hash(&search->scratch, entry);
        if (map_find(&search->answers, hashes[i]) || !map_add(&search->scratch, &in_batch, hashes[i])) continue;
        asked[count] = hashes[i];
        candidates[count++] = (Candidate){share_program(search, entry), &entry->draft.check, &symptoms[i]};
    }
    if (count > 0) {
        TRY(search->options->still_fails(search->options->context, candidates, count, answers, search->error));
        search->progress.rounds++;
        search->progress.candidates += count;
    }
    for (size_t i = 0; i < count; i++) map_entry(&search->memory, &search->answers, asked[i])->number = answers[i];
    for (size_t i = 0; i < entries; i++) fails[i] = map_find(&search->answers, hashes[i])->number != 0;
    return STATUS_OK;
}

static void accept(Search *search, Draft *draft, Symptom symptom) {
    draft_move(&search->best, draft);
    search->symptom = symptom;
    search->progress.accepted++;
    search->progress.lines = program_lines(search->best.c->program);
    const ReduceOptions *options = search->options;
    if (options->improved)
        options->improved(options->context, draft_export(&search->scratch, &search->best), &search->progress);
}

static Status try_batch(Search *search) {
    bool fails[BATCH_CAPACITY] = {0};
    Symptom symptoms[BATCH_CAPACITY] = {0};
    TRY(ask(search, fails, symptoms));
    BatchEntry *winner = NULL;
    for (size_t i = 0; i < search->batch.count; i++) {
        BatchEntry *entry = &search->batch.at[i];
        estimates_add(&search->estimates, entry->reductions.at, entry->reductions.count, fails[i],
                      search->best.size.code);
        if (fails[i] && (!winner || size_less(entry->draft.size, winner->draft.size))) winner = entry;
    }
    if (winner) accept(search, &winner->draft, symptoms[winner - search->batch.at]);
    return STATUS_OK;
}

/* A reduction that the checker refused may be fine after others. False if there have been no others. */
static bool forget_rejections(Search *search) {
    if (search->rejected_since == search->progress.accepted) return false;
    arena_free(&search->rejected_arena);
    search->rejected = (Map){0};
    search->rejected_since = search->progress.accepted;
    return true;
}

static void start_round(Search *search) {
    batch_free(&search->batch);
    arena_free(&search->scratch);
}

static void plan_batch(Search *search) {
    /* While checking is far cheaper than compiling, nothing is gained by remembering its refusals. */
    if (search->best.check.steps < SLOW_CASE_STEPS) forget_rejections(search);

    ReductionList reductions = reductions_list(&search->scratch, search->best.c, &search->best.check, search->symptom);
    estimates_weigh(&search->estimates, &search->scratch, search->best.c->program, reductions);
    BatchRequest request = {.scratch = &search->scratch,
                            .drafting = &search->drafting,
                            .best = &search->best,
                            .estimates = &search->estimates,
                            .most = search->options->batch ? search->options->batch : 1,
                            .deadline = search->options->deadline,
                            .rejected = &search->rejected,
                            .rejected_arena = &search->rejected_arena};
    batch_plan(&search->batch, &request, reductions);
}

/* Even names can matter to a driver, so it is asked. */
static Status try_respelling(Search *search, Respelling respelling) {
    start_round(search);
    BatchEntry *entry = &search->batch.at[0];
    *entry = (BatchEntry){0};
    if (!draft_respell(&search->drafting, &search->best, respelling, &entry->draft)) return STATUS_OK;
    entry->program_hash = case_program_hash(entry->draft.c);
    search->batch.count = 1;
    return try_batch(search);
}

static bool is_late(const Search *search) {
    return search->options->deadline > 0 && clock_now() > search->options->deadline;
}

static Status run_search(void *context) {
    Search *search = context;
    search->progress.lines = program_lines(search->start->program);
    if (!draft_start(&search->drafting, search->start, &search->best))
        return fail(search->error, STATUS_INVALID, "only a defined case can be reduced, and this one is %s",
                    check_verdict_name(search->best.check.verdict));
    search->drafting.needs_output = search->options->wrong_result && influence_output(search->start) != OUTPUT_NONE;
    for (;;) {
        start_round(search);
        plan_batch(search);
        if (is_late(search)) return STATUS_OK;
        if (search->batch.count > 0) {
            TRY(try_batch(search));
        } else if (!forget_rejections(search) && !estimates_expire(&search->estimates, search->best.size.code)) {
            break;
        }
    }
    for (Respelling respelling = 0; respelling < RESPELL_COUNT; respelling++) TRY(try_respelling(search, respelling));
    search->progress.finished = true;
    return STATUS_OK;
}

Status reduce_case(Arena *arena, const Case *start, const ReduceOptions *options, Case **out, ReduceProgress *progress,
                   Error *error) {
    Search *search = NEW(arena, Search);
    *search = (Search){.start = start, .options = options, .error = error, .drafting = {.limits = options->limits}};
    search->symptom = options->symptom;
    search->estimates.arena = &search->memory;
    Status status = arena_try(run_search, search, error);

    start_round(search);
    arena_free(&search->rejected_arena);
    arena_free(&search->memory);
    *out = search->progress.accepted ? draft_export(arena, &search->best) : case_derive(arena, start);
    draft_free(&search->best);
    if (progress) *progress = search->progress;
    return status;
}

/* The cases that are one reduction away, for a report's passing twin. */

/* Bounds the checker's work on a case that has not been reduced. */
enum { TRIES_PER_NEIGHBOUR = 20 };

static int compare_gains(const void *left, const void *right) {
    const Reduction *a = left, *b = right;
    if (a->gain != b->gain) return a->gain < b->gain ? -1 : 1;
    return (a->key > b->key) - (a->key < b->key);
}

static Neighbour neighbour_from(Arena *arena, const Draft *draft, const Reduction *reduction, Limits limits) {
    Case *c = draft_export(arena, draft);
    Check *check = NEW(arena, Check);
    check_case(arena, c, &(CheckOptions){.limits = limits}, check);
    return (Neighbour){.candidate = {.c = c, .check = check}, .edit = reduction->pass->does};
}

NeighbourList reduce_neighbours(Arena *arena, const Case *c, size_t most, Limits limits) {
    NeighbourList neighbours = {0};
    Drafting drafting = {.limits = limits};
    Draft start = {0}, next = {0};
    ReductionList reductions = {0};
    if (draft_start(&drafting, c, &start))
        reductions = reductions_list(&start.arena, start.c, &start.check, (Symptom){0});
    if (reductions.count > 0) qsort(reductions.at, reductions.count, sizeof(Reduction), compare_gains);

    /* A twin that computes nothing shows nothing. */
    Output output = influence_output(c);
    Map seen = {0};
    for (size_t i = 0; i < reductions.count && i < most * TRIES_PER_NEIGHBOUR && neighbours.count < most; i++) {
        bool is_shown = reductions.at[i].node || reductions.at[i].pass->on_commands;
        if (!is_shown || !draft_reduce(&drafting, &start, &reductions.at[i], &next)) continue;
        if (influence_output(next.c) >= output &&
            map_add(&start.arena, &seen, hash_string(case_print(&next.arena, next.c))))
            list_push(arena, &neighbours, neighbour_from(arena, &next, &reductions.at[i], limits));
        draft_free(&next);
    }
    draft_free(&start);
    return neighbours;
}
