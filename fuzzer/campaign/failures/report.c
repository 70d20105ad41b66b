/* Gathers the facts of one finding, and writes its folder. */
#include "fuzzer/report/report.h"
#include "fuzzer/campaign/failures/jobs.h"

#include <math.h>

enum { LONGEST_EXTRAS = 20 }; /* seconds, for a report's twin and IR */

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
        if (verdict_is_failure(outcome->verdict) && !finding_covers(&facts->finding, opinion->target, outcome))
            failures_try_later(failures, (Pending){opinion->target->name, record->source});
    }
}

static Status finish_report(Job *job) {
    const ReportJob *report = job->data;
    Failures *failures = report->failures;
    TrackedFinding *finding = report->finding;
    FindingRecord *record = finding->record;
    failures_end_job(failures, job);
    failures->driver_cpu_seconds += report->driver_cpu_seconds;
    if (report->is_refresh) failures->refresh_seconds += job->seconds;
    finding->reporting = false;
    if (job->status != STATUS_OK && job->status != STATUS_INTERRUPTED)
        observer_note(&failures->options->observer, "the report of %s is left to the next run: %s", record->id,
                      job->error.text);
    if (report->gpu_retired)
        TRY(unconfirmed_keep(failures, report->target, record->verdict, record->source,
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
                          .triage = failures_triage_on(failures, finding->target)};
    /* The report of a fixed finding tells what its case does today. */
    if (!report->is_fixed) report->subject = finding_of_record(record);
    Triage *triage = &report->triage;
    if (!triage->no_reduce) triage->targets = pool_targets_in_use(failures->pool, &job->arena);
    triage->no_reduce |= experiment_seconds <= 0 || !record->reduced;
    triage->experiment_seconds = experiment_seconds;
    triage->driver_cpu_seconds = &report->driver_cpu_seconds;

    finding->report_due = finding->refresh_due = false;
    finding->reporting = true;
    failures_start_job(failures, job, report, run_report, finish_report);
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
bool claim_missing_report(Failures *failures, double seconds, Job *job) {
    seconds = fmin(fmax(seconds, SHORTEST_REDUCTION), LONGEST_EXTRAS);
    TrackedFindings findings = failures->tracker->findings;
    for (size_t i = 0; i < findings.count; i++) {
        if (!findings.at[i]->report_due || !can_report(findings.at[i])) continue;
        claim_report(failures, findings.at[i], findings.at[i]->record->evidence.explained ? seconds : 0, job);
        return true;
    }
    return false;
}

/* Findings come from the store with the gravest first. */
bool claim_refresh(Failures *failures, double seconds, Job *job) {
    seconds = fmin(seconds, LONGEST_EXPERIMENTS);
    if (seconds < USEFUL_REDUCTION || failures->options->no_reduce) return false;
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
