#include "fuzzer/triage/triage.h"

#include "fuzzer/triage/cure.h"
#include "fuzzer/triage/minimise.h"
#include "fuzzer/triage/name.h"

#define NO_FINDING SIZE_MAX

static size_t find_by_signature(FindingList known, const Target *target, const Outcome *outcome) {
    for (size_t i = 0; name_is_by_signature(outcome) && i < known.count; i++)
        if (name_fits(&known.at[i], target, outcome)) return i;
    return NO_FINDING;
}

static size_t find_same_bug(Arena *arena, FindingList known, const Finding *fresh) {
    for (size_t i = 0; i < known.count; i++)
        if (name_same_bug(arena, &known.at[i], fresh)) return i;
    return NO_FINDING;
}

static bool add_trace(Arena *arena, Limits limits, Trial *trial) {
    if (trial->check->trace) return true;
    Check *check = NEW(arena, Check);
    check_case(arena, trial->c, &(CheckOptions){.limits = limits, .trace = true}, check);
    trial->check = check;
    return check->verdict == CHECK_DEFINED;
}

/* Removes the triggers of all known findings like this failure. Returns the first that was there. */
static size_t cure_known(Arena *arena, const Triage *triage, FindingList known, const Outcome *outcome, Trial *trial) {
    size_t first = NO_FINDING;
    for (size_t i = 0; i < known.count; i++) {
        if (!name_fits(&known.at[i], runner_target(triage->runner), outcome) ||
            !add_trace(arena, triage->limits, trial))
            continue;
        if (cure_trigger(arena, name_trigger(arena, &known.at[i]), triage->limits, trial) && first == NO_FINDING)
            first = i;
    }
    return first;
}

Status triage_recognise(Arena *arena, const Triage *triage, FindingList known, const Failure *failures, size_t count,
                        size_t *explained, Error *error) {
    TrialList cured = {0};
    LIST(size_t) sources = {0};
    for (size_t i = 0; i < count; i++) {
        const Outcome *outcome = &failures[i].outcome;
        explained[i] = find_by_signature(known, runner_target(triage->runner), outcome);
        if (name_is_by_signature(outcome)) continue;
        Trial trial = failures[i].trial;
        explained[i] = cure_known(arena, triage, known, outcome, &trial);
        if (explained[i] == NO_FINDING) continue;
        list_push(arena, &cured, trial);
        list_push(arena, &sources, i);
    }
    if (cured.count == 0) return STATUS_OK;

    Outcome *outcomes = NEW_ARRAY(arena, Outcome, cured.count);
    Status status = runner_run(triage->runner, arena, cured.at, cured.count, &(RunOptions){.timeout = triage->timeout},
                               outcomes, error);
    for (size_t i = 0; i < cured.count; i++)
        if (status != STATUS_OK || confirm_same_failure(&outcomes[i], &failures[sources.at[i]].outcome))
            explained[sources.at[i]] = NO_FINDING;
    return status;
}

/* A case may hold a known bug beside a new one. Starting without the known one keeps reduction from finding it again.
 */
static Status confirm_start(Arena *arena, const Triage *triage, FindingList known, const Failure *failure,
                            Confirmed *out, Error *error) {
    Trial cured = failure->trial;
    if (cure_known(arena, triage, known, &failure->outcome, &cured) != NO_FINDING) {
        TRY(confirm_text(arena, triage, case_print(arena, cured.c), &failure->outcome, out, error));
        if (out->failures) return STATUS_OK;
    }
    return confirm_failure(arena, triage, failure, out, error);
}

static void conclude(Arena *arena, const Triage *triage, FindingList known, const Failure *failure,
                     const Confirmed *confirmed, bool reduced, TriageResult *out) {
    Case *c = case_derive(arena, confirmed->trial.c);
    c->origin = string_copy(arena, failure->trial.c->origin);
    check_set_expectations(arena, c, confirmed->trial.check);
    out->finding = (Finding){.c = c, .reduced = reduced, .failures = confirmed->failures, .runs = confirmed->runs};
    name_finding(arena, runner_target(triage->runner), confirmed->trial.check, &confirmed->outcome, &out->finding);
    out->known = find_same_bug(arena, known, &out->finding);
    out->answer = out->known == NO_FINDING ? TRIAGE_NEW : TRIAGE_KNOWN;
}

/* The smallest step as it stands, on the word of the batch that accepted it. */
static Confirmed last_step(Arena *arena, const Triage *triage, const Confirmed *start, StringList steps) {
    Confirmed last = *start;
    const char *why_not = NULL;
    return confirm_read(arena, triage, steps.at[steps.count - 1], &last.trial, &why_not) ? last : *start;
}

Status triage_failure(Arena *arena, const Triage *triage, FindingList known, const Failure *failure, TriageResult *out,
                      Error *error) {
    *out = (TriageResult){.answer = TRIAGE_UNCONFIRMED, .why = "it was interrupted"};
    Confirmed confirmed;
    TRY(confirm_start(arena, triage, known, failure, &confirmed, error));
    if (confirmed.failures == 0) {
        out->why = confirmed.why_not;
        return STATUS_OK;
    }
    conclude(arena, triage, known, failure, &confirmed, false, out);
    if (out->answer == TRIAGE_KNOWN && (triage->no_reduce || name_is_by_signature(&confirmed.outcome)))
        return STATUS_OK;

    Minimised minimised = {0};
    Status status = triage->no_reduce ? STATUS_OK : minimise(arena, triage, &confirmed, &minimised, error);
    if (minimised.steps.count) {
        Confirmed last = last_step(arena, triage, &confirmed, minimised.steps);
        conclude(arena, triage, known, failure, &last, true, out);
    }
    if (out->answer == TRIAGE_KNOWN) return status;

    if (status == STATUS_OK) status = minimise_settle(arena, triage, minimised.steps, &confirmed, error);
    /* A step that was accepted in a hurry may be merely slow, so an interrupted hang stays as it was confirmed. */
    if (status == STATUS_OK || confirmed.outcome.verdict == VERDICT_HANG)
        conclude(arena, triage, known, failure, &confirmed, status == STATUS_OK && !triage->no_reduce, out);
    out->finding.reduced = status == STATUS_OK && minimised.finished;
    return status;
}
