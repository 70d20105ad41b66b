/* The dear half of triage: confirms and reduces one suspect. While there are cases to compare, it gets at most half
 * of the threads and half of the time. */
#include "fuzzer/campaign/state.h"

#include <math.h>

enum {
    LONGEST_REDUCTION = 300,      /* seconds, as are the next four */
    LONGEST_HANG_REDUCTION = 120, /* in a timed run; each of its steps waits, and would hold up all other failures */
    USEFUL_REDUCTION = 10,        /* with less, a failure of a familiar kind is left to the next run */
    SHORTEST_REDUCTION = 2,
    OVERTIME = 10, /* past the end of the run */
};

/* The seconds that a reduction may take if it starts now. */
static double allowance(const Campaign *campaign, bool covered) {
    const CampaignOptions *options = campaign->options;
    if (options->seconds <= 0) return LONGEST_REDUCTION;
    double left = options->seconds - campaign_seconds(campaign) + (covered ? 0 : OVERTIME);
    if (!epochs_are_over(campaign)) {
        double share = options->seconds * options->jobs / 2 - campaign->run.triage_seconds - campaign->promised_seconds;
        left = fmin(left, share);
    }
    return fmin(left, LONGEST_REDUCTION);
}

bool examine_has_time(const Campaign *campaign) {
    if (campaign->options->kind == CAMPAIGN_REPLAY || !replay_is_over(campaign)) return false;
    if (epochs_are_over(campaign)) return true;
    return campaign->examining < (campaign->options->jobs + 1) / 2 &&
           campaign->run.triage_seconds < campaign->run.fuzzing_seconds;
}

static QueueChoice choice_now(const Campaign *campaign) {
    QueueChoice choice = {.most_charged = epochs_are_over(campaign) ? INFINITY : campaign->run.fuzzing_seconds};
    double useful = campaign->options->no_reduce ? 0 : USEFUL_REDUCTION;
    bool any_kind = campaign->phase == PHASE_WORKING && allowance(campaign, true) > useful;
    bool new_kinds = epochs_are_over(campaign) || allowance(campaign, false) > useful;
    for (size_t i = 0; i < campaign->station_count; i++) {
        const Station *station = &campaign->stations[i];
        if (any_kind && !station->record->set_aside) choice.targets |= DEVICE_BIT(i);
        if (new_kinds && !station->unreachable) choice.devices_if_new |= DEVICE_BIT(i);
    }
    return choice;
}

/* The next run starts from as far as this one got. */
static void postpone(Suspect *suspect, const TriageResult *result) {
    suspect->postponed = true;
    if (result->finding.c) suspect_set_source(suspect, result->finding.c);
}

static void conclude(Hand *hand, Station *station, Suspect *suspect, const TriageResult *result, KnownList owners) {
    Campaign *campaign = hand->campaign;
    switch (result->answer) {
    case TRIAGE_UNCONFIRMED:
        if (!suspect->refines) failures_keep_unconfirmed(hand, suspect, result->why);
        break;
    case TRIAGE_KNOWN:
        known_hit(owners.at[result->known]);
        if (suspect->refines)
            known_is_duplicate(campaign, suspect->refines, owners.at[result->known]);
        else
            campaign->run.explained++;
        break;
    case TRIAGE_NEW: known_add(campaign, station, &result->finding, suspect); break;
    }
    queue_remove(&campaign->queue, suspect);
}

static void examine(Hand *hand, Station *station, Runner *runner, Suspect *suspect) {
    Campaign *campaign = hand->campaign;
    Triage triage = campaign_triage(campaign, runner);
    triage.batch_mates = suspect_company;
    triage.context = suspect;
    triage.seconds = allowance(campaign, suspect->covered);
    if (campaign->options->seconds > 0 && suspect->outcome.verdict == VERDICT_HANG)
        triage.seconds = fmin(triage.seconds, LONGEST_HANG_REDUCTION);
    triage.no_reduce |= triage.seconds < SHORTEST_REDUCTION || station->record->set_aside;
    triage.seconds = fmax(triage.seconds, SHORTEST_REDUCTION);
    KnownList owners;
    FindingList known = known_findings(hand, station, 0, suspect->refines != NULL, &owners);

    campaign->promised_seconds += triage.seconds;
    hand_leave(hand, suspect->covered ? PHASE_CLOSING : PHASE_STOPPED);
    TriageResult result = {0};
    Failure failure = suspect_failure(&hand->arena, suspect, &triage.limits);
    Status status = triage_failure(&hand->arena, &triage, known, &failure, &result, &hand->error);
    double seconds = hand_return(hand);
    campaign->promised_seconds -= triage.seconds;
    campaign->run.triage_seconds += seconds;
    station_give_back(hand, station, runner, status);

    Station *home = station;
    if (status == STATUS_OK && result.answer == TRIAGE_NEW && !suspect->refines)
        home = kin_file(hand, station, &result.finding);
    suspect->taken = false;
    queue_charge(&campaign->queue, suspect, seconds, status == STATUS_OK && result.answer == TRIAGE_NEW);
    /* Half reduced, a familiar kind of failure would look like a new bug. */
    bool cut_short = result.answer == TRIAGE_NEW && !result.finding.reduced && !triage.no_reduce &&
                     triage.seconds < LONGEST_REDUCTION;
    bool first_of_kind = result.answer == TRIAGE_NEW && result.finding.c && result.finding.id && !suspect->covered;
    if (status == STATUS_OK ? !cut_short || first_of_kind : status == STATUS_INTERRUPTED && first_of_kind)
        conclude(hand, home, suspect, &result, owners);
    else
        postpone(suspect, &result);
}

bool step_examine(Hand *hand) {
    Campaign *campaign = hand->campaign;
    if (!examine_has_time(campaign)) return false;
    Suspect *suspect = queue_choose(&campaign->queue, choice_now(campaign));
    if (!suspect) return false;

    Station *station = &campaign->stations[suspect->target];
    campaign->examining++;
    if (suspect->generation != campaign->generation && !suspect->refines) {
        failures_sift_again(hand, station);
    } else {
        Runner *runner = station_borrow(hand, station);
        suspect->taken = runner != NULL;
        hand->activity =
            string_format(&hand->arena, "%s %s on %s", campaign->options->no_reduce ? "confirming" : "reducing",
                          verdict_name(suspect->outcome.verdict), station->target->name);
        if (runner) examine(hand, station, runner, suspect);
    }
    campaign->examining--;
    campaign->queue_changed = true;
    return true;
}
