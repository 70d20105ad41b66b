#include "fuzzer/triage/facts.h"

#include "fuzzer/triage/excerpt.h"
#include "fuzzer/triage/experiments.h"
#include "fuzzer/triage/fresh.h"
#include "fuzzer/triage/name.h"

/* Stands in for a failure that must not be provoked again, since it takes a GPU out of use. */
static Outcome remembered_outcome(const Finding *finding) {
    return (Outcome){.verdict = finding->verdict,
                     .stage = STAGE_LAUNCH,
                     .signature = finding->signature,
                     .detail = finding->signature,
                     .log = "",
                     .backtrace = ""};
}

static Status run_case(Arena *arena, const Triage *triage, const Finding *finding, Excerpt *out, Error *error) {
    bool is_known_hang = finding->id && finding->verdict == VERDICT_HANG;
    bool is_remembered =
        finding->id && (runner_retired(triage->runner) || (is_known_hang && runner_target(triage->runner)->is_gpu));
    if (!finding->reduced && !is_known_hang && !is_remembered)
        return excerpt_least(arena, triage, finding->c, out, error);
    Case *c = case_clone(arena, finding->c);
    if (!finding->reduced) case_drop_unused(arena, c);
    TRY(excerpt_whole(arena, triage, c, out, error));
    if (!is_known_hang && !is_remembered) return confirm_launches(arena, triage->runner, &out->confirmed, error);
    Outcome *outcome = &out->confirmed.outcome;
    *outcome = remembered_outcome(finding);
    if (is_remembered) return STATUS_OK;
    /* It has outlasted the full timeout before. A short wait is enough to see where it is stuck. */
    RunOptions options = {.fresh = true, .own_text = true, .timeout = fresh_timeout(outcome)};
    return runner_run(triage->runner, arena, &out->confirmed.trial, 1, &options, outcome, error);
}

/* Names the study's finding from its outcome, and runs the experiments. */
static Status explain(Study *study) {
    name_finding(study->arena, study->target, study->trial.check, &study->outcome, study->finding);
    bool is_due = verdict_is_failure(study->outcome.verdict) && !study->triage->no_reduce;
    return is_due ? experiments_run(study) : STATUS_OK;
}

/* A finding that is already filed keeps its id and its place, and is described afresh only if it fails as it did. */
static Status explain_filed(Study *study) {
    Finding *finding = study->finding, filed = *finding;
    if (filed.evidence.explained || study->triage->no_reduce || study->outcome.verdict != filed.verdict)
        return STATUS_OK;
    TRY(explain(study));
    finding->id = filed.id;
    finding->signature = filed.signature;
    if (!filed.reduced) finding->title = filed.title;
    if (filed.evidence.shape.count == 0 && !filed.reduced) finding->evidence.shape = filed.evidence.shape;
    return STATUS_OK;
}

static Status ask_target(const Study *study, Opinion *opinion) {
    RunOptions options = {.own_text = true, .timeout = fresh_timeout(&study->outcome)};
    TRY(fresh_run(study->arena, study->triage, opinion->target, &study->trial, 1, options, &opinion->outcome,
                  study->error));
    opinion->fails_alike = outcomes_fail_alike(&study->outcome, &opinion->outcome);
    if (opinion->outcome.verdict == VERDICT_HANG && !opinion->fails_alike)
        opinion->outcome = outcome_skipped("it gave no answer within the short time that a second opinion gets");
    if (!opinion->target->driver->trusted_unoptimised) return STATUS_OK;
    Outcome *unoptimised = NEW(study->arena, Outcome);
    opinion->unoptimised = unoptimised;
    options.options = OPTION_UNOPTIMISED;
    return fresh_run(study->arena, study->triage, opinion->target, &study->trial, 1, options, unoptimised,
                     study->error);
}

static Status ask_targets(const Study *study, Facts *facts) {
    TargetList targets = study->triage->targets;
    size_t wrong = 0, right = 0;
    for (size_t i = 0; i < targets.count; i++) {
        Opinion opinion = {.target = targets.at[i]};
        if (opinion.target == facts->target || opinion.target->base) continue;
        TRY(ask_target(study, &opinion));
        list_push(study->arena, &facts->opinions, opinion);
        const Outcome *best =
            opinion.unoptimised && opinion.unoptimised->results ? opinion.unoptimised : &opinion.outcome;
        right += (best->verdict == VERDICT_OK && best->results) ||
                 (opinion.outcome.verdict == VERDICT_OK && opinion.outcome.results);
        wrong += best->verdict == VERDICT_WRONG_RESULT;
    }
    facts->disputed = facts->outcome.verdict == VERDICT_WRONG_RESULT && wrong > 0 && right == 0;
    return STATUS_OK;
}

/* What helps a maintainer, but is not worth more than the experiments' time. */
static Status gather_extras(const Study *study, Facts *facts) {
    const Finding *finding = &facts->finding;
    if (!verdict_is_failure(facts->outcome.verdict) || finding->failures < finding->runs ||
        runner_retired(study->triage->runner) || study->triage->no_reduce)
        return STATUS_OK;
    Status status = twin_find(study, &facts->twin);
    if (status == STATUS_OK) status = bisect_dumps(study, &facts->code_before, &facts->code_after);
    return status == STATUS_LIMIT ? STATUS_OK : status;
}

Status facts_gather(Arena *arena, const Triage *triage, const Finding *finding, Facts *out, Error *error) {
    Excerpt excerpt;
    TRY(run_case(arena, triage, finding, &excerpt, error));
    const Confirmed *confirmed = &excerpt.confirmed;
    *out = (Facts){.finding = *finding,
                   .file = excerpt.file,
                   .kernel = excerpt.kernel,
                   .note = excerpt.note,
                   .c = confirmed->trial.c,
                   .check = *confirmed->trial.check,
                   .target = runner_target(triage->runner),
                   .outcome = confirmed->outcome};
    out->finding.c = out->c;
    out->finding.failures += confirmed->failures;
    out->finding.runs += confirmed->runs;
    if (target_relaxes(arena, out->target, out->c, &out->check.needs)) {
        Check relaxed;
        target_check(arena, out->target, out->c, (CheckOptions){.limits = triage->limits, .trace = true}, &relaxed);
        if (relaxed.verdict == CHECK_DEFINED) out->check = relaxed;
    }

    /* The finding stays with the target that the report is about. */
    Triage in_place = *triage;
    in_place.prefer_newest = false;
    Study study = study_start(arena, &in_place, confirmed->trial, out->outcome, &out->finding, error);
    TRY(finding->id ? explain_filed(&study) : explain(&study));
    TRY(gather_extras(&study, out));
    return ask_targets(&study, out);
}

Status facts_explain(Arena *arena, const Triage *triage, Trial trial, Finding *finding, Outcome *outcome,
                     Error *error) {
    Confirmed confirmed = {.trial = trial};
    TRY(confirm_launches(arena, triage->runner, &confirmed, error));
    *outcome = confirmed.outcome;
    *finding = (Finding){.c = trial.c, .failures = confirmed.failures, .runs = confirmed.runs};
    Study study = study_start(arena, triage, trial, *outcome, finding, error);
    return explain(&study);
}
