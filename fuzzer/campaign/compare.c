/* Runs one batch of cases on one device. The oldest waiting case goes first, so that epochs finish in order. */
#include "fuzzer/campaign/state.h"

/* After a batch in which nothing ran to its end, this tells a device with a common bug from one that is broken. */
static const char trivial_case[] = "//@ buffer out int[1]\n"
                                   "//@ run k(out) global 1 local 1\n"
                                   "__kernel void k(__global int *out) { out[0] = 1; }\n";

typedef struct {
    Station *station;
    Epoch *epoch;
    LIST(Slot *) slots;
    TrialList trials; /* of all the slots, in order */
    Outcome *outcomes;
} Batch;

/* How many of a case's sets of inputs the batch's device runs. */
static size_t trials_run(const Batch *batch, const Slot *slot) {
    return batch->station->target->compiles_each_launch ? 1 : slot->trials.count;
}

static bool find_work(const Campaign *campaign, Batch *batch) {
    DeviceSet ready = 0;
    for (size_t i = 0; i < campaign->station_count; i++)
        if (station_takes_batch(campaign, &campaign->stations[i])) ready |= DEVICE_BIT(i);

    for (size_t e = 0; e < campaign->epochs.count; e++) {
        Epoch *epoch = campaign->epochs.at[e];
        for (size_t i = 0; i < epoch->slots.count; i++) {
            DeviceSet able = epoch->slots.at[i].waiting & ready;
            if (!able) continue;
            *batch = (Batch){.station = &campaign->stations[__builtin_ctzll(able)], .epoch = epoch};
            return true;
        }
    }
    return false;
}

/* The waiting cases are cut into even batches, so that no small one is left over. */
static void claim(Arena *arena, Batch *batch) {
    DeviceSet target = DEVICE_BIT(batch->station->index);
    size_t waiting = 0, most = batch->station->batch_size;
    for (size_t i = 0; i < batch->epoch->slots.count; i++) waiting += (batch->epoch->slots.at[i].waiting & target) != 0;
    size_t batches = (waiting + most - 1) / most, size = (waiting + batches - 1) / batches;

    for (Slot *slot = batch->epoch->slots.at; batch->slots.count < size; slot++) {
        if (!(slot->waiting & target)) continue;
        slot->waiting &= ~target;
        slot->running |= target;
        list_push(arena, &batch->slots, slot);
        for (size_t t = 0; t < trials_run(batch, slot); t++) list_push(arena, &batch->trials, slot->trials.at[t]);
    }
    batch->outcomes = NEW_ARRAY(arena, Outcome, batch->trials.count);
}

/* The trial that speaks for a case: its first failure, or else its first that ran. */
static size_t telling_trial(const Outcome *outcomes, size_t count) {
    size_t telling = 0;
    for (size_t i = 0; i < count; i++) {
        if (verdict_is_failure(outcomes[i].verdict)) return i;
        if (outcomes[telling].verdict == VERDICT_SKIPPED) telling = i;
    }
    return telling;
}

static void mark_slot(const Campaign *campaign, const Batch *batch, Slot *slot, const Outcome *outcomes,
                      const Outcome *telling) {
    size_t target = batch->station->index;
    for (size_t t = 0; t < trials_run(batch, slot); t++) {
        slot->agreed |= (uint32_t)(outcomes[t].verdict == VERDICT_OK) << t;
        slot->differed |= (uint32_t)(outcomes[t].verdict == VERDICT_WRONG_RESULT) << t;
    }
    slot->compared |= telling->verdict != VERDICT_SKIPPED;
    if (!verdict_is_failure(telling->verdict)) return;

    bool first_failure = true;
    for (size_t d = 0; d < campaign->station_count; d++) first_failure &= !slot->mishaps[d].kind;
    slot->mishaps[target] = mishap_of(target, telling);
    if (campaign->options->lazy_oracle && target != 0 && first_failure) slot->waiting |= DEVICE_BIT(0);
}

static FailureList record(Hand *hand, const Batch *batch) {
    FailureList failures = {0};
    const Outcome *outcomes = batch->outcomes;
    for (size_t i = 0; i < batch->slots.count; outcomes += trials_run(batch, batch->slots.at[i++])) {
        Slot *slot = batch->slots.at[i];
        size_t telling = telling_trial(outcomes, trials_run(batch, slot));
        batch->station->record->verdicts[outcomes[telling].verdict]++;
        if (!batch->epoch->retired) mark_slot(hand->campaign, batch, slot, outcomes, &outcomes[telling]);
        if (verdict_is_failure(outcomes[telling].verdict))
            list_push(&hand->arena, &failures, (Failure){slot->trials.at[telling], outcomes[telling]});
    }
    hand->campaign->run.failures += failures.count;
    return failures;
}

/* Cases that got no outcome wait for the device again, until it works or is set aside. */
static void unclaim(const Batch *batch, bool ran) {
    DeviceSet target = DEVICE_BIT(batch->station->index);
    for (size_t i = 0; i < batch->slots.count && !batch->epoch->retired; i++) {
        batch->slots.at[i]->running &= ~target;
        if (!ran) batch->slots.at[i]->waiting |= target;
    }
}

static bool has_verdict(const Batch *batch, Verdict verdict) {
    for (size_t i = 0; i < batch->trials.count; i++)
        if (batch->outcomes[i].verdict == verdict) return true;
    return false;
}

/* A device that fails the trivial case is set aside, and that failure stands for all its others. */
static Status test_device(Hand *hand, Station *station, Runner *runner) {
    Campaign *campaign = hand->campaign;
    const Limits *limits = &campaign->options->read.limits;
    Failure failure = {0};
    Status status = STATUS_OK;
    hand_leave(hand, PHASE_CLOSING);
    if (trial_from_source(&hand->arena, trivial_case, limits, &failure.trial))
        status = triage_replay(&hand->arena, runner, &failure.trial, 1, &failure.outcome, &hand->error);
    hand_return(hand);
    if (status != STATUS_OK || !verdict_is_failure(failure.outcome.verdict) || station->record->set_aside)
        return status;

    station_set_aside(campaign, station,
                      string_format(&hand->arena, "even a trivial kernel fails (%s%s%s)",
                                    verdict_name(failure.outcome.verdict), *failure.outcome.detail ? ": " : "",
                                    failure.outcome.detail));
    failures_queue(campaign, suspect_new(station->index, &failure));
    return STATUS_OK;
}

static Status run_batch(Hand *hand, const Batch *batch, Runner *runner) {
    Campaign *campaign = hand->campaign;
    Station *station = batch->station;
    RunOptions options = {.timeout = campaign_timeout(campaign, runner)};
    double cpu_before = runner_counts(runner).driver_cpu_seconds;
    hand_leave(hand, PHASE_CLOSING);
    Status status = runner_run(runner, &hand->arena, batch->trials.at, batch->trials.count, &options, batch->outcomes,
                               &hand->error);
    double seconds = hand_return(hand);
    campaign->run.fuzzing_seconds += seconds;
    campaign->run.comparing_cpu_seconds += runner_counts(runner).driver_cpu_seconds - cpu_before;
    unclaim(batch, status == STATUS_OK);
    TRY(status);

    station_note_batch(campaign, station, batch->slots.count, seconds, has_verdict(batch, VERDICT_HANG));
    FailureList failures = record(hand, batch);
    epochs_settle(campaign);
    if (failures.count == 0) return STATUS_OK;
    if (!runner_retired(runner) && !has_verdict(batch, VERDICT_OK) && !has_verdict(batch, VERDICT_WRONG_RESULT))
        status = test_device(hand, station, runner);
    if (station->record->set_aside || (status != STATUS_OK && status != STATUS_INTERRUPTED)) return status;
    return failures_sift(hand, station, runner, failures);
}

bool step_compare(Hand *hand) {
    Campaign *campaign = hand->campaign;
    Batch batch;
    if (campaign->phase != PHASE_WORKING || !stations_remain(campaign) || !find_work(campaign, &batch)) return false;
    Runner *runner = station_borrow(hand, batch.station);
    if (!runner) return true;

    claim(&hand->arena, &batch);
    batch.station->batches++;
    batch.epoch->jobs++;
    Status status = run_batch(hand, &batch, runner);
    epoch_release(campaign, batch.epoch);
    batch.station->batches--;
    station_give_back(hand, batch.station, runner, status);
    return true;
}
