/* The cheap half of triage. Most failures are a known bug again; the rest wait in the queue. */
#include "core/base/file.h"
#include "fuzzer/campaign/state.h"

enum { UNCONFIRMED_KEPT = 16 };

/* Mutants take under a second, and some drivers hang on one in thirty. Triage gives a new hang the whole timeout
 * before it calls it one; a timeout that the user set holds throughout. So does a GPU's, which one hang takes out of
 * use. */
double campaign_timeout(const Campaign *campaign, const Runner *runner) {
    enum { SHORT_TIMEOUT = 4 };
    return campaign->options->runner.timeout > 0 || runner_target(runner)->is_gpu ? 0 : SHORT_TIMEOUT;
}

Triage campaign_triage(const Campaign *campaign, Runner *runner) {
    const CampaignOptions *options = campaign->options;
    return (Triage){.runner = runner,
                    .limits = options->read.limits,
                    .no_reduce = options->no_reduce,
                    .timeout = campaign_timeout(campaign, runner)};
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
        campaign_note(campaign, "unconfirmed %s on %s: %s (%s)", verdict_name(suspect->outcome.verdict),
                      campaign->stations[suspect->target].target->name, why, path);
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
        if (!explainers[i]) suspects[i] = suspect_new(station->index, &failures.at[i]);
    hand_return(hand);

    for (size_t i = 0; i < failures.count; i++) {
        if (!suspects[i]) continue;
        /* In the queue, it would harm the GPU again at the start of every run. */
        Verdict verdict = suspects[i]->outcome.verdict;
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
    for (size_t i = 0; i < campaign->queue.count; i++) {
        Suspect *suspect = campaign->queue.at[i];
        if (suspect->target != station->index || suspect->taken || suspect->refines) continue;
        if (suspect->generation == generation) continue;
        if (suspect->generation < oldest) oldest = suspect->generation;
        suspect->taken = true;
        list_push(&hand->arena, &stale, suspect);
    }
    FailureList failures = {0};
    hand_leave(hand, PHASE_STOPPED);
    for (size_t i = 0; i < stale.count; i++)
        list_push(&hand->arena, &failures, suspect_failure(&hand->arena, stale.at[i], &campaign->options->read.limits));
    double seconds = hand_return(hand);
    campaign->run.triage_seconds += seconds;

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
