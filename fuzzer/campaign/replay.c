/* Tries the folder's findings on today's drivers: each on its own device, which decides its state, and all of them
 * on each other device. A finding whose device is absent, or skips it, keeps its state. */
#include "fuzzer/campaign/replay.h"

#include "fuzzer/campaign/state.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_ATTEMPTS = 400,
    MOST_STRANGERS = 64,      /* unpacked at once, however many findings the folder has */
    ROUNDS_TO_CALL_FIXED = 3, /* a crash that showed the one time that it was tried may still come and go */
};
/* The chance of calling a fault fixed that merely did not show. */
static const double false_fix_chance = 0.001;

unsigned replay_attempts(unsigned failures, unsigned runs) {
    if (failures >= runs) return 1;
    /* A few runs overstate a rate as easily as not, so take it at half. */
    double attempts = ceil(log(false_fix_chance) / log(1 - fmax(failures, 1) / (2.0 * runs)));
    return (unsigned)fmin(attempts, MOST_ATTEMPTS);
}

static size_t stem_length(const char *name) {
    size_t length = strlen(name);
    while (length > 0 && isdigit((unsigned char)name[length - 1])) length--;
    return length;
}

size_t replay_successor(TargetList targets, const char *name) {
    size_t stem = stem_length(name), successor = SIZE_MAX;
    unsigned long version = strtoul(name + stem, NULL, 10), lowest = 0;
    for (size_t i = 0; i < targets.count && name[stem]; i++) {
        const char *other = targets.at[i]->name;
        if (stem_length(other) != stem || strncmp(other, name, stem) != 0) continue;
        unsigned long other_version = strtoul(other + stem, NULL, 10);
        if (other_version <= version || (successor != SIZE_MAX && other_version >= lowest)) continue;
        successor = i;
        lowest = other_version;
    }
    return successor;
}

static size_t index_of(TargetList targets, const char *name) {
    for (size_t i = 0; i < targets.count; i++)
        if (string_equal(targets.at[i]->name, name)) return i;
    return SIZE_MAX;
}

/* A finding moves to a later version only if its own is gone from the machine, and not just left out by -d. */
static Status find_station(Campaign *campaign, Known *known, TargetList *installed, Error *error) {
    TargetList chosen = campaign->options->targets;
    FindingRecord *record = known->record;
    size_t index = index_of(chosen, record->target);
    if (index == SIZE_MAX && (index = replay_successor(chosen, record->target)) != SIZE_MAX) {
        if (installed->count == 0) TRY(targets_list(campaign->arena, &(TargetChoice){0}, installed, error));
        size_t nearest = replay_successor(*installed, record->target);
        if (index_of(*installed, record->target) != SIZE_MAX) return STATUS_OK;
        if (nearest != SIZE_MAX && !string_equal(installed->at[nearest]->name, chosen.at[index]->name))
            return STATUS_OK;
        campaign_note(campaign, "%s is gone, so %s is replayed on %s", record->target, record->id,
                      chosen.at[index]->name);
    }
    if (index != SIZE_MAX) known->station = &campaign->stations[index];
    return STATUS_OK;
}

Status replay_plan(Campaign *campaign, Error *error) {
    TargetList installed = {0};
    for (size_t i = 0; i < campaign->known.count; i++) {
        Known *known = campaign->known.at[i];
        TRY(find_station(campaign, known, &installed, error));
        known->replay_due = known->station && known->c;
    }
    campaign->run.unreplayed = campaign->known.count;
    for (size_t i = 0; i < campaign->station_count; i++)
        campaign->stations[i].findings_tried = campaign->known.count == 0;
    return STATUS_OK;
}

/* A short run of a folder with many findings must still get to fuzz. */
static bool has_time(const Campaign *campaign) {
    double seconds = campaign->options->seconds;
    return campaign->phase == PHASE_WORKING &&
           (seconds <= 0 || campaign->replay_seconds < seconds * campaign->options->jobs / 2);
}

/* The one that has waited longest. */
static Known *next_due(const Campaign *campaign) {
    Known *next = NULL;
    for (size_t i = 0; i < campaign->known.count && has_time(campaign); i++) {
        Known *known = campaign->known.at[i];
        if (!known->replay_due || known->station->unreachable) continue;
        if (!next || known->record->checked < next->record->checked) next = known;
    }
    return next;
}

bool replay_is_over(const Campaign *campaign) {
    return campaign->replaying == 0 && !next_due(campaign);
}

static void judge(Campaign *campaign, Known *known, const Failure *replayed) {
    const Outcome *outcome = &replayed->outcome;
    FindingRecord *record = known->record;
    const char *target = known->station->target->name;
    finding_set_verdict(campaign->arena, record, target, outcome->verdict);
    /* Another kind of failure hides whether this one is there. */
    if (outcome->verdict != VERDICT_OK && outcome->verdict != record->verdict) {
        campaign_note(campaign, "%s keeps its state: today it is %s on %s%s%s", record->id,
                      verdict_name(outcome->verdict), target, *outcome->detail ? ": " : "", outcome->detail);
        known_save(campaign, known);
        return;
    }
    record->target = target;
    campaign->run.unreplayed--;
    if (outcome->verdict == VERDICT_OK) {
        known_passes(campaign, known);
        return;
    }
    /* A new build of the driver has other addresses, and today's failures must meet this finding. */
    record->signature = string_copy(campaign->arena, outcome->signature);
    known_fails(campaign, known);
    known->report_due = !record->reported;
    if (record->reduced || record->known || campaign->options->no_reduce || campaign->options->kind == CAMPAIGN_REPLAY)
        return;
    Suspect *suspect = suspect_new(known->station->index, replayed);
    suspect->refines = known;
    failures_queue(campaign, suspect);
}

static void replay_on_own_device(Hand *hand, Known *known) {
    Campaign *campaign = hand->campaign;
    known->replay_due = false;
    Runner *runner = station_borrow(hand, known->station);
    if (!runner) return;

    Packed c = *known->c;
    unsigned attempts = replay_attempts(known->record->failures, known->record->runs);
    unsigned rounds = known->record->state == FINDING_FIXED ? 1 : ROUNDS_TO_CALL_FIXED;
    Outcome outcome = {.verdict = VERDICT_OK};
    Status status = STATUS_OK;
    hand->activity = string_format(&hand->arena, "replaying %s", known->record->id);
    campaign->replaying++;
    hand_leave(hand, PHASE_STOPPED);
    Trial trial = trial_from_packed(&hand->arena, c, &campaign->options->read.limits);
    for (unsigned i = 0; i < rounds && status == STATUS_OK && outcome.verdict == VERDICT_OK; i++)
        status = triage_replay(&hand->arena, runner, &trial, i == 0 ? attempts : 1, &outcome, &hand->error);
    double seconds = hand_return(hand);
    campaign->replay_seconds += seconds;
    campaign->replaying--;
    if (status == STATUS_OK) judge(campaign, known, &(Failure){trial, outcome});
    station_give_back(hand, known->station, runner, status);
}

typedef struct {
    Known *known;
    Packed c;
    Verdict verdict;
} Stranger;

/* They run in one batch, and only those that fail there again alone: a neighbour may have been at fault. */
static Status run_strangers(Hand *hand, Arena *arena, Runner *runner, Stranger *strangers, size_t count) {
    Trial *trials = NEW_ARRAY(arena, Trial, count);
    Outcome *outcomes = NEW_ARRAY(arena, Outcome, count);
    for (size_t i = 0; i < count; i++)
        trials[i] = trial_from_packed(arena, strangers[i].c, &hand->campaign->options->read.limits);
    TRY(runner_run(runner, arena, trials, count, &(RunOptions){0}, outcomes, &hand->error));
    for (size_t i = 0; i < count; i++) {
        if (verdict_is_failure(outcomes[i].verdict) && outcomes[i].batch_mates.count > 1)
            TRY(triage_replay(arena, runner, &trials[i], 1, &outcomes[i], &hand->error));
        strangers[i].verdict = outcomes[i].verdict;
    }
    return STATUS_OK;
}

static void replay_strangers(Hand *hand, Station *station) {
    Campaign *campaign = hand->campaign;
    station->findings_tried = true;
    LIST(Stranger) strangers = {0};
    for (size_t i = 0; i < campaign->known.count; i++) {
        Known *known = campaign->known.at[i];
        if (known->station != station && known->c)
            list_push(&hand->arena, &strangers, (Stranger){.known = known, .c = *known->c});
    }
    Runner *runner = strangers.count ? station_borrow(hand, station) : NULL;
    if (!runner) return;

    hand->activity = string_format(&hand->arena, "replaying other devices' findings on %s", station->target->name);
    hand_leave(hand, PHASE_CLOSING);
    Status status = STATUS_OK;
    size_t done = 0;
    while (done < strangers.count && status == STATUS_OK) {
        size_t count = strangers.count - done < MOST_STRANGERS ? strangers.count - done : MOST_STRANGERS;
        Arena scratch = {0};
        status = run_strangers(hand, &scratch, runner, strangers.at + done, count);
        arena_free(&scratch);
        if (status == STATUS_OK) done += count;
    }
    double seconds = hand_return(hand);
    campaign->replay_seconds += seconds;
    for (size_t i = 0; i < done; i++) {
        const Stranger *stranger = &strangers.at[i];
        finding_set_verdict(campaign->arena, stranger->known->record, station->target->name, stranger->verdict);
        known_save(campaign, stranger->known);
    }
    station_give_back(hand, station, runner, status);
}

bool step_replay(Hand *hand) {
    Campaign *campaign = hand->campaign;
    Known *due = next_due(campaign);
    if (due) {
        replay_on_own_device(hand, due);
        return true;
    }
    for (size_t i = 0; i < campaign->station_count && has_time(campaign); i++) {
        if (campaign->stations[i].findings_tried || campaign->stations[i].record->set_aside) continue;
        replay_strangers(hand, &campaign->stations[i]);
        return true;
    }
    return false;
}
