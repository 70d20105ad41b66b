#include "fuzzer/campaign/failures.h"

#include "core/base/clock.h"
#include "core/base/file.h"
#include "fuzzer/campaign/trial.h"
#include "fuzzer/report/report.h"

#include <math.h>

/* In seconds. */
enum {
    LONGEST_REDUCTION = 300,
    LONGEST_HANG_REDUCTION = 120, /* in a timed run; each of its steps waits, and would hold up all other failures */
    USEFUL_REDUCTION = 10,        /* with less, a failure of a familiar kind is left to the next run */
    SHORTEST_REDUCTION = 2,
    OVERTIME = 10,            /* past the end of the run, for a kind of failure that no finding has */
    LONGEST_EXPERIMENTS = 60, /* on one finding */
    LONGEST_EXTRAS = 20,      /* for a report's twin and IR */
};
/* Of the time for triage, what reports that are not current may take while failures wait. */
static const double refresh_share = 1.0 / 3;
enum { UNCONFIRMED_KEPT = 16, LONG_QUEUE = 16 };
#define UNCONFIRMED_FOLDER "unconfirmed"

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
    for (size_t i = 0; i < failures->queue.count; i++) {
        const QueuedFailure *failure = failures->queue.at[i];
        run->queued += !failure->refines && failures->pool->at[failure->target].is_subject;
    }
    for (size_t i = 0; i < failures->pool->count; i++) run->queued += failures->pending[i].cases.count;
}

static Triage triage_on(const Failures *failures, const TargetState *target) {
    return (Triage){.runner_options = failures->pool->options.runner,
                    .limits = failures->options->read.limits,
                    .no_reduce = failures->options->no_reduce || !target->is_subject,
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
    Sifting sifting = {.target = target, .triage = triage_on(failures, target)};
    if (target->is_subject) sifting.known = tracker_known(failures->tracker, arena, target, 0, false);
    return sifting;
}

static Status find_explainers(Sifting *sifting, Job *job, Runner *runner, FailureList found) {
    sifting->failures = found;
    sifting->explainers = NEW_ARRAY(&job->arena, TrackedFinding *, found.count);
    sifting->triage.runner = runner;
    sifting->gpu_retired = runner_retired(runner);
    if (sifting->known.findings.count > 0 && !sifting->gpu_retired) {
        size_t *explained = NEW_ARRAY(&job->arena, size_t, found.count);
        TRY(triage_recognise(&job->arena, &sifting->triage, sifting->known.findings, found.at, found.count, explained,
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

static Status write_unconfirmed(Store *store, Arena *arena, StoreFile *file, Error *error) {
    FileChange change = {.subfolder = UNCONFIRMED_FOLDER, .files = {.at = file, .count = 1}, .deletes_others = true};
    TRY(store_file_names(store, arena, change.subfolder, &change.kept, error));
    while (change.kept.count >= UNCONFIRMED_KEPT) list_remove(&change.kept, 0);
    return store_change_files(store, arena, &change, NULL, error);
}

/* Kept for whoever wants to know why; a new one takes the place of the oldest. */
static Status keep_unconfirmed(Failures *failures, const TargetState *target, Verdict verdict, const char *source,
                               const char *why, Error *error) {
    Arena scratch = {0};
    StoreFile file = store_case_file(&scratch, source);
    Status status = write_unconfirmed(failures->tracker->store, &scratch, &file, error);
    if (status == STATUS_OK && failures->run->unconfirmed++ < UNCONFIRMED_KEPT)
        observer_note(&failures->options->observer, "unconfirmed %s on %s: %s (%s/%s)", verdict_name(verdict),
                      target->target->name, why, path_join(&scratch, failures->options->folder, UNCONFIRMED_FOLDER),
                      file.name);
    arena_free(&scratch);
    return status;
}

static bool retires_gpu(Verdict verdict) {
    return verdict == VERDICT_HANG || verdict == VERDICT_API_ERROR;
}

bool failures_has_harmed_gpu(const Failures *failures, const TargetState *target, const char *source) {
    if (!target->target->is_gpu || failures->options->runner.keep_gpu) return false;
    Arena scratch = {0};
    const char *folder = path_join(&scratch, failures->options->folder, UNCONFIRMED_FOLDER);
    bool is_kept = file_exists(path_join(&scratch, folder, store_case_file(&scratch, source).name));
    arena_free(&scratch);
    return is_kept;
}

Status sifting_finish(const Sifting *sifting, Failures *failures, Error *error) {
    Status status = STATUS_OK;
    for (size_t i = 0; i < sifting->failures.count; i++) {
        QueuedFailure *failure = sifting->unexplained[i];
        Verdict verdict = sifting->failures.at[i].outcome.verdict;
        if (!failure) {
            count_hit(failures, sifting->explainers[i]);
        } else if (sifting->gpu_retired && retires_gpu(verdict)) {
            /* In the queue, it would harm the GPU again at the start of every run. */
            if (status == STATUS_OK)
                status = keep_unconfirmed(failures, sifting->target, verdict, failure->source,
                                          "a GPU that has hung or faulted is not tried again", error);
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
        for (size_t i = 0; i < stored.count && cases->count < QUEUE_CAPACITY && failures->pool->at[t].is_subject; i++)
            if (string_equal(stored.at[i].target, failures->pool->at[t].target->name))
                list_push(failures->arena, cases, stored.at[i]);
    }
    return STATUS_OK;
}

Status failures_save(Failures *failures, Error *error) {
    Store *store = failures->tracker->store;
    for (size_t t = 0; t < failures->pool->count && failures->changed; t++) {
        const char *target = failures->pool->at[t].target->name;
        if (!failures->pool->at[t].is_subject) continue;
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
    TargetState *target;
    TriageResult result;
    double driver_cpu_seconds;
    bool gpu_retired; /* during this job */
} ReductionJob;

static Status run_reduction(Job *job) {
    ReductionJob *reduction = job->data;
    Triage *triage = &reduction->triage;
    Failure failure = queued_failure_unpack(&job->arena, reduction->failure, &triage->limits);
    TRY(pool_borrow(reduction->target, &triage->runner, &job->error));
    bool was_retired = runner_retired(triage->runner);
    Status status =
        triage_failure(&job->arena, triage, reduction->known.findings, &failure, &reduction->result, &job->error);
    reduction->gpu_retired = !was_retired && runner_retired(triage->runner);
    return pool_give_back(reduction->target, triage->runner, status, &job->error);
}

/* Triage may have filed the finding under another target of the same driver. */
static TargetState *home_of(const ReductionJob *reduction) {
    TargetPool *pool = reduction->failures->pool;
    for (size_t i = 0; i < pool->count; i++)
        if (string_equal(pool->at[i].target->name, reduction->result.finding.target)) return &pool->at[i];
    return reduction->target;
}

static Status conclude(const ReductionJob *reduction, Error *error) {
    Failures *failures = reduction->failures;
    const QueuedFailure *failure = reduction->failure;
    const TriageResult *result = &reduction->result;
    if (result->answer == TRIAGE_UNCONFIRMED)
        return failure->refines ? STATUS_OK
                                : keep_unconfirmed(failures, reduction->target, failure->outcome.verdict,
                                                   failure->source, result->why, error);
    if (result->answer == TRIAGE_NEW)
        return tracker_add(failures->tracker,
                           &(TriagedFailure){&result->finding, home_of(reduction), reduction->target->target,
                                             failure->outcome.detail, failure->refines},
                           error);
    TrackedFinding *original = reduction->known.tracked.at[result->known];
    tracker_hit(original);
    if (failure->refines) return tracker_mark_duplicate(failures->tracker, failure->refines, original, error);
    failures->run->explained++;
    return STATUS_OK;
}

/* The failure leaves the queue, where it would harm the GPU again at the start of every run. What was confirmed before
 * the harm is still a finding, unless its own case does the harm. */
static Status abandon_reduction(const ReductionJob *reduction, bool is_reportable, Error *error) {
    Failures *failures = reduction->failures;
    QueuedFailure *failure = reduction->failure;
    const Finding *finding = &reduction->result.finding;
    queued_failure_set_source(failure, finding->c);
    Status status = keep_unconfirmed(failures, reduction->target, finding->verdict,
                                     failure->refines ? failure->refines->record->source : failure->source,
                                     "the GPU hung or faulted while cases made from this one ran", error);
    if (status == STATUS_OK && is_reportable && !retires_gpu(finding->verdict)) status = conclude(reduction, error);
    queue_remove(&failures->queue, failure);
    return status;
}

static Status finish_reduction(Job *job) {
    const ReductionJob *reduction = job->data;
    Failures *failures = reduction->failures;
    QueuedFailure *failure = reduction->failure;
    const Finding *finding = &reduction->result.finding;
    bool is_new = reduction->result.answer == TRIAGE_NEW, ended = job->status == STATUS_OK;
    end_job(failures, job);
    failures->promised_seconds -= reduction->triage.seconds;
    failures->driver_cpu_seconds += reduction->driver_cpu_seconds;
    failure->taken = false;
    queue_charge(&failures->queue, failure, job->seconds, ended && is_new);

    /* Half reduced, a familiar kind of failure would look like a new bug. */
    bool cut_short =
        is_new && !finding->reduced && !reduction->triage.no_reduce && reduction->triage.seconds < LONGEST_REDUCTION;
    bool first_of_kind = is_new && finding->c && finding->id && !failure->covered;
    if (reduction->gpu_retired && finding->c)
        return abandon_reduction(reduction, first_of_kind || (ended && !cut_short), &job->error);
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

/* Filed under an oracle that is not under test, a bug of the user's driver would be listed apart. */
static bool may_file_under_newest(const TargetPool *pool, const Target *target) {
    const TargetState *oracle = &pool->at[0];
    return oracle->is_subject || oracle->target->driver != target->driver || oracle->target->release < target->release;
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
    triage.experiment_seconds = fmin(triage.seconds / 2, LONGEST_EXPERIMENTS);
    triage.targets = pool_targets_in_use(failures->pool, &job->arena);
    triage.prefer_newest = target->is_subject && may_file_under_newest(failures->pool, target->target);

    ReductionJob *reduction = NEW(&job->arena, ReductionJob);
    *reduction =
        (ReductionJob){.failures = failures,
                       .failure = failure,
                       .triage = triage,
                       .known = tracker_known(failures->tracker, &job->arena, target, 0, failure->refines != NULL),
                       .target = target};
    reduction->triage.driver_cpu_seconds = &reduction->driver_cpu_seconds;
    failure->taken = true;
    failures->promised_seconds += triage.seconds;
    start_job(failures, job, reduction, run_reduction, finish_reduction);
    if (failure->covered) job->until = PHASE_CLOSING;
    job->activity = string_format(&job->arena, "%s %s on %s", triage.no_reduce ? "confirming" : "reducing",
                                  verdict_name(failure->outcome.verdict), target->target->name);
}

/* Of all the time. While many failures wait, more of them would only be dropped. */
static double triage_share(const Failures *failures) {
    return failures->queue.count >= LONG_QUEUE ? 0.75 : 0.5;
}

/* The seconds that a reduction may take if it starts now. */
static double allowance(const Failures *failures, Moment now, bool fuzzing, bool covered) {
    const CampaignOptions *options = failures->options;
    if (options->seconds <= 0) return LONGEST_REDUCTION;
    double left = options->seconds - now.seconds + (covered ? 0 : OVERTIME);
    double share = options->seconds * options->jobs * triage_share(failures) - failures->run->triage_seconds -
                   failures->promised_seconds;
    return fmin(fuzzing ? fmin(left, share) : left, LONGEST_REDUCTION);
}

/* Of an oracle that is not under test, a covered failure is taken no further. */
static void mark_covered(Failures *failures) {
    for (size_t i = failures->queue.count; i-- > 0;) {
        QueuedFailure *failure = failures->queue.at[i];
        const TargetState *target = &failures->pool->at[failure->target];
        TrackedFinding *finding = tracker_covering(failures->tracker, target, &failure->outcome);
        failure->covered = finding != NULL;
        if (!finding || target->is_subject || failure->taken) continue;
        if (!finding->record->reduced) count_hit(failures, finding);
        queue_remove(&failures->queue, failure);
    }
}

static QueuedFailure *choose_failure(const Failures *failures, Moment now, bool fuzzing) {
    QueueChoice choice = {.most_charged = fuzzing ? failures->run->fuzzing_seconds : INFINITY};
    double useful = failures->options->no_reduce ? 0 : USEFUL_REDUCTION;
    if (now.phase == PHASE_WORKING && allowance(failures, now, fuzzing, true) > useful)
        choice.targets = pool_in_use(failures->pool);
    bool new_kinds = !fuzzing || allowance(failures, now, fuzzing, false) > useful;
    for (size_t i = 0; i < failures->pool->count && new_kinds; i++)
        if (!failures->pool->at[i].unreachable) choice.targets_if_new |= TARGET_BIT(i);
    return queue_choose(&failures->queue, choice);
}

/* Report */

typedef struct {
    Failures *failures;
    TrackedFinding *finding;
    TargetState *target;
    const Packed *c;
    Finding subject;
    bool is_fixed, is_refresh;
    bool gpu_retired; /* during this job */
    Triage triage;
    double driver_cpu_seconds;
    Facts facts;
    StoreFiles files;
} ReportJob;

static Status run_report(Job *job) {
    ReportJob *report = job->data;
    Triage *triage = &report->triage;
    report->subject.c = case_unpack(&job->arena, *report->c);
    TRY(pool_borrow(report->target, &triage->runner, &job->error));
    bool was_retired = runner_retired(triage->runner);
    Status status = facts_gather(&job->arena, triage, &report->subject, &report->facts, &job->error);
    report->gpu_retired = !was_retired && runner_retired(triage->runner);
    (void)pool_give_back(report->target, triage->runner, STATUS_OK, NULL);
    TRY(status);
    ReportFileList files = report_render(&job->arena, &report->facts);
    for (size_t i = 0; i < files.count; i++)
        list_push(&job->arena, &report->files, (StoreFile){files.at[i].name, files.at[i].contents});
    return STATUS_OK;
}

/* Where the case fails and the finding does not cover that, it shows a bug of its own, and comes already reduced.
 * A disputed finding may be the checker's mistake, and one report of that is enough. */
static void pass_on(Failures *failures, const FindingRecord *record, const Facts *facts) {
    for (size_t i = 0; i < facts->opinions.count && record->reduced && !finding_is_disputed(record); i++) {
        const Opinion *opinion = &facts->opinions.at[i];
        const Outcome *outcome = &opinion->outcome;
        const char *name = opinion->target->name;
        if (!verdict_is_failure(outcome->verdict) ||
            finding_covers(&facts->finding, name, outcome->verdict, outcome->signature))
            continue;
        for (size_t t = 0; t < failures->pool->count; t++)
            if (failures->pool->at[t].target == opinion->target && failures->pool->at[t].is_subject)
                list_push(failures->arena, &failures->pending[t].cases, (Pending){name, record->source});
    }
}

static Status finish_report(Job *job) {
    const ReportJob *report = job->data;
    Failures *failures = report->failures;
    TrackedFinding *finding = report->finding;
    FindingRecord *record = finding->record;
    end_job(failures, job);
    failures->driver_cpu_seconds += report->driver_cpu_seconds;
    if (report->is_refresh) failures->refresh_seconds += job->seconds;
    finding->reporting = false;
    if (job->status != STATUS_OK && job->status != STATUS_INTERRUPTED)
        observer_note(&failures->options->observer, "the report of %s is left to the next run: %s", record->id,
                      job->error.text);
    if (report->gpu_retired)
        TRY(keep_unconfirmed(failures, report->target, record->verdict, record->source,
                             "the GPU hung or faulted during the experiments on this case", &job->error));
    if (job->status != STATUS_OK || finding->c != report->c) return STATUS_OK;

    TRY(tracker_write_files(failures->tracker, finding, report->files, &job->error));
    record->reported = true;
    if (!report->is_fixed) {
        tracker_take_facts(failures->tracker, finding, &report->facts);
        if (!report->is_refresh) pass_on(failures, record, &report->facts);
    }
    double needed = record->evidence.explained ? USEFUL_REDUCTION : LONGEST_EXPERIMENTS;
    bool had_time = !report->triage.no_reduce && report->triage.experiment_seconds >= needed;
    record->report_current = !report->is_fixed && (had_time || !record->reduced);
    finding->refresh_due = !record->report_current && !report->is_refresh;
    return tracker_save(failures->tracker, finding, &job->error);
}

/* With no seconds for experiments, it runs none. */
static void claim_report(Failures *failures, TrackedFinding *finding, double experiment_seconds, Job *job) {
    const FindingRecord *record = finding->record;
    ReportJob *report = NEW(&job->arena, ReportJob);
    *report = (ReportJob){.failures = failures,
                          .finding = finding,
                          .target = finding->target,
                          .c = finding->c,
                          .is_fixed = record->state == FINDING_FIXED,
                          .is_refresh = !finding->report_due,
                          .triage = triage_on(failures, finding->target)};
    /* The report of a fixed finding tells what its case does today. */
    if (!report->is_fixed) report->subject = finding_of_record(record);
    Triage *triage = &report->triage;
    if (!triage->no_reduce) triage->targets = pool_targets_in_use(failures->pool, &job->arena);
    triage->no_reduce |= experiment_seconds <= 0 || !record->reduced;
    triage->experiment_seconds = experiment_seconds;
    triage->driver_cpu_seconds = &report->driver_cpu_seconds;

    finding->report_due = finding->refresh_due = false;
    finding->reporting = true;
    start_job(failures, job, report, run_report, finish_report);
    if (report->is_refresh) job->until = PHASE_CLOSING;
    job->activity =
        string_format(&job->arena, "%s %s", triage->no_reduce ? "reporting" : "experimenting on", record->id);
}

/* A finding may get a better case while its report is written. Were both written at once, the older could end last. */
static bool can_report(const TrackedFinding *finding) {
    return finding->target && !finding->reporting && !finding->target->unreachable;
}

/* A missing report cannot wait for experiments that are still to be made; those come when triage has the time. It does
 * get a little time for its passing twin and its IR. */
bool failures_claim_report(Failures *failures, Moment now, Job *job) {
    TrackedFindings findings = failures->tracker->findings;
    for (size_t i = 0; i < findings.count; i++) {
        if (!findings.at[i]->report_due || !can_report(findings.at[i])) continue;
        double seconds = fmin(fmax(allowance(failures, now, false, false), SHORTEST_REDUCTION), LONGEST_EXTRAS);
        claim_report(failures, findings.at[i], findings.at[i]->record->evidence.explained ? seconds : 0, job);
        return true;
    }
    return false;
}

/* Findings come from the store with the gravest first. */
static bool claim_refresh(Failures *failures, Moment now, bool fuzzing, Job *job) {
    double seconds = fmin(allowance(failures, now, fuzzing, true), LONGEST_EXPERIMENTS);
    if (now.phase != PHASE_WORKING || seconds < USEFUL_REDUCTION || failures->options->no_reduce) return false;
    TrackedFindings findings = failures->tracker->findings;
    for (size_t i = 0; i < findings.count; i++) {
        TrackedFinding *finding = findings.at[i];
        const FindingRecord *record = finding->record;
        if (!finding->refresh_due || !can_report(finding) || record->of_oracle || record->state == FINDING_FIXED)
            continue;
        claim_report(failures, finding, seconds, job);
        return true;
    }
    return false;
}

/* What to do next */

bool failures_claim_triage(Failures *failures, Moment now, bool fuzzing, Job *job) {
    const RunRecord *run = failures->run;
    mark_covered(failures);
    double share = triage_share(failures);
    bool has_had_its_share = failures->jobs >= share * failures->options->jobs ||
                             run->triage_seconds >= share * (run->triage_seconds + run->fuzzing_seconds);
    if (fuzzing && has_had_its_share) return false;
    if (now.phase == PHASE_WORKING && claim_rerun(failures, job)) return true;

    QueuedFailure *failure = choose_failure(failures, now, fuzzing);
    bool may_refresh =
        !failure || (failure->covered && failures->refresh_seconds < refresh_share * run->triage_seconds);
    if (may_refresh && claim_refresh(failures, now, fuzzing, job)) return true;
    if (!failure) return false;
    TargetState *target = &failures->pool->at[failure->target];
    if (failure->generation != failures->tracker->generation && !failure->refines && target->is_subject)
        claim_resifting(failures, target, job);
    else
        claim_reduction(failures, failure, allowance(failures, now, fuzzing, failure->covered), job);
    return true;
}
