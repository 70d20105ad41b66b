/* One bug is one finding. Versions of one driver share their bugs, so a finding that its case's shape names is filed
 * under the newest version that fails, and explains the failures of the others. On another vendor's driver the same
 * case is a bug of its own, and comes already reduced. */
#include "fuzzer/campaign/state.h"
#include "fuzzer/triage/name.h"

#include <string.h>

static bool are_kin(const Target *a, const Target *b) {
    return string_equal(a->platform, b->platform);
}

static bool is_named_by_shape(Verdict verdict, const char *signature) {
    return !name_is_by_signature(&(Outcome){.verdict = verdict, .signature = signature});
}

bool kin_shares(const Known *known, const Station *station) {
    const FindingRecord *record = known->record;
    if (known->station == station) return true;
    if (!known->station || !are_kin(known->station->target, station->target)) return false;
    const DeviceVerdict *on = finding_verdict_on(record, station->target->name);
    return on && on->verdict == record->verdict && is_named_by_shape(record->verdict, record->signature);
}

/* Of the working versions that are newer than `oldest` and not yet `tried`. */
static Station *newest_version(const Campaign *campaign, const Station *oldest, DeviceSet tried) {
    Station *newest = NULL;
    for (size_t i = 0; i < campaign->station_count; i++) {
        Station *other = &campaign->stations[i];
        if (other->record->set_aside || (tried & DEVICE_BIT(i)) || !are_kin(other->target, oldest->target)) continue;
        if (strverscmp(other->target->driver_version, (newest ? newest : oldest)->target->driver_version) > 0)
            newest = other;
    }
    return newest;
}

/* Renames the finding if the station fails it in the same way. */
static bool try_to_file(Hand *hand, Station *station, Finding *finding) {
    Campaign *campaign = hand->campaign;
    Runner *runner = station_borrow(hand, station);
    if (!runner) return false;
    Trial trial = {0};
    Outcome outcome = {.verdict = VERDICT_SKIPPED};
    Status status = STATUS_OK;
    hand_leave(hand, PHASE_STOPPED);
    if (trial_from_source(&hand->arena, case_print(&hand->arena, finding->c), &campaign->options->read.limits, &trial))
        status = triage_replay(&hand->arena, runner, &trial, 1, &outcome, &hand->error);
    double seconds = hand_return(hand);
    campaign->run.triage_seconds += seconds;
    station_give_back(hand, station, runner, status);

    if (status != STATUS_OK || outcome.verdict != finding->verdict ||
        !string_equal(outcome.signature, finding->signature))
        return false;
    finding->c = trial.c;
    name_finding(&hand->arena, station->target, trial.check, &outcome, finding);
    return true;
}

Station *kin_file(Hand *hand, Station *station, Finding *finding) {
    if (!finding->reduced || !is_named_by_shape(finding->verdict, finding->signature)) return station;
    DeviceSet tried = 0;
    for (Station *newer; (newer = newest_version(hand->campaign, station, tried)); tried |= DEVICE_BIT(newer->index))
        if (try_to_file(hand, newer, finding)) return newer;
    return station;
}

/* A disputed finding may be the checker's mistake, and one report of that is enough. */
void kin_pass_on(Campaign *campaign, Known *known) {
    const FindingRecord *record = known->record;
    for (size_t i = 0; i < campaign->station_count; i++) {
        Station *station = &campaign->stations[i];
        const DeviceVerdict *on = finding_verdict_on(record, station->target->name);
        if (station == known->station || !on || !verdict_is_failure(on->verdict)) continue;
        if (kin_shares(known, station))
            known_explains_anew(campaign, known);
        else if (record->reduced && !record->disputed)
            list_push(campaign->arena, &station->leftovers, (Pending){station->target->name, record->source});
    }
    campaign->queue_changed = true;
}
