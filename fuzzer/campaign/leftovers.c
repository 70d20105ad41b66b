/* Failures that one run leaves to the next, or one device's report to another device. They are kept as text, and run
 * again before they join the queue. */
#include "fuzzer/campaign/state.h"

Status leftovers_load(Campaign *campaign, Error *error) {
    PendingList pending;
    TRY(store_pending(campaign->store, campaign->arena, &pending, error));
    for (size_t s = 0; s < campaign->station_count; s++) {
        Station *station = &campaign->stations[s];
        for (size_t i = 0; i < pending.count && station->leftovers.count < QUEUE_CAPACITY; i++)
            if (string_equal(pending.at[i].target, station->target->name))
                list_push(campaign->arena, &station->leftovers, pending.at[i]);
    }
    return STATUS_OK;
}

static Status rerun(Hand *hand, PendingList cases, Runner *runner, FailureList *out) {
    TrialList trials = {0};
    for (size_t i = 0; i < cases.count; i++) {
        Trial trial;
        if (trial_from_source(&hand->arena, cases.at[i].source, &hand->campaign->options->read.limits, &trial))
            list_push(&hand->arena, &trials, trial);
    }
    Outcome *outcomes = NEW_ARRAY(&hand->arena, Outcome, trials.count);
    RunOptions options = {.timeout = campaign_timeout(hand->campaign, runner)};
    TRY(runner_run(runner, &hand->arena, trials.at, trials.count, &options, outcomes, &hand->error));
    for (size_t i = 0; i < trials.count; i++)
        if (verdict_is_failure(outcomes[i].verdict)) list_push(&hand->arena, out, (Failure){trials.at[i], outcomes[i]});
    return STATUS_OK;
}

/* Like all triage, this waits until comparing has had as much time. */
static Station *station_with_leftovers(const Campaign *campaign) {
    if (campaign->phase != PHASE_WORKING || !examine_has_time(campaign)) return NULL;
    for (size_t i = 0; i < campaign->station_count; i++) {
        Station *station = &campaign->stations[i];
        if (station->leftovers.count > 0 && !station->rerunning && !station->record->set_aside) return station;
    }
    return NULL;
}

bool step_leftovers(Hand *hand) {
    Campaign *campaign = hand->campaign;
    Station *station = station_with_leftovers(campaign);
    if (!station) return false;
    Runner *runner = station_borrow(hand, station);
    if (!runner) return true;

    /* More may come meanwhile, behind these. */
    PendingList cases = station->leftovers;
    station->rerunning = true;
    FailureList failures = {0};
    hand->activity = string_format(&hand->arena, "rerunning earlier failures on %s", station->target->name);
    campaign->examining++;
    hand_leave(hand, PHASE_CLOSING);
    Status status = rerun(hand, cases, runner, &failures);
    double seconds = hand_return(hand);
    campaign->run.triage_seconds += seconds;
    if (status == STATUS_OK) {
        status = failures_sift(hand, station, runner, failures);
        for (size_t i = 0; i < cases.count; i++) list_remove(&station->leftovers, 0);
        campaign->queue_changed = true;
    }
    station->rerunning = false;
    campaign->examining--;
    station_give_back(hand, station, runner, status);
    return true;
}

static Status save_station(Campaign *campaign, const Station *station, Error *error) {
    const char *target = station->target->name;
    TRY(store_clear_pending(campaign->store, target, error));
    for (size_t i = 0; i < station->leftovers.count; i++)
        TRY(store_add_pending(campaign->store, station->leftovers.at[i], error));
    for (size_t i = 0; i < campaign->queue.count; i++) {
        const Suspect *suspect = campaign->queue.at[i];
        if (suspect->target == station->index && !suspect->refines)
            TRY(store_add_pending(campaign->store, (Pending){target, suspect->source}, error));
    }
    return STATUS_OK;
}

Status leftovers_save(Campaign *campaign, Error *error) {
    for (size_t i = 0; i < campaign->station_count && campaign->queue_changed; i++)
        TRY(save_station(campaign, &campaign->stations[i], error));
    campaign->queue_changed = false;
    return STATUS_OK;
}
