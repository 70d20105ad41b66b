#include "fuzzer/campaign/replay.h"

#include "core/base/file.h"
#include "fuzzer/campaign/settings.h"
#include "fuzzer/campaign/trial.h"
#include "fuzzer/target/choose.h"
#include "fuzzer/target/signature.h"

#include <ctype.h>
#include <glib.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_ATTEMPTS = 400,
    MOST_CROSSED = 64, /* findings unpacked at once, however many findings the folder has */
    RESUME_MILLISECONDS = 60 * 60 * 1000,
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

/* Planning */

/* A finding moves to a later version only if its own is gone from the machine, and not just left out by -d. */
static Status find_name(Replay *replay, const FindingRecord *record, TargetList *installed, const char **name,
                        Error *error) {
    TargetList chosen = replay->options->targets;
    size_t successor = replay_successor(chosen, record->target);
    *name = record->target;
    if (index_of(chosen, record->target) != SIZE_MAX || successor == SIZE_MAX) return STATUS_OK;
    if (installed->count == 0) TRY(targets_list(replay->tracker->arena, &(TargetChoice){0}, installed, error));
    size_t nearest = replay_successor(*installed, record->target);
    if (index_of(*installed, record->target) != SIZE_MAX ||
        (nearest != SIZE_MAX && !string_equal(installed->at[nearest]->name, chosen.at[successor]->name)))
        return STATUS_OK;
    *name = chosen.at[successor]->name;
    observer_note(&replay->options->observer, "%s is gone, so %s is replayed on %s", record->target, record->id, *name);
    return STATUS_OK;
}

static bool have_one_target(const FindingRecord *a, const FindingRecord *b) {
    bool same =
        string_equal(a->target, b->target) && string_equal(a->spec, b->spec) && a->settings.count == b->settings.count;
    for (size_t i = 0; same && i < a->settings.count; i++) same = string_equal(a->settings.at[i], b->settings.at[i]);
    return same;
}

static Status find_target(Replay *replay, size_t index, TargetList *installed, Error *error) {
    TrackedFinding **findings = replay->tracker->findings.at, *finding = findings[index];
    for (size_t i = 0; i < index; i++) {
        if (!have_one_target(findings[i]->record, finding->record) || !findings[i]->target) continue;
        finding->target = findings[i]->target;
        return STATUS_OK;
    }
    const char *name;
    TRY(find_name(replay, finding->record, installed, &name, error));
    TargetMatch match = settings_match(replay->tracker->arena, replay->options->targets, finding->record, name);
    if (match.why_not)
        observer_note(&replay->options->observer, "%s cannot be replayed: %s", finding->record->id, match.why_not);
    if (match.chosen == SIZE_MAX) return STATUS_OK;
    TargetState *chosen = &replay->pool->at[match.chosen];
    finding->target = match.derived ? pool_add_replay_only(replay->pool, match.derived, chosen->is_subject) : chosen;
    return STATUS_OK;
}

/* The rest of a report is made again once the case has run. */
static Status restore_case(Tracker *tracker, Arena *arena, TrackedFinding *finding, Error *error) {
    FindingRecord *record = finding->record;
    const char *folder = store_finding_folder(arena, store_folder(tracker->store), record->id);
    FileChange change = {.subfolder = store_finding_subfolder(arena, record->id)};
    StringList names;
    TRY(store_file_names(tracker->store, arena, change.subfolder, &names, error));
    list_push(arena, &names, "report.md");
    bool is_whole = true;
    for (size_t i = 0; i < names.count; i++) is_whole &= file_exists(path_join(arena, folder, names.at[i]));
    if (record->reported && !is_whole) {
        record->reported = false;
        TRY(tracker_save(tracker, finding, error));
    }
    if (file_exists(path_join(arena, folder, "case.cl"))) return STATUS_OK;
    list_push(arena, &change.files, (StoreFile){"case.cl", string_bytes(record->source)});
    return store_change_files(tracker->store, arena, &change, NULL, error);
}

/* When the first of the killed runs began that came just before this one; INT64_MAX if none did. Were their replay to
 * start again each time, a campaign that is killed often would never get past it. */
static int64_t killed_since(const Replay *replay, RunRecords earlier) {
    int64_t since = INT64_MAX;
    for (size_t i = earlier.count; i-- > 0 && earlier.at[i].ending == RUN_UNFINISHED;) since = earlier.at[i].started;
    return replay->options->kind == CAMPAIGN_FUZZ ? MAX(since, replay->run->started - RESUME_MILLISECONDS) : INT64_MAX;
}

/* It has failed since then on this version of its target, and needs nothing that only a replay would start. */
static bool is_replayed(const TrackedFinding *finding, int64_t since) {
    const FindingRecord *record = finding->record;
    return record->checked >= since && record->state != FINDING_FIXED && record->reduced &&
           record->of_oracle != finding->target->is_subject &&
           string_equal(record->last_version, finding->target->target->driver_version);
}

Status replay_plan(Replay *replay, RunRecords earlier, Error *error) {
    TrackedFindings findings = replay->tracker->findings;
    TargetList installed = {0};
    int64_t since = killed_since(replay, earlier);
    replay->run->unreplayed = findings.count;
    for (size_t i = 0; i < findings.count; i++) {
        TrackedFinding *finding = findings.at[i];
        TRY(find_target(replay, i, &installed, error));
        Arena scratch = {0};
        Status status = restore_case(replay->tracker, &scratch, finding, error);
        arena_free(&scratch);
        TRY(status);
        finding->replay_due = finding->target && finding->c;
        if (!finding->replay_due || !is_replayed(finding, since)) continue;
        finding->replay_due = false;
        finding->report_due = !finding->record->reported;
        finding->refresh_due = !finding->record->report_current;
        replay->resumes = true;
        replay->run->unreplayed--;
    }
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

/* What outcomes_fail_alike() looks at. */
static const Outcome *keep_outcome(Arena *arena, const Outcome *outcome) {
    Outcome kept = {.verdict = outcome->verdict,
                    .stage = outcome->stage,
                    .signature = string_copy(arena, outcome->signature),
                    .detail = "",
                    .log = "",
                    .backtrace = "",
                    .differences.total = outcome->differences.total,
                    .in_translator = outcome->in_translator};
    if (outcome->differences.printed) kept.differences.printed = string_copy(arena, outcome->differences.printed);
    list_copy(arena, &kept.differences.first, &outcome->differences.first);
    return arena_copy(arena, &kept, sizeof kept);
}

/* The finding takes today's name of its target, and is listed apart or not as that target is. */
static void follow_target(Arena *arena, FindingRecord *record, const TargetState *state) {
    const Target *target = state->target;
    if (!target->translator || !string_equal(target->translator->name, record->target)) record->target = target->name;
    if (!*record->spec) record->settings = settings_of(arena, target);
    record->spec = settings_spec(target);
    /* No run has failed for it yet. */
    if (record->of_oracle && state->is_subject && !record->reduced && record->state == FINDING_STILL_FAILING) {
        record->state = FINDING_NEW;
        record->announced = false;
    }
    record->of_oracle = !state->is_subject;
}

/* Without what a new build of the driver moves: addresses, versions in the names of libraries, and line numbers. */
static const char *lasting_part(Arena *arena, const char *signature) {
    g_autoptr(GRegex) line = g_regex_new(":[0-9]+", G_REGEX_RAW, 0, NULL);
    const char *normal = signature_normalise(arena, signature, (StringList){0});
    g_autofree char *rest = g_regex_replace_literal(line, normal, -1, 0, "", 0, NULL);
    return string_copy(arena, rest ? rest : normal);
}

/* Whether today's signature may take the place of the finding's. One that tells a cause makes the finding explain every
 * failure that has it, so a known bug would hide a new one that happens to strike its case too. */
static bool signature_has_only_moved(Arena *arena, const FindingRecord *record, const char *today) {
    if (!signature_tells_cause(record->verdict, record->signature) && !signature_tells_cause(record->verdict, today))
        return true;
    return string_equal(lasting_part(arena, record->signature), lasting_part(arena, today));
}

static bool fails_as_before(Arena *arena, const FindingRecord *record, const Outcome *today) {
    return today->verdict == record->verdict && (signature_has_only_moved(arena, record, today->signature) ||
                                                 signatures_alike(record->signature, today->signature));
}

/* Why a pass on this target would not show a fix, or NULL. */
static const char *pass_proves_nothing(const FindingRecord *record, const Target *target) {
    if (record->state == FINDING_FIXED) return NULL;
    if (record->verdict == VERDICT_WRONG_RESULT && target->compile_only) return "the target gives no results";
    const Evidence *evidence = &record->evidence;
    bool is_other_cpu = *evidence->host_cpu && *target->cpu && !string_equal(evidence->host_cpu, target->cpu);
    bool may_need_cpu =
        evidence->on_host_cpu == DEPENDS_YES || string_equal(record->last_version, target->driver_version);
    return is_other_cpu && may_need_cpu ? "it last failed on another model of CPU" : NULL;
}

static Status judge_failing(Replay *replay, Job *job, TrackedFinding *finding, const Failure *replayed) {
    const CampaignOptions *options = replay->options;
    Arena *arena = replay->tracker->arena;
    FindingRecord *record = finding->record;
    const TargetState *target = finding->target;
    finding->outcome = keep_outcome(arena, &replayed->outcome);
    if (signature_has_only_moved(&job->arena, record, finding->outcome->signature))
        record->signature = finding->outcome->signature;
    record->evidence.host_cpu = target->target->cpu;
    record->report_current &= string_equal(record->last_version, target->target->driver_version);
    finding->refresh_due = !record->report_current;
    TRY(tracker_fails(replay->tracker, finding, &job->error));

    bool may_reduce = !options->no_reduce && options->kind != CAMPAIGN_REPLAY && target->index != SIZE_MAX;
    if (record->reduced || record->known || record->of_oracle || !may_reduce) return STATUS_OK;
    if (failures_has_harmed_gpu(replay->failures, target, record->source)) return STATUS_OK;
    QueuedFailure *failure = queued_failure_new(target->index, replayed);
    failure->refines = finding;
    failures_queue(replay->failures, failure);
    return STATUS_OK;
}

/* Another kind of failure hides whether the finding's own is there, and may be a new bug. */
static void take_other_failure(Replay *replay, const TargetState *target, const Failure *replayed) {
    if (!target->is_subject) return;
    replay->other_failures += !tracker_covering(replay->tracker, target, &replayed->outcome);
    if (replay->options->kind != CAMPAIGN_REPLAY && target->index != SIZE_MAX)
        failures_queue(replay->failures, queued_failure_new(target->index, replayed));
}

static Status judge(Replay *replay, Job *job, TrackedFinding *finding, const Failure *replayed) {
    Tracker *tracker = replay->tracker;
    const Outcome *outcome = &replayed->outcome;
    FindingRecord *record = finding->record;
    const Target *target = finding->target->target;
    const char *no_proof = outcome->verdict == VERDICT_OK ? pass_proves_nothing(record, target) : NULL;
    bool fails = fails_as_before(&job->arena, record, outcome);
    bool decides = fails || (outcome->verdict == VERDICT_OK && !no_proof);
    if (decides) follow_target(tracker->arena, record, finding->target);
    finding_set_verdict(tracker->arena, record,
                        (TargetVerdict){decides ? record->target : target->name, outcome->verdict, fails,
                                        .built_only = target->compile_only});
    if (!decides) {
        const char *why = no_proof ? no_proof : *outcome->signature ? outcome->signature : outcome->detail;
        observer_note(&replay->options->observer, "%s keeps its state: today it is %s on %s%s%s", record->id,
                      verdict_name(outcome->verdict), target->name, *why ? ": " : "", why);
        if (verdict_is_failure(outcome->verdict)) take_other_failure(replay, finding->target, replayed);
        return tracker_save(tracker, finding, &job->error);
    }
    replay->run->unreplayed--;
    finding->report_due = !record->reported;
    if (fails) return judge_failing(replay, job, finding, replayed);
    /* A related case that still fails had another cause after all, or shows that the fix is not whole. */
    for (size_t i = 0; i < record->related.count && replay->options->kind != CAMPAIGN_REPLAY; i++)
        failures_try_later(replay->failures, (Pending){record->related.at[i].target, record->related.at[i].source});
    return tracker_passes(tracker, finding, &job->error);
}

static Status finish_own(Job *job) {
    const OwnReplay *own = job->data;
    own->replay->jobs--;
    own->replay->seconds += job->seconds;
    return job->status == STATUS_OK ? judge(own->replay, job, own->finding, &own->replayed) : STATUS_OK;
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
    const Packed *c;
    const Outcome *own; /* its failure on its own target today, or NULL */
    Verdict kind;       /* of that failure, whenever it was */
    bool has_verdict;   /* from this target, in an earlier run */
    TargetVerdict on;
} CrossedFinding;

typedef struct {
    Replay *replay;
    TargetState *target;
    LIST(CrossedFinding) findings;
    size_t done;
} CrossReplay;

/* Where the finding's own failure was not seen today, what was known of the two stands. */
static bool is_alike(const CrossedFinding *crossed, const Outcome *outcome) {
    if (crossed->own) return outcomes_fail_alike(crossed->own, outcome);
    return outcome->verdict == crossed->kind && crossed->has_verdict && crossed->on.alike;
}

/* `replay` gives each case a fresh worker. Fuzzing cannot spare that every night, so it runs them in one batch first,
 * and gives a fresh worker only to those that then differ from what is on record. */
static Status run_some(Arena *arena, Runner *runner, const CampaignOptions *options, CrossedFinding *findings,
                       size_t count, Error *error) {
    Trial *trials = NEW_ARRAY(arena, Trial, count);
    Outcome *outcomes = NEW_ARRAY(arena, Outcome, count);
    for (size_t i = 0; i < count; i++) trials[i] = trial_from_packed(arena, *findings[i].c, &options->read.limits);
    bool batched = options->kind != CAMPAIGN_REPLAY;
    if (batched) TRY(runner_run(runner, arena, trials, count, &(RunOptions){0}, outcomes, error));
    for (size_t i = 0; i < count; i++) {
        CrossedFinding *crossed = &findings[i];
        if (batched && crossed->has_verdict && outcomes[i].verdict == crossed->on.verdict &&
            is_alike(crossed, &outcomes[i]) == crossed->on.alike)
            continue;
        TRY(triage_replay(arena, runner, &trials[i], 1, &outcomes[i], error));
        crossed->on.right_unoptimised &= outcomes[i].verdict == crossed->on.verdict;
        crossed->on.alike = is_alike(crossed, &outcomes[i]);
        crossed->on.verdict = outcomes[i].verdict;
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
        status =
            run_some(&scratch, runner, cross->replay->options, cross->findings.at + cross->done, count, &job->error);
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
        if (crossed->finding->c != crossed->c) continue;
        tracker_note_verdict(tracker, crossed->finding, crossed->on);
        TRY(tracker_save(tracker, crossed->finding, &job->error));
    }
    return STATUS_OK;
}

static bool claim_cross(Replay *replay, TargetState *target, Job *job) {
    CrossReplay *cross = NEW(&job->arena, CrossReplay);
    *cross = (CrossReplay){.replay = replay, .target = target};
    replay->crossed |= TARGET_BIT(target->index);
    if (target->target->base) return false;
    for (size_t i = 0; i < replay->tracker->findings.count; i++) {
        TrackedFinding *finding = replay->tracker->findings.at[i];
        const FindingRecord *record = finding->record;
        if (finding->target == target || string_equal(record->target, target->target->name) || !finding->c) continue;
        const TargetVerdict *on = finding_verdict_on(record, target->target->name);
        if (on && replay->resumes && !finding->outcome) continue;
        list_push(&job->arena, &cross->findings,
                  (CrossedFinding){
                      finding, finding->c, finding->outcome, record->verdict, on != NULL,
                      on ? *on : (TargetVerdict){target->target->name, .built_only = target->target->compile_only}});
    }
    if (cross->findings.count == 0) return false;
    job->data = cross;
    job->run = run_cross;
    job->finish = finish_cross;
    job->until = PHASE_CLOSING;
    job->activity = string_format(&job->arena, "replaying other targets' findings on %s", target->target->name);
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
    if (replay->jobs > 0) return false; /* the other targets are compared with those outcomes */
    TargetSet left = pool_in_use(replay->pool) & ~replay->crossed;
    for (size_t i = 0; i < replay->pool->count && has_time(replay, now); i++)
        if ((left & TARGET_BIT(i)) && claim_cross(replay, &replay->pool->at[i], job)) return true;
    return false;
}
