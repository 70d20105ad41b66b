#include "fuzzer/campaign/queue.h"

#include "fuzzer/campaign/trial.h"
#include "generators/generator.h"

#include <math.h>
#include <string.h>

enum { MOST_DOUBLINGS = 3, LIKENESS_WEIGHT = 8 };

/* One failure */

static void *copy_sources(Arena *arena, const void *object) {
    const StringList *from = object;
    StringList *to = NEW(arena, StringList);
    list_copy(arena, to, from);
    for (size_t i = 0; i < to->count; i++)
        to->at[i] = i > 0 && from->at[i] == from->at[i - 1] ? to->at[i - 1] : string_copy(arena, from->at[i]);
    return to;
}

static const char *print_into(Arena *arena, const Case *c) {
    Arena scratch = {0};
    const char *source = string_copy(arena, case_print(&scratch, c));
    arena_free(&scratch);
    return source;
}

/* As text, which names a buffer's random contents in a line and deflates far better than trees do. */
static Packed pack_batch_mates(Arena *arena, Arena *scratch, TrialList batch_mates) {
    StringList sources = {0};
    for (size_t i = 0; i < batch_mates.count; i++) {
        bool repeats = i > 0 && batch_mates.at[i].c == batch_mates.at[i - 1].c;
        list_push(scratch, &sources, repeats ? sources.at[i - 1] : print_into(scratch, batch_mates.at[i].c));
    }
    return pack_copy(arena, copy_sources, &sources);
}

QueuedFailure *queued_failure_new(size_t target, const Failure *failure) {
    const Case *c = failure->trial.c;
    const Outcome *outcome = &failure->outcome;
    Arena first = {0}, scratch = {0};
    QueuedFailure *queued = NEW(&first, QueuedFailure);
    *queued = (QueuedFailure){
        .arena = first, .target = target, .program = case_identity_hash(c), .size = c->program->nodes.count};
    Arena *arena = &queued->arena;
    queued->outcome = (Outcome){.verdict = outcome->verdict,
                                .stage = outcome->stage,
                                .signature = string_copy(arena, outcome->signature),
                                .detail = string_copy(arena, outcome->detail),
                                .log = "",
                                .backtrace = ""};
    queued->c = case_pack(arena, c);
    queued->batch_mates = pack_batch_mates(arena, &scratch, outcome->batch_mates);
    queued_failure_set_source(queued, c);

    HashList features = case_features(&scratch, c, failure->trial.check);
    for (size_t i = 0; i < features.count; i++)
        queued->sketch.words[features.at[i] / 64 % SKETCH_WORDS] |= (uint64_t)1 << features.at[i] % 64;
    arena_free(&scratch);
    queued->bytes = arena->reserved + TRIAL_BYTES_A_BYTE * case_buffer_bytes(c);
    return queued;
}

void queued_failure_free(QueuedFailure *queued) {
    arena_free(&queued->arena);
}

Failure queued_failure_unpack(Arena *arena, const QueuedFailure *queued, const Limits *limits) {
    return (Failure){trial_from_packed(arena, queued->c, limits), queued->outcome};
}

void queued_failure_set_source(QueuedFailure *queued, const Case *c) {
    queued->source = print_into(&queued->arena, c);
}

TrialList queued_failure_batch_mates(void *context, Arena *arena, const Limits *limits) {
    const QueuedFailure *queued = context;
    const StringList *sources = unpack(arena, queued->batch_mates);
    TrialList batch_mates = {0};
    for (size_t i = 0; i < sources->count; i++) {
        const Case *c = case_from_source(arena, sources->at[i], limits);
        if (!c) return (TrialList){0};
        list_push(arena, &batch_mates, (Trial){.c = c});
    }
    return batch_mates;
}

/* Whether the two have one target, verdict and signature. */
static bool are_alike(const QueuedFailure *a, const QueuedFailure *b) {
    return a->target == b->target && a->outcome.verdict == b->outcome.verdict &&
           strcmp(a->outcome.signature, b->outcome.signature) == 0;
}

/* 0 to 1: the share of their features that both have. */
static double sketch_likeness(const Sketch *a, const Sketch *b) {
    int both = 0, either = 0;
    for (size_t i = 0; i < SKETCH_WORDS; i++) {
        both += __builtin_popcountll(a->words[i] & b->words[i]);
        either += __builtin_popcountll(a->words[i] | b->words[i]);
    }
    return either ? (double)both / either : 1;
}

/* The queue, which is small enough to scan for every question */

void queue_start(Queue *queue, Arena *arena, size_t targets) {
    *queue = (Queue){.groups = NEW_ARRAY(arena, FailureGroup, targets * VERDICT_COUNT)};
}

void queue_clear(Queue *queue) {
    while (queue->count > 0) queue_remove(queue, queue->at[0]);
}

static FailureGroup *group_of(const Queue *queue, const QueuedFailure *queued) {
    return &queue->groups[queued->target * VERDICT_COUNT + queued->outcome.verdict];
}

/* Lower is better. An unreduced finding explains no other failure, so it goes first. */
static double cost_at(const QueuedFailure *queued, double likeness) {
    if (queued->refines) return 0;
    return (double)queued->size * (1 + LIKENESS_WEIGHT * likeness * likeness);
}

static double cost(const QueuedFailure *queued) {
    return cost_at(queued, queued->likeness);
}

/* A failure is also worth less if a smaller one like it is waiting. */
static double cost_of_keeping(const Queue *queue, const QueuedFailure *queued) {
    double likeness = queued->likeness;
    for (size_t i = 0; i < queue->count; i++) {
        const QueuedFailure *other = queue->at[i];
        if (other != queued && other->size <= queued->size && are_alike(other, queued))
            likeness = fmax(likeness, sketch_likeness(&other->sketch, &queued->sketch));
    }
    return cost_at(queued, likeness);
}

static size_t count_alike(const Queue *queue, const QueuedFailure *queued) {
    size_t alike = 0;
    for (size_t i = 0; i < queue->count; i++) alike += are_alike(queue->at[i], queued);
    return alike;
}

/* The largest of those that wait, if together they take too much memory. One always has room. */
static QueuedFailure *too_large(const Queue *queue) {
    QueuedFailure *largest = NULL;
    size_t bytes = 0;
    for (size_t i = 0; i < queue->count; i++) {
        QueuedFailure *queued = queue->at[i];
        if (queued->taken) continue;
        bytes += queued->bytes;
        if (!largest || queued->bytes > largest->bytes) largest = queued;
    }
    return largest && bytes - largest->bytes > QUEUE_BYTES ? largest : NULL;
}

static void drop(Queue *queue, QueuedFailure *queued) {
    queue->dropped++;
    queue_remove(queue, queued);
}

/* The worst of the largest group goes, so that a frequent bug cannot crowd out a rare one. */
static void drop_one(Queue *queue, const QueuedFailure *added) {
    bool full = queue->count > QUEUE_CAPACITY;
    if (!full && count_alike(queue, added) <= QUEUE_ALIKE) return;
    QueuedFailure *worst = NULL;
    size_t largest = 0;
    double highest = 0;
    for (size_t i = 0; i < queue->count; i++) {
        QueuedFailure *queued = queue->at[i];
        if (queued->taken || (!full && !are_alike(queued, added))) continue;
        size_t alike = count_alike(queue, queued);
        double keeping = cost_of_keeping(queue, queued);
        if (alike < largest || (alike == largest && keeping < highest)) continue;
        worst = queued;
        highest = keeping;
        largest = alike;
    }
    drop(queue, worst);
}

void queue_add(Queue *queue, QueuedFailure *queued) {
    const FailureGroup *group = group_of(queue, queued);
    for (size_t i = 0; i < group->reductions && i < GROUP_MEMORY; i++)
        queued->likeness = fmax(queued->likeness, sketch_likeness(&queued->sketch, &group->reduced[i]));
    queue->at[queue->count++] = queued;
    drop_one(queue, queued);
    for (QueuedFailure *large; (large = too_large(queue));) drop(queue, large);
}

void queue_remove(Queue *queue, QueuedFailure *queued) {
    size_t index = 0;
    while (queue->at[index] != queued) index++;
    list_remove(queue, index);
    queued_failure_free(queued);
}

/* Variants of a driver mostly fail the same programs, and with the same words. */
static bool may_share_a_cause(const QueuedFailure *a, const QueuedFailure *b) {
    bool same_words = *a->outcome.signature && string_equal(a->outcome.signature, b->outcome.signature);
    return are_alike(a, b) || (a->outcome.verdict == b->outcome.verdict && (same_words || a->program == b->program));
}

static bool may_take(const Queue *queue, const QueuedFailure *queued, QueueChoice choice) {
    uint64_t targets = queued->covered ? choice.targets : choice.targets_if_new;
    if (queued->postponed || !(targets >> queued->target & 1)) return false;
    if (queued->covered && group_of(queue, queued)->charged > choice.most_charged) return false;
    for (size_t i = 0; i < queue->count; i++)
        if (queue->at[i]->taken && may_share_a_cause(queue->at[i], queued)) return false;
    return true;
}

/* The seconds that a finding from this failure's group may be expected to cost. Until the group has a record, a guess
 * counts: where each candidate that fails takes its worker down, reducing is slow. */
static double price(const Queue *queue, const QueuedFailure *queued) {
    static const double guesses[VERDICT_COUNT] = {[VERDICT_CRASH] = 10, [VERDICT_API_ERROR] = 15, [VERDICT_HANG] = 30};
    const FailureGroup *group = group_of(queue, queued);
    return (group->charged + guesses[queued->outcome.verdict]) / (group->found + 1);
}

static bool goes_before(const Queue *queue, const QueuedFailure *a, const QueuedFailure *b) {
    double price_a = price(queue, a), price_b = price(queue, b);
    if (price_a != price_b) return price_a < price_b;
    if (a->covered != b->covered) return b->covered;
    return cost(a) < cost(b);
}

QueuedFailure *queue_choose(const Queue *queue, QueueChoice choice) {
    QueuedFailure *best = NULL;
    for (size_t i = 0; i < queue->count; i++)
        if (may_take(queue, queue->at[i], choice) && (!best || goes_before(queue, queue->at[i], best)))
            best = queue->at[i];
    return best;
}

void queue_charge(Queue *queue, const QueuedFailure *queued, double seconds, bool found) {
    FailureGroup *group = group_of(queue, queued);
    group->charged +=
        found ? seconds : ldexp(seconds, (int)(group->misses < MOST_DOUBLINGS ? group->misses : MOST_DOUBLINGS));
    group->found += found;
    group->misses = found ? 0 : group->misses + 1;
    group->reduced[group->reductions++ % GROUP_MEMORY] = queued->sketch;
    for (size_t i = 0; i < queue->count; i++) {
        QueuedFailure *other = queue->at[i];
        if (group_of(queue, other) == group)
            other->likeness = fmax(other->likeness, sketch_likeness(&other->sketch, &queued->sketch));
    }
}
