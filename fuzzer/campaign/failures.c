/* The cheap half of triage. Most failures are a known bug again; the rest wait in the queue, which outlives the run. */
#include "core/base/file.h"
#include "fuzzer/campaign/state.h"

enum { UNCONFIRMED_KEPT = 16 };

/* Mutants take under a second, and some drivers hang on one in thirty. Triage gives a new hang the whole timeout
 * before it calls it one; a timeout that the user set holds throughout. So does a GPU's, which one hang takes out of
 * use. */
double campaign_patience(const Campaign *campaign, const Runner *runner) {
    enum { SHORT_PATIENCE = 4 };
    return campaign->options->runner.patience > 0 || runner_device(runner)->is_gpu ? 0 : SHORT_PATIENCE;
}

Triage campaign_triage(const Campaign *campaign, Runner *runner) {
    const CampaignOptions *options = campaign->options;
    return (Triage){.runner = runner,
                    .limits = options->read.limits,
                    .no_reduce = options->no_reduce,
                    .patience = campaign_patience(campaign, runner)};
}

/* Sets explainers[i] to the finding that explains failure i, among those after a generation; or to NULL. */
static Status explain(Hand *hand, Station *station, Runner *runner, uint64_t after, FailureList failures,
                      Known **explainers) {
    Campaign *campaign = hand->campaign;
    KnownList owners;
    FindingList known = known_findings(hand, station, after, false, &owners);
    if (known.count == 0 || runner_retired(runner)) return STATUS_OK;

    Triage triage = campaign_triage(campaign, runner);
    size_t *explained = NEW_ARRAY(&hand->arena, size_t, failures.count);
    hand_leave(hand, PHASE_STOPPED);
    Status status = triage_explain(&hand->arena, &triage, known, failures.at, failures.count, explained, &hand->error);
    double seconds = hand_return(hand);
    campaign->run.triage_seconds += seconds;
    TRY(status);

    for (size_t i = 0; i < failures.count; i++) {
        if (explained[i] == SIZE_MAX) continue;
        explainers[i] = owners.at[explained[i]];
        known_hit(explainers[i]);
        campaign->run.explained++;
    }
    return STATUS_OK;
}

/* Kept for whoever wants to know why; a new one takes the place of an old one. */
void failures_keep_unconfirmed(Hand *hand, const Suspect *suspect, const char *why) {
    Campaign *campaign = hand->campaign;
    uint64_t number = campaign->run.unconfirmed++;
    const char *folder = path_join(&hand->arena, campaign->options->folder, "unconfirmed");
    const char *path = string_format(&hand->arena, "%s/%02u.cl", folder, (unsigned)(number % UNCONFIRMED_KEPT));
    Status status = folder_make(folder, &hand->error);
    if (status == STATUS_OK) status = file_write(path, string_bytes(suspect->source), &hand->error);
    if (campaign_require(campaign, status, &hand->error) && number < UNCONFIRMED_KEPT)
        campaign_note(campaign, "unconfirmed %s on %s: %s (%s)", verdict_name(suspect->failure.outcome.verdict),
                      campaign->stations[suspect->device].device->name, why, path);
}

void failures_queue(Campaign *campaign, Suspect *suspect) {
    suspect->covered = known_covers(campaign, suspect);
    queue_add(&campaign->queue, suspect);
    campaign->queue_changed = true;
}

Status failures_sift(Hand *hand, Station *station, Runner *runner, FailureList failures) {
    Campaign *campaign = hand->campaign;
    uint64_t generation = campaign->generation;
    Known **explainers = NEW_ARRAY(&hand->arena, Known *, failures.count);
    Status status = explain(hand, station, runner, 0, failures, explainers);

    Suspect **suspects = NEW_ARRAY(&hand->arena, Suspect *, failures.count);
    hand_leave(hand, PHASE_STOPPED);
    for (size_t i = 0; i < failures.count; i++)
        if (!explainers[i]) suspects[i] = suspect_new(station->index, &failures.at[i], &campaign->options->read.limits);
    hand_return(hand);

    for (size_t i = 0; i < failures.count; i++) {
        if (!suspects[i]) continue;
        /* In the queue, it would harm the GPU again at the start of every run. */
        Verdict verdict = suspects[i]->failure.outcome.verdict;
        if (runner_retired(runner) && (verdict == VERDICT_HANG || verdict == VERDICT_API_ERROR)) {
            failures_keep_unconfirmed(hand, suspects[i], "a GPU that has hung or faulted is not tried again");
            suspect_free(suspects[i]);
            continue;
        }
        suspects[i]->generation = status == STATUS_OK ? generation : 0;
        failures_queue(campaign, suspects[i]);
    }
    return status;
}

void failures_sift_again(Hand *hand, Station *station) {
    Campaign *campaign = hand->campaign;
    Runner *runner = station_borrow(hand, station);
    if (!runner) return;
    uint64_t generation = campaign->generation, oldest = generation;
    LIST(Suspect *) stale = {0};
    FailureList failures = {0};
    for (size_t i = 0; i < campaign->queue.count; i++) {
        Suspect *suspect = campaign->queue.at[i];
        if (suspect->device != station->index || suspect->taken || suspect->refines) continue;
        if (suspect->generation == generation) continue;
        if (suspect->generation < oldest) oldest = suspect->generation;
        suspect->taken = true;
        list_push(&hand->arena, &stale, suspect);
        list_push(&hand->arena, &failures, suspect->failure);
    }

    Known **explainers = NEW_ARRAY(&hand->arena, Known *, failures.count);
    Status status = explain(hand, station, runner, oldest, failures, explainers);
    for (size_t i = 0; i < stale.count; i++) {
        stale.at[i]->taken = false;
        if (status == STATUS_OK) stale.at[i]->generation = generation;
        if (explainers[i]) queue_remove(&campaign->queue, stale.at[i]);
    }
    campaign->queue_changed = true;
    station_give_back(hand, station, runner, status);
}

/* From run to run */

Status failures_load(Campaign *campaign, Error *error) {
    PendingList pending;
    TRY(store_pending(campaign->store, campaign->arena, &pending, error));
    for (size_t s = 0; s < campaign->station_count; s++) {
        Station *station = &campaign->stations[s];
        for (size_t i = 0; i < pending.count && station->leftovers.count < QUEUE_CAPACITY; i++)
            if (string_equal(pending.at[i].device, station->device->name))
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
    RunOptions options = {.patience = campaign_patience(hand->campaign, runner)};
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
    hand->activity = string_format(&hand->arena, "rerunning earlier failures on %s", station->device->name);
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
    const char *device = station->device->name;
    TRY(store_clear_pending(campaign->store, device, error));
    for (size_t i = 0; i < station->leftovers.count; i++)
        TRY(store_add_pending(campaign->store, station->leftovers.at[i], error));
    for (size_t i = 0; i < campaign->queue.count; i++) {
        const Suspect *suspect = campaign->queue.at[i];
        if (suspect->device == station->index && !suspect->refines)
            TRY(store_add_pending(campaign->store, (Pending){device, suspect->source}, error));
    }
    return STATUS_OK;
}

Status failures_save(Campaign *campaign, Error *error) {
    for (size_t i = 0; i < campaign->station_count && campaign->queue_changed; i++)
        TRY(save_station(campaign, &campaign->stations[i], error));
    campaign->queue_changed = false;
    return STATUS_OK;
}
