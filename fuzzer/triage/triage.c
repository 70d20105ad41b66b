/* A failure's way to a finding: confirm it, reduce it, run experiments on it, and ask whether it is known.
 * triage_failure(), at the end, is that sequence. */
#include "fuzzer/triage/triage.h"

#include "fuzzer/triage/experiments.h"
#include "fuzzer/triage/minimise.h"
#include "fuzzer/triage/name.h"
#include "fuzzer/triage/recognise.h"

typedef struct {
    Arena *arena;
    const Triage *triage;
    FindingList known;
    const Failure *failure;
    Confirmed confirmed; /* the smallest case that is known to fail alone */
    TriageResult *result;
    Error *error;
} Job;

static void identify(const Job *job) {
    TriageResult *result = job->result;
    result->known = 0;
    while (result->known < job->known.count && !finding_same(&job->known.at[result->known], &result->finding))
        result->known++;
    result->answer = result->known < job->known.count ? TRIAGE_KNOWN : TRIAGE_NEW;
}

/* Makes this case the result's finding. Before reduction its shape is that of its bystanders, so it gets none. */
static void adopt(const Job *job, const Confirmed *confirmed, bool has_shape) {
    Case *c = case_derive(job->arena, confirmed->trial.c);
    c->origin = string_copy(job->arena, job->failure->trial.c->origin);
    check_set_expectations(job->arena, c, confirmed->trial.check);
    Finding *finding = &job->result->finding;
    *finding = (Finding){.c = c, .failures = confirmed->failures, .runs = confirmed->runs};
    name_finding(job->arena, runner_target(job->triage->runner), confirmed->trial.check, &confirmed->outcome, finding);
    if (!has_shape) {
        finding->evidence.shape = (StringList){0};
        name_refresh(job->arena, finding);
    }
    identify(job);
}

/* It is known, and no experiment could say otherwise. */
static bool is_settled(const Job *job) {
    if (job->result->answer != TRIAGE_KNOWN) return false;
    const Finding *fresh = &job->result->finding, *known = &job->known.at[job->result->known];
    const Target *target = runner_target(job->triage->runner);
    if (!finding_covers(known, target, &job->confirmed.outcome)) return false;
    return finding_owns(known, target, &job->confirmed.outcome) || known->evidence.program == fresh->evidence.program ||
           (known->evidence.class == CLASS_LIBRARY && fresh->evidence.class == CLASS_LIBRARY);
}

/* A case may hold a known bug beside a new one. Starting without the known one keeps reduction from finding it again.
 */
static Status confirm(Job *job) {
    const Failure *failure = job->failure;
    Trial cured = failure->trial;
    if (recognise_cut_all(job->arena, job->triage, job->known, &failure->outcome, &cured) != NO_FINDING) {
        TRY(confirm_text(job->arena, job->triage, case_print(job->arena, cured.c), NULL, &job->confirmed, job->error));
        if (job->confirmed.failures) return STATUS_OK;
    }
    return confirm_failure(job->arena, job->triage, failure, &job->confirmed, job->error);
}

static Status reduce(Job *job) {
    Minimised minimised;
    Status status = minimise(job->arena, job->triage, &job->confirmed, &minimised, job->error);
    /* First on the word of the batch that accepted the last step, which is enough to drop a known bug. */
    Confirmed last = job->confirmed;
    const char *why_not = NULL;
    if (confirm_read(job->arena, job->triage, minimised.steps.at[minimised.steps.count - 1], &last.trial, &why_not))
        adopt(job, &last, true);
    if (is_settled(job)) return status;

    if (status == STATUS_OK) status = minimise_settle(job->arena, job->triage, &minimised, &job->confirmed, job->error);
    /* A step that was accepted in a hurry may be merely slow, so an interrupted hang stays as it was confirmed. */
    if (status == STATUS_OK || job->confirmed.outcome.verdict == VERDICT_HANG)
        adopt(job, &job->confirmed, status == STATUS_OK);
    job->result->finding.reduced = status == STATUS_OK && minimised.finished;
    return status;
}

static Status experiment(const Job *job) {
    Study study = study_start(job->arena, job->triage, job->confirmed.trial, job->confirmed.outcome,
                              &job->result->finding, job->error);
    Status status = experiments_run(&study);
    identify(job);
    return status;
}

Status triage_failure(Arena *arena, const Triage *triage, FindingList known, const Failure *failure, TriageResult *out,
                      Error *error) {
    *out = (TriageResult){.answer = TRIAGE_UNCONFIRMED, .why = "it was interrupted"};
    Job job = {.arena = arena, .triage = triage, .known = known, .failure = failure, .result = out, .error = error};
    TRY(confirm(&job));
    if (job.confirmed.failures == 0) {
        out->why = job.confirmed.why_not;
        return STATUS_OK;
    }
    adopt(&job, &job.confirmed, false);

    Status status = STATUS_OK;
    bool is_owned = is_settled(&job) && signature_tells_cause(out->finding.verdict, out->finding.signature);
    if (!triage->no_reduce && !is_owned) status = reduce(&job);
    if (status == STATUS_OK && out->finding.reduced && !triage->no_experiments && !is_settled(&job))
        status = experiment(&job);
    if (!out->finding.reduced) out->finding.title = string_format(arena, "%s (not yet reduced)", out->finding.title);
    return status;
}
