#include "fuzzer/campaign/failures.h"

#include "core/base/clock.h"
#include "core/base/file.h"
#include "fuzzer/campaign/trial.h"
#include "fuzzer/report/report.h"
#include "fuzzer/triage/name.h"
#include "fuzzer/triage/range.h"

#include <math.h>
#include <string.h>

/* In seconds. */
enum {
    LONGEST_REDUCTION = 300,
    LONGEST_HANG_REDUCTION = 120, /* in a timed run; each of its steps waits, and would hold up all other failures */
    USEFUL_REDUCTION = 10,        /* with less, a failure of a familiar kind is left to the next run */
    SHORTEST_REDUCTION = 2,
    OVERTIME = 10, /* past the end of the run, for a kind of failure that no finding has */
};
enum { UNCONFIRMED_KEPT = 16, WRONG_VALUES_KEPT = 8 };

void failures_open(Failures *failures) {
    queue_start(&failures->queue, failures->arena, failures->pool->count);
    failures->pending = NEW_ARRAY(failures->arena, PendingCases, failures->pool->count);
}

void failures_close(Failures *failures) {
    queue_clear(&failures->queue);
}

void failures_count(const Failures *failures) {
    RunRecord *run = failures->run;
    run->dropped = failures->queue.dropped;
    run->queued = 0;
    for (size_t i = 0; i < failures->queue.count; i++) run->queued += !failures->queue.at[i]->refines;
    for (size_t i = 0; i < failures->pool->count; i++) run->queued += failures->pending[i].cases.count;
}

static Triage triage_on(const Failures *failures, const TargetState *target) {
    return (Triage){.limits = failures->options->read.limits,
                    .no_reduce = failures->options->no_reduce,
                    .timeout = pool_timeout(failures->pool, target)};
}

static void start_job(Failures *failures, Job *job, void *data, Status (*run)(Job *), Status (*finish)(Job *)) {
    failures->jobs++;
    job->data = data;
    job->run = run;
    job->finish = finish;
    job->until = PHASE_STOPPED;
}

static void end_job(Failures *failures, const Job *job) {
    failures->jobs--;
    failures->changed = true;
    failures->run->triage_seconds += job->seconds;
}

/* Sift */

Sifting sifting_claim(const Failures *failures, Arena *arena, TargetState *target) {
    return (Sifting){.target = target,
                     .triage = triage_on(failures, target),
                     .known = tracker_known(failures->tracker, arena, target, 0, false)};
}

static Status find_explainers(Sifting *sifting, Job *job, Runner *runner, FailureList found) {
    sifting->failures = found;
    sifting->explainers = NEW_ARRAY(&job->arena, TrackedFinding *, found.count);
    sifting->triage.runner = runner;
    sifting->gpu_retired = runner_retired(runner);
    if (sifting->known.findings.count > 0 && !sifting->gpu_retired) {
        size_t *explained = NEW_ARRAY(&job->arena, size_t, found.count);
        TRY(triage_explain(&job->arena, &sifting->triage, sifting->known.findings, found.at, found.count, explained,
                           &job->error));
        for (size_t i = 0; i < found.count; i++)
            if (explained[i] != SIZE_MAX) sifting->explainers[i] = sifting->known.tracked.at[explained[i]];
    }
    sifting->compared = true;
    return STATUS_OK;
}

Status sifting_run(Sifting *sifting, Job *job, Runner *runner, FailureList found) {
    double started = clock_now();
    job->until = PHASE_STOPPED;
    Status status = find_explainers(sifting, job, runner, found);
    sifting->unexplained = NEW_ARRAY(&job->arena, QueuedFailure *, found.count);
    for (size_t i = 0; i < found.count; i++)
        if (!sifting->explainers[i]) sifting->unexplained[i] = queued_failure_new(sifting->target->index, &found.at[i]);
    sifting->seconds = clock_now() - started;
    return status;
}

static void count_hit(Failures *failures, TrackedFinding *finding) {
    tracker_hit(finding);
    failures->run->explained++;
}

/* Kept for whoever wants to know why; a new one takes the place of an old one. */
static Status keep_unconfirmed(Failures *failures, const QueuedFailure *failure, const char *why, Error *error) {
    Arena scratch = {0};
    uint64_t number = failures->run->unconfirmed++;
    const char *folder = path_join(&scratch, failures->options->folder, "unconfirmed");
    const char *path = string_format(&scratch, "%s/%02u.cl", folder, (unsigned)(number % UNCONFIRMED_KEPT));
    Status status = folder_make(folder, error);
    if (status == STATUS_OK) status = file_write(path, string_bytes(failure->source), error);
    if (status == STATUS_OK && number < UNCONFIRMED_KEPT)
        observer_note(&failures->options->observer, "unconfirmed %s on %s: %s (%s)",
                      verdict_name(failure->outcome.verdict), failures->pool->at[failure->target].target->name, why,
                      path);
    arena_free(&scratch);
    return status;
}

Status sifting_finish(const Sifting *sifting, Failures *failures, Error *error) {
    Status status = STATUS_OK;
    for (size_t i = 0; i < sifting->failures.count; i++) {
        QueuedFailure *failure = sifting->unexplained[i];
        Verdict verdict = sifting->failures.at[i].outcome.verdict;
        if (!failure) {
            count_hit(failures, sifting->explainers[i]);
        } else if (sifting->gpu_retired && (verdict == VERDICT_HANG || verdict == VERDICT_API_ERROR)) {
            /* In the queue, it would harm the GPU again at the start of every run. */
            if (status == STATUS_OK)
                status =
                    keep_unconfirmed(failures, failure, "a GPU that has hung or faulted is not tried again", error);
            queued_failure_free(failure);
        } else {
            failure->generation = sifting->compared ? sifting->known.generation : 0;
            failures_queue(failures, failure);
        }
    }
    return status;
}

/* Queue */

void failures_queue(Failures *failures, QueuedFailure *failure) {
    queue_add(&failures->queue, failure);
    failures->changed = true;
}

/* Holds a target's queued failures against the findings that came after them. */
typedef struct {
    Failures *failures;
    Sifting sifting;
    LIST(QueuedFailure *) stale;
} Resifting;

static Status run_resifting(Job *job) {
    Resifting *resifting = job->data;
    Sifting *sifting = &resifting->sifting;
    FailureList found = {0};
    for (size_t i = 0; i < resifting->stale.count; i++)
        list_push(&job->arena, &found,
                  queued_failure_unpack(&job->arena, resifting->stale.at[i], &sifting->triage.limits));
    Runner *runner;
    TRY(pool_borrow(sifting->target, &runner, &job->error));
    return pool_give_back(sifting->target, runner, find_explainers(sifting, job, runner, found), &job->error);
}

static Status finish_resifting(Job *job) {
    Resifting *resifting = job->data;
    const Sifting *sifting = &resifting->sifting;
    end_job(resifting->failures, job);
    for (size_t i = 0; i < resifting->stale.count; i++) {
        QueuedFailure *failure = resifting->stale.at[i];
        failure->taken = false;
        if (!sifting->compared) continue;
        failure->generation = sifting->known.generation;
        if (!sifting->explainers[i]) continue;
        count_hit(resifting->failures, sifting->explainers[i]);
        queue_remove(&resifting->failures->queue, failure);
    }
    return STATUS_OK;
}

static void claim_resifting(Failures *failures, TargetState *target, Job *job) {
    Resifting *resifting = NEW(&job->arena, Resifting);
    uint64_t newest = failures->tracker->generation, oldest = newest;
    for (size_t i = 0; i < failures->queue.count; i++) {
        QueuedFailure *failure = failures->queue.at[i];
        if (failure->target != target->index || failure->taken || failure->refines) continue;
        if (failure->generation == newest) continue;
        if (failure->generation < oldest) oldest = failure->generation;
        failure->taken = true;
        list_push(&job->arena, &resifting->stale, failure);
    }
    resifting->failures = failures;
    resifting->sifting = (Sifting){.target = target,
                                   .triage = triage_on(failures, target),
                                   .known = tracker_known(failures->tracker, &job->arena, target, oldest, false)};
    start_job(failures, job, resifting, run_resifting, finish_resifting);
}

/* Pending cases */

Status failures_load(Failures *failures, Error *error) {
    PendingList stored;
    TRY(store_pending(failures->tracker->store, failures->arena, &stored, error));
    for (size_t t = 0; t < failures->pool->count; t++) {
        PendingList *cases = &failures->pending[t].cases;
        for (size_t i = 0; i < stored.count && cases->count < QUEUE_CAPACITY; i++)
            if (string_equal(stored.at[i].target, failures->pool->at[t].target->name))
                list_push(failures->arena, cases, stored.at[i]);
    }
    return STATUS_OK;
}

Status failures_save(Failures *failures, Error *error) {
    Store *store = failures->tracker->store;
    for (size_t t = 0; t < failures->pool->count && failures->changed; t++) {
        const char *target = failures->pool->at[t].target->name;
        TRY(store_clear_pending(store, target, error));
        for (size_t i = 0; i < failures->pending[t].cases.count; i++)
            TRY(store_add_pending(store, failures->pending[t].cases.at[i], error));
        for (size_t i = 0; i < failures->queue.count; i++) {
            const QueuedFailure *failure = failures->queue.at[i];
            if (failure->target == t && !failure->refines)
                TRY(store_add_pending(store, (Pending){target, failure->source}, error));
        }
    }
    failures->changed = false;
    return STATUS_OK;
}

typedef struct {
    Failures *failures;
    Sifting sifting;
    PendingList cases; /* more may come meanwhile, behind these */
    bool ran;
} Rerun;

static Status rerun_on(Job *job, Rerun *rerun, Runner *runner) {
    const Triage *triage = &rerun->sifting.triage;
    TrialList trials = {0};
    for (size_t i = 0; i < rerun->cases.count; i++) {
        Trial trial;
        if (trial_from_source(&job->arena, rerun->cases.at[i].source, &triage->limits, &trial))
            list_push(&job->arena, &trials, trial);
    }
    Outcome *outcomes = NEW_ARRAY(&job->arena, Outcome, trials.count);
    TRY(runner_run(runner, &job->arena, trials.at, trials.count, &(RunOptions){.timeout = triage->timeout}, outcomes,
                   &job->error));
    rerun->ran = true;
    FailureList found = {0};
    for (size_t i = 0; i < trials.count; i++)
        if (verdict_is_failure(outcomes[i].verdict))
            list_push(&job->arena, &found, (Failure){trials.at[i], outcomes[i]});
    return sifting_run(&rerun->sifting, job, runner, found);
}

static Status run_rerun(Job *job) {
    Rerun *rerun = job->data;
    Runner *runner;
    TRY(pool_borrow(rerun->sifting.target, &runner, &job->error));
    return pool_give_back(rerun->sifting.target, runner, rerun_on(job, rerun, runner), &job->error);
}

static Status finish_rerun(Job *job) {
    Rerun *rerun = job->data;
    PendingCases *pending = &rerun->failures->pending[rerun->sifting.target->index];
    end_job(rerun->failures, job);
    pending->rerunning = false;
    for (size_t i = 0; i < rerun->cases.count && rerun->ran; i++) list_remove(&pending->cases, 0);
    return sifting_finish(&rerun->sifting, rerun->failures, &job->error);
}

static bool claim_rerun(Failures *failures, Job *job) {
    for (size_t i = 0; i < failures->pool->count; i++) {
        TargetState *target = &failures->pool->at[i];
        PendingCases *pending = &failures->pending[i];
        if (pending->cases.count == 0 || pending->rerunning || target->record->set_aside) continue;
        Rerun *rerun = NEW(&job->arena, Rerun);
        *rerun = (Rerun){failures, sifting_claim(failures, &job->arena, target), pending->cases, false};
        pending->rerunning = true;
        start_job(failures, job, rerun, run_rerun, finish_rerun);
        job->until = PHASE_CLOSING;
        job->activity = string_format(&job->arena, "rerunning earlier failures on %s", target->target->name);
        return true;
    }
    return false;
}

/* Reduce */

typedef struct {
    Failures *failures;
    QueuedFailure *failure;
    Triage triage;
    KnownFindings known;
    TargetState *target;       /* that it failed on */
    LIST(TargetState *) newer; /* versions of that target's driver, the newest first */
    TargetState *home;         /* that a new finding is filed under */
    TriageResult result;
} ReductionJob;

/* Renames the finding if the target fails it in the same way. */
static bool refile(Job *job, TargetState *target, const Limits *limits, Finding *finding) {
    Runner *runner;
    Trial trial;
    Outcome outcome;
    Error error;
    if (!trial_from_source(&job->arena, case_print(&job->arena, finding->c), limits, &trial) ||
        pool_borrow(target, &runner, &error) != STATUS_OK)
        return false;
    Status status = triage_replay(&job->arena, runner, &trial, 1, &outcome, &error);
    if (pool_give_back(target, runner, status, &error) != STATUS_OK || outcome.verdict != finding->verdict ||
        !string_equal(outcome.signature, finding->signature))
        return false;
    finding->c = trial.c;
    name_finding(&job->arena, target->target, trial.check, &outcome, finding);
    return true;
}

static Status run_reduction(Job *job) {
    ReductionJob *reduction = job->data;
    Triage *triage = &reduction->triage;
    Failure failure = queued_failure_unpack(&job->arena, reduction->failure, &triage->limits);
    TRY(pool_borrow(reduction->target, &triage->runner, &job->error));
    Status status =
        triage_failure(&job->arena, triage, reduction->known.findings, &failure, &reduction->result, &job->error);
    TRY(pool_give_back(reduction->target, triage->runner, status, &job->error));

    /* Versions of one driver share their bugs, so a finding is filed under the newest version that fails. */
    Finding *finding = &reduction->result.finding;
    if (reduction->result.answer != TRIAGE_NEW || !finding->reduced ||
        name_is_by_signature(&(Outcome){.verdict = finding->verdict, .signature = finding->signature}))
        return STATUS_OK;
    job->until = PHASE_STOPPED;
    for (size_t i = 0; i < reduction->newer.count && reduction->home == reduction->target; i++)
        if (refile(job, reduction->newer.at[i], &triage->limits, finding)) reduction->home = reduction->newer.at[i];
    return STATUS_OK;
}

static Status conclude(const ReductionJob *reduction, Error *error) {
    Failures *failures = reduction->failures;
    const QueuedFailure *failure = reduction->failure;
    const TriageResult *result = &reduction->result;
    if (result->answer == TRIAGE_UNCONFIRMED)
        return failure->refines ? STATUS_OK : keep_unconfirmed(failures, failure, result->why, error);
    if (result->answer == TRIAGE_NEW)
        return tracker_add(failures->tracker,
                           &(TriagedFailure){&result->finding, reduction->home, reduction->target->target,
                                             failure->outcome.detail, failure->refines},
                           error);
    TrackedFinding *original = reduction->known.tracked.at[result->known];
    tracker_hit(original);
    if (failure->refines) return tracker_mark_duplicate(failures->tracker, failure->refines, original, error);
    failures->run->explained++;
    return STATUS_OK;
}

static Status finish_reduction(Job *job) {
    const ReductionJob *reduction = job->data;
    Failures *failures = reduction->failures;
    QueuedFailure *failure = reduction->failure;
    const Finding *finding = &reduction->result.finding;
    bool is_new = reduction->result.answer == TRIAGE_NEW, ended = job->status == STATUS_OK;
    end_job(failures, job);
    failures->promised_seconds -= reduction->triage.seconds;
    failure->taken = false;
    queue_charge(&failures->queue, failure, job->seconds, ended && is_new);

    /* Half reduced, a familiar kind of failure would look like a new bug. */
    bool cut_short =
        is_new && !finding->reduced && !reduction->triage.no_reduce && reduction->triage.seconds < LONGEST_REDUCTION;
    bool first_of_kind = is_new && finding->c && finding->id && !failure->covered;
    if (ended ? cut_short && !first_of_kind : job->status != STATUS_INTERRUPTED || !first_of_kind) {
        /* The next run starts from as far as this one got. */
        failure->postponed = true;
        if (finding->c) queued_failure_set_source(failure, finding->c);
        return STATUS_OK;
    }
    Status status = conclude(reduction, &job->error);
    queue_remove(&failures->queue, failure);
    return status;
}

static void list_newer_versions(const TargetPool *pool, Arena *arena, ReductionJob *reduction) {
    const Target *failed = reduction->target->target;
    for (size_t i = 0; i < pool->count; i++) {
        const Target *other = pool->at[i].target;
        if (pool->at[i].record->set_aside || !string_equal(other->platform, failed->platform) ||
            strverscmp(other->driver_version, failed->driver_version) <= 0)
            continue;
        size_t place = 0;
        while (place < reduction->newer.count &&
               strverscmp(reduction->newer.at[place]->target->driver_version, other->driver_version) >= 0)
            place++;
        list_insert(arena, &reduction->newer, place, &pool->at[i]);
    }
}

static void claim_reduction(Failures *failures, QueuedFailure *failure, double seconds, Job *job) {
    const CampaignOptions *options = failures->options;
    TargetState *target = &failures->pool->at[failure->target];
    if (options->seconds > 0 && failure->outcome.verdict == VERDICT_HANG)
        seconds = fmin(seconds, LONGEST_HANG_REDUCTION);
    Triage triage = triage_on(failures, target);
    triage.batch_mates = queued_failure_batch_mates;
    triage.context = failure;
    triage.no_reduce |= seconds < SHORTEST_REDUCTION || target->record->set_aside;
    triage.seconds = fmax(seconds, SHORTEST_REDUCTION);

    ReductionJob *reduction = NEW(&job->arena, ReductionJob);
    *reduction =
        (ReductionJob){.failures = failures,
                       .failure = failure,
                       .triage = triage,
                       .known = tracker_known(failures->tracker, &job->arena, target, 0, failure->refines != NULL),
                       .target = target,
                       .home = target};
    if (!failure->refines) list_newer_versions(failures->pool, &job->arena, reduction);
    failure->taken = true;
    failures->promised_seconds += triage.seconds;
    start_job(failures, job, reduction, run_reduction, finish_reduction);
    if (failure->covered) job->until = PHASE_CLOSING;
    job->activity = string_format(&job->arena, "%s %s on %s", options->no_reduce ? "confirming" : "reducing",
                                  verdict_name(failure->outcome.verdict), target->target->name);
}

/* The seconds that a reduction may take if it starts now. */
static double allowance(const Failures *failures, Moment now, bool fuzzing, bool covered) {
    const CampaignOptions *options = failures->options;
    if (options->seconds <= 0) return LONGEST_REDUCTION;
    double left = options->seconds - now.seconds + (covered ? 0 : OVERTIME);
    double share = options->seconds * options->jobs / 2 - failures->run->triage_seconds - failures->promised_seconds;
    return fmin(fuzzing ? fmin(left, share) : left, LONGEST_REDUCTION);
}

static QueuedFailure *choose_failure(Failures *failures, Moment now, bool fuzzing) {
    for (size_t i = 0; i < failures->queue.count; i++) {
        QueuedFailure *failure = failures->queue.at[i];
        failure->covered = tracker_covers(failures->tracker, &failures->pool->at[failure->target], &failure->outcome);
    }
    QueueChoice choice = {.most_charged = fuzzing ? failures->run->fuzzing_seconds : INFINITY};
    double useful = failures->options->no_reduce ? 0 : USEFUL_REDUCTION;
    if (now.phase == PHASE_WORKING && allowance(failures, now, fuzzing, true) > useful)
        choice.targets = pool_in_use(failures->pool);
    bool new_kinds = !fuzzing || allowance(failures, now, fuzzing, false) > useful;
    for (size_t i = 0; i < failures->pool->count && new_kinds; i++)
        if (!failures->pool->at[i].unreachable) choice.targets_if_new |= TARGET_BIT(i);
    return queue_choose(&failures->queue, choice);
}

bool failures_claim_triage(Failures *failures, Moment now, bool fuzzing, Job *job) {
    const RunRecord *run = failures->run;
    bool has_had_its_share =
        failures->jobs >= (failures->options->jobs + 1) / 2 || run->triage_seconds >= run->fuzzing_seconds;
    if (fuzzing && has_had_its_share) return false;
    if (now.phase == PHASE_WORKING && claim_rerun(failures, job)) return true;

    QueuedFailure *failure = choose_failure(failures, now, fuzzing);
    if (!failure) return false;
    if (failure->generation != failures->tracker->generation && !failure->refines)
        claim_resifting(failures, &failures->pool->at[failure->target], job);
    else
        claim_reduction(failures, failure, allowance(failures, now, fuzzing, failure->covered), job);
    return true;
}

/* Report */

typedef struct {
    Failures *failures;
    TrackedFinding *finding;
    const Packed *c;
    const char *folder;
    TargetState *target;
    LIST(TargetState *) targets; /* that one included */
    ReportRequest request;
    ReportSummary summary;
} ReportJob;

static Status run_report(Job *job) {
    ReportJob *report = job->data;
    ReportRequest *request = &report->request;
    request->c = case_unpack(&job->arena, *report->c);
    Status status = STATUS_OK;
    for (size_t i = 0; i < report->targets.count && status == STATUS_OK; i++) {
        Runner *runner;
        status = pool_borrow(report->targets.at[i], &runner, &job->error);
        if (status == STATUS_OK) list_push(&job->arena, &request->runners, runner);
        if (report->targets.at[i] == report->target) request->runner = runner;
    }
    if (status == STATUS_OK) status = report_write(&job->arena, request, report->folder, &report->summary, &job->error);
    for (size_t i = 0; i < request->runners.count; i++)
        (void)pool_give_back(report->targets.at[i], request->runners.at[i], STATUS_OK, NULL);
    return status;
}

static WrongValue wrong_value(Arena *arena, const Case *c, const Difference *difference) {
    const Buffer *buffer = &c->buffers.at[difference->buffer];
    return (WrongValue){
        .element = string_format(arena, "%s[%zu]", buffer->name, difference->index),
        .expected = range_expected(arena, c, difference),
        .actual = scalar_text(arena, buffer->scalar, difference->actual),
    };
}

static void take_summary(Arena *arena, const ReportJob *report) {
    FindingRecord *record = report->finding->record;
    const ReportSummary *summary = &report->summary;
    record->reported = true;
    record->disputed = summary->disputed;
    for (size_t i = 0; i < report->targets.count; i++)
        if (report->targets.at[i] != report->target)
            finding_set_verdict(arena, record, report->targets.at[i]->target->name, summary->verdicts[i]);
    if (summary->outcome.verdict != record->verdict) return;

    const Differences *differences = &summary->outcome.differences;
    record->detail = string_copy(arena, summary->outcome.detail);
    record->wrong_total = differences->total;
    record->wrong.count = 0;
    for (size_t i = 0; i < differences->first.count && i < WRONG_VALUES_KEPT; i++)
        list_push(arena, &record->wrong, wrong_value(arena, report->request.c, &differences->first.at[i]));
}

/* On another vendor's driver the same case is a bug of its own, and comes already reduced. A disputed finding may be
 * the checker's mistake, and one report of that is enough. */
static void pass_on(Failures *failures, TrackedFinding *finding) {
    const FindingRecord *record = finding->record;
    for (size_t i = 0; i < failures->pool->count; i++) {
        const TargetState *target = &failures->pool->at[i];
        const TargetVerdict *on = finding_verdict_on(record, target->target->name);
        if (target == finding->target || !on || !verdict_is_failure(on->verdict)) continue;
        if (tracker_shares(finding, target))
            tracker_explains_anew(failures->tracker, finding);
        else if (record->reduced && !record->disputed)
            list_push(failures->arena, &failures->pending[i].cases, (Pending){target->target->name, record->source});
    }
}

static Status finish_report(Job *job) {
    const ReportJob *report = job->data;
    Failures *failures = report->failures;
    TrackedFinding *finding = report->finding;
    end_job(failures, job);
    finding->reporting = false;
    if (job->status != STATUS_OK && job->status != STATUS_INTERRUPTED)
        observer_note(&failures->options->observer, "the report of %s is left to the next run: %s", finding->record->id,
                      job->error.text);
    if (job->status != STATUS_OK || finding->c != report->c) return STATUS_OK;
    take_summary(failures->arena, report);
    pass_on(failures, finding);
    return tracker_save(failures->tracker, finding, &job->error);
}

/* A finding may get a better case while its report is written. Were both written at once, the older could end last. */
static TrackedFinding *next_to_report(const Tracker *tracker) {
    for (size_t i = 0; i < tracker->findings.count; i++) {
        TrackedFinding *finding = tracker->findings.at[i];
        if (finding->report_due && !finding->reporting && !finding->target->unreachable) return finding;
    }
    return NULL;
}

bool failures_claim_report(Failures *failures, Job *job) {
    TrackedFinding *finding = next_to_report(failures->tracker);
    if (!finding) return false;
    finding->report_due = false;
    finding->reporting = true;

    const FindingRecord *record = finding->record;
    ReportJob *report = NEW(&job->arena, ReportJob);
    *report = (ReportJob){.failures = failures,
                          .finding = finding,
                          .c = finding->c,
                          .folder = store_finding_folder(&job->arena, failures->options->folder, record->id),
                          .target = finding->target,
                          .request = {.title = record->title,
                                      .limits = failures->options->read.limits,
                                      .failures = record->failures,
                                      .runs = record->runs,
                                      .hangs = record->verdict == VERDICT_HANG}};
    for (size_t i = 0; i < failures->pool->count; i++) {
        TargetState *target = &failures->pool->at[i];
        if (target == finding->target || (!target->record->set_aside && !failures->options->no_reduce))
            list_push(&job->arena, &report->targets, target);
    }
    start_job(failures, job, report, run_report, finish_report);
    job->activity = string_format(&job->arena, "reporting %s", record->id);
    return true;
}
