/* The queue is small enough to scan for every question. */
#include "fuzzer/campaign/queue.h"

#include <math.h>

enum { MOST_DOUBLINGS = 3, LIKENESS_WEIGHT = 8 };

void queue_start(Queue *queue, Arena *arena, size_t targets) {
    *queue = (Queue){.lanes = NEW_ARRAY(arena, Lane, targets * VERDICT_COUNT)};
}

void queue_clear(Queue *queue) {
    while (queue->count > 0) queue_remove(queue, queue->at[0]);
}

static Lane *lane_of(const Queue *queue, const Suspect *suspect) {
    return &queue->lanes[suspect->target * VERDICT_COUNT + suspect->outcome.verdict];
}

/* Lower is better. An unreduced finding explains no other failure, so it goes first. */
static double cost_at(const Suspect *suspect, double likeness) {
    if (suspect->refines) return 0;
    return (double)suspect->size * (1 + LIKENESS_WEIGHT * likeness * likeness);
}

static double cost(const Suspect *suspect) {
    return cost_at(suspect, suspect->likeness);
}

/* A suspect is also worth less if a smaller one like it is waiting. */
static double cost_of_keeping(const Queue *queue, const Suspect *suspect) {
    double likeness = suspect->likeness;
    for (size_t i = 0; i < queue->count; i++) {
        const Suspect *other = queue->at[i];
        if (other != suspect && other->size <= suspect->size && suspects_alike(other, suspect))
            likeness = fmax(likeness, sketch_likeness(&other->sketch, &suspect->sketch));
    }
    return cost_at(suspect, likeness);
}

static size_t count_alike(const Queue *queue, const Suspect *suspect) {
    size_t alike = 0;
    for (size_t i = 0; i < queue->count; i++) alike += suspects_alike(queue->at[i], suspect);
    return alike;
}

/* The largest of those that wait, if together they take too much memory. One always has room. */
static Suspect *too_large(const Queue *queue) {
    Suspect *largest = NULL;
    size_t bytes = 0;
    for (size_t i = 0; i < queue->count; i++) {
        Suspect *suspect = queue->at[i];
        if (suspect->taken) continue;
        bytes += suspect->bytes;
        if (!largest || suspect->bytes > largest->bytes) largest = suspect;
    }
    return largest && bytes - largest->bytes > QUEUE_BYTES ? largest : NULL;
}

static void drop(Queue *queue, Suspect *suspect) {
    queue->dropped++;
    queue_remove(queue, suspect);
}

/* The worst of the largest group goes, so that a frequent bug cannot crowd out a rare one. */
static void drop_one(Queue *queue, const Suspect *added) {
    bool full = queue->count > QUEUE_CAPACITY;
    if (!full && count_alike(queue, added) <= QUEUE_ALIKE) return;
    Suspect *worst = NULL;
    size_t largest = 0;
    double highest = 0;
    for (size_t i = 0; i < queue->count; i++) {
        Suspect *suspect = queue->at[i];
        if (suspect->taken || (!full && !suspects_alike(suspect, added))) continue;
        size_t alike = count_alike(queue, suspect);
        double keeping = cost_of_keeping(queue, suspect);
        if (alike < largest || (alike == largest && keeping < highest)) continue;
        worst = suspect;
        highest = keeping;
        largest = alike;
    }
    drop(queue, worst);
}

void queue_add(Queue *queue, Suspect *suspect) {
    const Lane *lane = lane_of(queue, suspect);
    for (size_t i = 0; i < lane->reductions && i < LANE_MEMORY; i++)
        suspect->likeness = fmax(suspect->likeness, sketch_likeness(&suspect->sketch, &lane->reduced[i]));
    queue->at[queue->count++] = suspect;
    drop_one(queue, suspect);
    for (Suspect *large; (large = too_large(queue));) drop(queue, large);
}

void queue_remove(Queue *queue, Suspect *suspect) {
    size_t index = 0;
    while (queue->at[index] != suspect) index++;
    list_remove(queue, index);
    suspect_free(suspect);
}

static bool may_take(const Queue *queue, const Suspect *suspect, QueueChoice choice) {
    uint64_t targets = suspect->covered ? choice.targets : choice.devices_if_new;
    if (suspect->postponed || !(targets >> suspect->target & 1)) return false;
    if (suspect->covered && lane_of(queue, suspect)->charged > choice.most_charged) return false;
    for (size_t i = 0; i < queue->count; i++)
        if (queue->at[i]->taken && suspects_alike(queue->at[i], suspect)) return false;
    return true;
}

/* The seconds that a finding from this suspect's lane may be expected to cost. Until the lane has a record, a guess
 * counts: where each candidate that fails takes its worker down, reducing is slow. */
static double price(const Queue *queue, const Suspect *suspect) {
    static const double guesses[VERDICT_COUNT] = {[VERDICT_CRASH] = 10, [VERDICT_API_ERROR] = 15, [VERDICT_HANG] = 30};
    const Lane *lane = lane_of(queue, suspect);
    return (lane->charged + guesses[suspect->outcome.verdict]) / (lane->found + 1);
}

static bool goes_before(const Queue *queue, const Suspect *a, const Suspect *b) {
    double price_a = price(queue, a), price_b = price(queue, b);
    if (price_a != price_b) return price_a < price_b;
    if (a->covered != b->covered) return b->covered;
    return cost(a) < cost(b);
}

Suspect *queue_choose(const Queue *queue, QueueChoice choice) {
    Suspect *best = NULL;
    for (size_t i = 0; i < queue->count; i++)
        if (may_take(queue, queue->at[i], choice) && (!best || goes_before(queue, queue->at[i], best)))
            best = queue->at[i];
    return best;
}

void queue_charge(Queue *queue, const Suspect *suspect, double seconds, bool found) {
    Lane *lane = lane_of(queue, suspect);
    lane->charged +=
        found ? seconds : ldexp(seconds, (int)(lane->misses < MOST_DOUBLINGS ? lane->misses : MOST_DOUBLINGS));
    lane->found += found;
    lane->misses = found ? 0 : lane->misses + 1;
    lane->reduced[lane->reductions++ % LANE_MEMORY] = suspect->sketch;
    for (size_t i = 0; i < queue->count; i++) {
        Suspect *other = queue->at[i];
        if (lane_of(queue, other) == lane)
            other->likeness = fmax(other->likeness, sketch_likeness(&other->sketch, &suspect->sketch));
    }
}
