#include "fuzzer/campaign/window.h"

enum {
    /* Making waits for the targets while the unsettled cases take more memory than this, and so much for each thread.
     * The trials of an ordinary epoch take 10 MB, and the stream alone would allow a dozen epochs. */
    UNSETTLED_BYTES = 8 << 20,
    UNSETTLED_BYTES_A_THREAD = 6 << 20,
    STRAGGLER_EPOCHS = 2, /* the newest, whose cases are kept for a target that is not waited for */
};

/* Settling */

static uint64_t median_lines(const Window *window) {
    uint64_t below = 0, lines = 0;
    while (lines < MOST_LINES_COUNTED - 1 && (below += window->cases_by_lines[lines]) * 2 < window->run->cases) lines++;
    return lines;
}

static void count_case(Window *window, const Epoch *epoch, const Slot *slot) {
    RunRecord *run = window->run;
    run->cases++;
    run->input_sets += slot->trials.count;
    run->disputed += (slot->differed & ~slot->agreed) != 0;
    if (epoch->next_case > run->next_case) run->next_case = epoch->next_case;
    window->cases_by_lines[slot->lines < MOST_LINES_COUNTED ? slot->lines : MOST_LINES_COUNTED - 1]++;
    run->median_lines = median_lines(window);
}

void window_settle(Window *window, TargetSet awaited) {
    for (size_t e = 0; e < window->epochs.count; e++) {
        Epoch *epoch = window->epochs.at[e];
        for (size_t i = 0; i < epoch->slots.count; i++) {
            Slot *slot = &epoch->slots.at[i];
            if (slot->settled || ((slot->waiting | slot->running) & awaited)) continue;
            slot->settled = true;
            if (slot->ran) count_case(window, epoch, slot);
        }
    }
}

static bool is_settled(const Epoch *epoch) {
    for (size_t i = 0; i < epoch->slots.count; i++)
        if (!epoch->slots.at[i].settled) return false;
    return true;
}

bool window_is_settled(const Window *window) {
    for (size_t i = 0; i < window->epochs.count; i++)
        if (!is_settled(window->epochs.at[i])) return false;
    return true;
}

/* Epochs coming and going */

static void drop_finished_trials(Epoch *epoch, TargetSet in_use) {
    for (size_t i = 0; i < epoch->slots.count; i++) {
        Slot *slot = &epoch->slots.at[i];
        if (slot->settled && !slot->running && !(slot->waiting & in_use)) slot_drop_trials(slot);
    }
}

void window_release(Epoch *epoch, TargetSet in_use) {
    if (--epoch->jobs == 0 && epoch->retired)
        epoch_free(epoch);
    else if (!epoch->retired)
        drop_finished_trials(epoch, in_use);
}

/* Targets that have yet to run its settled cases now never will. */
static void count_missed(Window *window, Epoch *epoch) {
    for (size_t i = 0; i < epoch->slots.count; i++) {
        Slot *slot = &epoch->slots.at[i];
        if (!slot->settled) continue;
        for (size_t t = 0; t < window->run->targets.count; t++)
            window->run->targets.at[t].missed += (slot->waiting & TARGET_BIT(t)) != 0;
        slot->waiting = 0;
    }
}

Epoch *window_retire(Window *window) {
    Epoch *epoch = window->epochs.at[0];
    list_remove(&window->epochs, 0);
    epoch->retired = true;
    epoch->jobs++;
    count_missed(window, epoch);
    return epoch;
}

/* Whether every target would find work in it. */
static bool is_untouched(const Epoch *epoch) {
    return epoch->slots.count > 0 && epoch->jobs == 0 && !epoch->slots.at[0].ran && !epoch->slots.at[0].settled;
}

bool window_wants_epoch(const Window *window, size_t lead) {
    size_t count = window->epochs.count, unsettled_bytes = 0;
    if (count > 0 && is_untouched(window->epochs.at[count - 1])) return false;
    for (size_t e = 0; e < count; e++) {
        const Epoch *epoch = window->epochs.at[e];
        for (size_t i = 0; i < epoch->slots.count; i++)
            if (!epoch->slots.at[i].settled) unsettled_bytes += epoch->slots.at[i].trial_arena.reserved;
    }
    if (unsettled_bytes > UNSETTLED_BYTES + UNSETTLED_BYTES_A_THREAD * window->run->jobs) return false;
    return count <= lead || is_settled(window->epochs.at[0]);
}

static TargetSet variants_of(const Window *window, TargetSet bases) {
    TargetSet variants = 0;
    for (size_t i = 0; i < window->run->targets.count; i++)
        if (bases & TARGET_BIT(i)) variants |= window->variants_of[i];
    return variants;
}

/* A variant shares most of its bugs with its base. So an epoch's mutants go to only one variant, and a variant gets no
 * case that its base has failed. */
static TargetSet sitting_out(Window *window, TargetSet in_use) {
    TargetSet all = variants_of(window, ~(TargetSet)0);
    if (!(all & in_use)) return 0;
    do window->turn = (window->turn + 1) % MAX_TARGETS;
    while (!(all & in_use & TARGET_BIT(window->turn)));
    return all & ~TARGET_BIT(window->turn);
}

void window_add(Window *window, Epoch *epoch, TargetSet in_use) {
    RunRecord *run = window->run;
    TargetSet targets = ~(TargetSet)0 >> (MAX_TARGETS - run->targets.count);
    if (window->lazy_oracle && run->targets.count > 1) targets &= ~TARGET_BIT(0);
    TargetSet for_mutants = targets & ~sitting_out(window, in_use), deferred = variants_of(window, targets & in_use);
    for (size_t i = 0; i < epoch->slots.count; i++) {
        Slot *slot = &epoch->slots.at[i];
        TargetSet own = slot->is_input ? targets : for_mutants;
        slot->waiting = own & ~deferred;
        slot->deferred = own & deferred;
        run->digest = hash_mix(run->digest, slot->feedback->hash);
    }
    run->duplicates += epoch->duplicates;
    list_push(window->arena, &window->epochs, epoch);

    /* Or else the whole window of cases would stay in memory for the sake of one resting target. */
    for (size_t e = 0; e + STRAGGLER_EPOCHS < window->epochs.count; e++) {
        count_missed(window, window->epochs.at[e]);
        drop_finished_trials(window->epochs.at[e], in_use);
    }
}

/* Cases out to a target and back */

/* The oldest slot that waits for any of the targets, or NULL. */
static const Slot *first_waiting(const Window *window, TargetSet targets, Epoch **epoch) {
    for (size_t e = 0; e < window->epochs.count; e++) {
        *epoch = window->epochs.at[e];
        for (size_t i = 0; i < (*epoch)->slots.count; i++)
            if ((*epoch)->slots.at[i].waiting & targets) return &(*epoch)->slots.at[i];
    }
    return NULL;
}

size_t window_next_target(const Window *window, TargetSet ready) {
    Epoch *epoch;
    const Slot *slot = first_waiting(window, ready, &epoch);
    return slot ? (size_t)__builtin_ctzll(slot->waiting & ready) : SIZE_MAX;
}

static size_t trials_run(const TargetCases *cases, const Slot *slot) {
    return cases->first_inputs_only && slot->trials.at[0].c->launches.count > 0 ? 1 : slot->trials.count;
}

/* The waiting cases are cut into even batches, so that no small one is left over. */
void window_take(Window *window, Arena *arena, size_t most, TargetCases *cases) {
    TargetSet target = TARGET_BIT(cases->target);
    (void)first_waiting(window, target, &cases->epoch);
    Epoch *epoch = cases->epoch;
    size_t waiting = 0;
    for (size_t i = 0; i < epoch->slots.count; i++) waiting += (epoch->slots.at[i].waiting & target) != 0;
    size_t batches = (waiting + most - 1) / most, size = (waiting + batches - 1) / batches;

    for (Slot *slot = epoch->slots.at; cases->slots.count < size; slot++) {
        if (!(slot->waiting & target)) continue;
        slot->waiting &= ~target;
        slot->running |= target;
        list_push(arena, &cases->slots, slot);
        for (size_t t = 0; t < trials_run(cases, slot); t++) list_push(arena, &cases->trials, slot->trials.at[t]);
    }
    cases->outcomes = NEW_ARRAY(arena, Outcome, cases->trials.count);
    epoch->jobs++;
}

/* The trial that stands for a case: its first failure, or else its first that ran. */
static size_t deciding_trial(const Outcome *outcomes, size_t count) {
    size_t deciding = 0;
    for (size_t i = 0; i < count; i++) {
        if (verdict_is_failure(outcomes[i].verdict)) return i;
        if (outcomes[deciding].verdict == VERDICT_SKIPPED) deciding = i;
    }
    return deciding;
}

FailureList target_cases_failures(Arena *arena, const TargetCases *cases) {
    FailureList failures = {0};
    for (size_t i = 0, first = 0; i < cases->slots.count; first += trials_run(cases, cases->slots.at[i++])) {
        size_t deciding = first + deciding_trial(cases->outcomes + first, trials_run(cases, cases->slots.at[i]));
        if (verdict_is_failure(cases->outcomes[deciding].verdict))
            list_push(arena, &failures, (Failure){cases->trials.at[deciding], cases->outcomes[deciding]});
    }
    return failures;
}

static void mark_slot(const Window *window, const TargetCases *cases, Slot *slot, const Outcome *outcomes,
                      const Outcome *deciding) {
    slot->running &= ~TARGET_BIT(cases->target);
    for (size_t t = 0; t < trials_run(cases, slot); t++) {
        slot->agreed |= (uint32_t)(outcomes[t].verdict == VERDICT_OK && outcomes[t].results) << t;
        slot->differed |= (uint32_t)(outcomes[t].verdict == VERDICT_WRONG_RESULT) << t;
    }
    if (deciding->verdict != VERDICT_SKIPPED) slot->ran |= TARGET_BIT(cases->target);
    if (deciding->verdict == VERDICT_OK) slot->waiting |= slot->deferred & window->variants_of[cases->target];
    if (!verdict_is_failure(deciding->verdict)) return;

    bool first_failure = true;
    for (size_t t = 0; t < window->run->targets.count; t++) first_failure &= !slot->failures[t].hash;
    slot->failures[cases->target] = failure_key(cases->target, deciding);
    if (window->lazy_oracle && cases->target != 0 && first_failure) slot->waiting |= TARGET_BIT(0);
}

void window_record(Window *window, const TargetCases *cases) {
    const Outcome *outcomes = cases->outcomes;
    for (size_t i = 0; i < cases->slots.count; outcomes += trials_run(cases, cases->slots.at[i++])) {
        Slot *slot = cases->slots.at[i];
        const Outcome *deciding = &outcomes[deciding_trial(outcomes, trials_run(cases, slot))];
        window->run->targets.at[cases->target].verdicts[deciding->verdict]++;
        window->run->failures += verdict_is_failure(deciding->verdict);
        if (!cases->epoch->retired) mark_slot(window, cases, slot, outcomes, deciding);
    }
}

void window_put_back(const TargetCases *cases) {
    for (size_t i = 0; i < cases->slots.count && !cases->epoch->retired; i++) {
        cases->slots.at[i]->running &= ~TARGET_BIT(cases->target);
        cases->slots.at[i]->waiting |= TARGET_BIT(cases->target);
    }
}
