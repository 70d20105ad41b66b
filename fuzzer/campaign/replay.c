#include "fuzzer/campaign/replay.h"

#include "fuzzer/campaign/trial.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_ATTEMPTS = 400,
    MOST_CROSSED = 64,        /* findings unpacked at once, however many findings the folder has */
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
static Status find_target(Replay *replay, Arena *arena, TrackedFinding *finding, TargetList *installed, Error *error) {
    TargetList chosen = replay->options->targets;
    const FindingRecord *record = finding->record;
    size_t index = index_of(chosen, record->target);
    if (index == SIZE_MAX && (index = replay_successor(chosen, record->target)) != SIZE_MAX) {
        if (installed->count == 0) TRY(targets_list(arena, &(TargetChoice){0}, installed, error));
        size_t nearest = replay_successor(*installed, record->target);
        if (index_of(*installed, record->target) != SIZE_MAX) return STATUS_OK;
        if (nearest != SIZE_MAX && !string_equal(installed->at[nearest]->name, chosen.at[index]->name))
            return STATUS_OK;
        observer_note(&replay->options->observer, "%s is gone, so %s is replayed on %s", record->target, record->id,
                      chosen.at[index]->name);
    }
    if (index != SIZE_MAX) finding->target = &replay->pool->at[index];
    return STATUS_OK;
}

Status replay_plan(Replay *replay, Arena *arena, Error *error) {
    TrackedFindings findings = replay->tracker->findings;
    TargetList installed = {0};
    for (size_t i = 0; i < findings.count; i++) {
        TRY(find_target(replay, arena, findings.at[i], &installed, error));
        findings.at[i]->replay_due = findings.at[i]->target && findings.at[i]->c;
    }
    replay->run->unreplayed = findings.count;
    if (findings.count == 0) replay->crossed = ~(TargetSet)0;
    return STATUS_OK;
}

/* A finding on its own target */

typedef struct {
    Replay *replay;
    TrackedFinding *finding;
    TargetState *target;
    Packed c;
    unsigned attempts, rounds;
    Failure replayed;
} OwnReplay;

static Status run_own(Job *job) {
    OwnReplay *own = job->data;
    Failure *replayed = &own->replayed;
    replayed->trial = trial_from_packed(&job->arena, own->c, &own->replay->options->read.limits);
    Runner *runner;
    TRY(pool_borrow(own->target, &runner, &job->error));
    Status status = STATUS_OK;
    for (unsigned i = 0; i < own->rounds && status == STATUS_OK && replayed->outcome.verdict == VERDICT_OK; i++)
        status = triage_replay(&job->arena, runner, &replayed->trial, i == 0 ? own->attempts : 1, &replayed->outcome,
                               &job->error);
    return pool_give_back(own->target, runner, status, &job->error);
}

static Status judge(Replay *replay, TrackedFinding *finding, const Failure *replayed, Error *error) {
    const CampaignOptions *options = replay->options;
    Tracker *tracker = replay->tracker;
    const Outcome *outcome = &replayed->outcome;
    FindingRecord *record = finding->record;
    const char *target = finding->target->target->name;
    finding_set_verdict(tracker->arena, record, target, outcome->verdict);
    /* Another kind of failure hides whether this one is there. */
    if (outcome->verdict != VERDICT_OK && outcome->verdict != record->verdict) {
        observer_note(&options->observer, "%s keeps its state: today it is %s on %s%s%s", record->id,
                      verdict_name(outcome->verdict), target, *outcome->detail ? ": " : "", outcome->detail);
        return tracker_save(tracker, finding, error);
    }
    record->target = target;
    replay->run->unreplayed--;
    if (outcome->verdict == VERDICT_OK) return tracker_passes(tracker, finding, error);

    /* A new build of the driver has other addresses, and today's failures must meet this finding. */
    record->signature = string_copy(tracker->arena, outcome->signature);
    TRY(tracker_fails(tracker, finding, error));
    finding->report_due = !record->reported;
    if (record->reduced || record->known || options->no_reduce || options->kind == CAMPAIGN_REPLAY) return STATUS_OK;
    QueuedFailure *failure = queued_failure_new(finding->target->index, replayed);
    failure->refines = finding;
    failures_queue(replay->failures, failure);
    return STATUS_OK;
}

static Status finish_own(Job *job) {
    const OwnReplay *own = job->data;
    own->replay->jobs--;
    own->replay->seconds += job->seconds;
    return job->status == STATUS_OK ? judge(own->replay, own->finding, &own->replayed, &job->error) : STATUS_OK;
}

static void claim_own(Replay *replay, TrackedFinding *finding, Job *job) {
    const FindingRecord *record = finding->record;
    OwnReplay *own = NEW(&job->arena, OwnReplay);
    *own = (OwnReplay){.replay = replay,
                       .finding = finding,
                       .target = finding->target,
                       .c = *finding->c,
                       .attempts = replay_attempts(record->failures, record->runs),
                       .rounds = record->state == FINDING_FIXED ? 1 : ROUNDS_TO_CALL_FIXED};
    finding->replay_due = false;
    replay->jobs++;
    job->data = own;
    job->run = run_own;
    job->finish = finish_own;
    job->until = PHASE_STOPPED;
    job->activity = string_format(&job->arena, "replaying %s", record->id);
}

/* The other targets' findings on one target */

typedef struct {
    TrackedFinding *finding;
    Packed c;
    Verdict verdict;
} CrossedFinding;

typedef struct {
    Replay *replay;
    TargetState *target;
    LIST(CrossedFinding) findings;
    size_t done;
} CrossReplay;

/* They run in one batch, and only those that fail there again alone: a neighbour may have been at fault. */
static Status run_together(Arena *arena, Runner *runner, const Limits *limits, CrossedFinding *findings, size_t count,
                           Error *error) {
    Trial *trials = NEW_ARRAY(arena, Trial, count);
    Outcome *outcomes = NEW_ARRAY(arena, Outcome, count);
    for (size_t i = 0; i < count; i++) trials[i] = trial_from_packed(arena, findings[i].c, limits);
    TRY(runner_run(runner, arena, trials, count, &(RunOptions){0}, outcomes, error));
    for (size_t i = 0; i < count; i++) {
        if (verdict_is_failure(outcomes[i].verdict) && outcomes[i].batch_mates.count > 1)
            TRY(triage_replay(arena, runner, &trials[i], 1, &outcomes[i], error));
        findings[i].verdict = outcomes[i].verdict;
    }
    return STATUS_OK;
}

static Status run_cross(Job *job) {
    CrossReplay *cross = job->data;
    Runner *runner;
    TRY(pool_borrow(cross->target, &runner, &job->error));
    Status status = STATUS_OK;
    while (cross->done < cross->findings.count && status == STATUS_OK) {
        size_t left = cross->findings.count - cross->done, count = left < MOST_CROSSED ? left : MOST_CROSSED;
        Arena scratch = {0};
        status = run_together(&scratch, runner, &cross->replay->options->read.limits, cross->findings.at + cross->done,
                              count, &job->error);
        arena_free(&scratch);
        if (status == STATUS_OK) cross->done += count;
    }
    return pool_give_back(cross->target, runner, status, &job->error);
}

static Status finish_cross(Job *job) {
    const CrossReplay *cross = job->data;
    Tracker *tracker = cross->replay->tracker;
    cross->replay->seconds += job->seconds;
    for (size_t i = 0; i < cross->done; i++) {
        const CrossedFinding *crossed = &cross->findings.at[i];
        finding_set_verdict(tracker->arena, crossed->finding->record, cross->target->target->name, crossed->verdict);
        TRY(tracker_save(tracker, crossed->finding, &job->error));
    }
    return STATUS_OK;
}

static bool claim_cross(Replay *replay, TargetState *target, Job *job) {
    CrossReplay *cross = NEW(&job->arena, CrossReplay);
    *cross = (CrossReplay){.replay = replay, .target = target};
    replay->crossed |= TARGET_BIT(target->index);
    for (size_t i = 0; i < replay->tracker->findings.count; i++) {
        TrackedFinding *finding = replay->tracker->findings.at[i];
        if (finding->target != target && finding->c)
            list_push(&job->arena, &cross->findings, (CrossedFinding){.finding = finding, .c = *finding->c});
    }
    if (cross->findings.count == 0) return false;
    job->data = cross;
    job->run = run_cross;
    job->finish = finish_cross;
    job->until = PHASE_CLOSING;
    job->activity = string_format(&job->arena, "replaying other devices' findings on %s", target->target->name);
    return true;
}

/* What to replay next */

/* A short run of a folder with many findings must still get to fuzz. */
static bool has_time(const Replay *replay, Moment now) {
    double seconds = replay->options->seconds;
    return now.phase == PHASE_WORKING && (seconds <= 0 || replay->seconds < seconds * replay->options->jobs / 2);
}

/* The one that has waited longest. */
static TrackedFinding *next_due(const Replay *replay, Moment now) {
    TrackedFinding *next = NULL;
    for (size_t i = 0; i < replay->tracker->findings.count && has_time(replay, now); i++) {
        TrackedFinding *finding = replay->tracker->findings.at[i];
        if (!finding->replay_due || finding->target->unreachable) continue;
        if (!next || finding->record->checked < next->record->checked) next = finding;
    }
    return next;
}

bool replay_is_over(const Replay *replay, Moment now) {
    return replay->jobs == 0 && !next_due(replay, now);
}

bool replay_claim(Replay *replay, Moment now, Job *job) {
    TrackedFinding *due = next_due(replay, now);
    if (due) {
        claim_own(replay, due, job);
        return true;
    }
    TargetSet left = pool_in_use(replay->pool) & ~replay->crossed;
    for (size_t i = 0; i < replay->pool->count && has_time(replay, now); i++)
        if ((left & TARGET_BIT(i)) && claim_cross(replay, &replay->pool->at[i], job)) return true;
    return false;
}
