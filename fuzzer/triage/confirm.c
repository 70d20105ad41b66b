#include "fuzzer/triage/confirm.h"

enum { WORKERS_TO_CONFIRM = 2 };
/* Each launch keeps copies of the buffers until the last is done. */
enum { BYTES_A_WORKER = 16 << 20 };

bool confirm_same_failure(const Outcome *a, const Outcome *b) {
    return a->verdict == b->verdict && string_equal(a->signature, b->signature);
}

static bool is_wanted(const Outcome *outcome, const Outcome *like) {
    return like ? confirm_same_failure(outcome, like) : verdict_is_failure(outcome->verdict);
}

size_t confirm_launch_count(const Case *c) {
    size_t fitting = 1 + BYTES_A_WORKER / (case_buffer_bytes(c) + 1);
    return fitting < MOST_LAUNCHES ? fitting : MOST_LAUNCHES;
}

/* A crash after the first launch may be the work of the launch before, which the case itself does not have. */
typedef enum { COUNT_ALL, COUNT_OWN } Counting;

/* One fresh worker. If it lives through the case, the case is launched again and again to learn the rate. */
static Status launch_rounds(Arena *arena, Runner *runner, const Outcome *like, Counting counting, Confirmed *out,
                            Error *error) {
    Trial trials[MOST_LAUNCHES];
    Outcome outcomes[MOST_LAUNCHES];
    for (size_t i = 0; i < MOST_LAUNCHES; i++) trials[i] = out->trial;
    /* A list of commands leaves nothing behind, and what it does may depend on the timing of the driver's threads. */
    bool rounds_are_alike = out->trial.c->commands.count > 0;
    size_t count =
        !like || like->verdict == VERDICT_WRONG_RESULT || rounds_are_alike ? confirm_launch_count(out->trial.c) : 1;
    TRY(runner_run(runner, arena, trials, count, &(RunOptions){.fresh = true, .own_text = true, .repeats = true},
                   outcomes, error));
    if (!outcomes[0].results) count = 1;

    for (size_t i = 0; i < count && (i == 0 || outcomes[i].verdict != VERDICT_SKIPPED); i++) {
        bool wanted = is_wanted(&outcomes[i], like);
        bool is_own = i == 0 || outcomes[i].verdict == VERDICT_WRONG_RESULT || rounds_are_alike;
        bool failed = wanted && (is_own || counting == COUNT_ALL);
        if (out->failures == 0 && (wanted || out->runs == 0)) out->outcome = outcomes[i];
        if (out->failures == 0 && failed) out->passes_before = (unsigned)i;
        out->failures += failed;
        out->runs++;
    }
    return STATUS_OK;
}

Status confirm_launches(Arena *arena, Runner *runner, Confirmed *out, Error *error) {
    return launch_rounds(arena, runner, NULL, COUNT_ALL, out, error);
}

Status triage_replay(Arena *arena, Runner *runner, const Trial *trial, unsigned attempts, Outcome *out, Error *error) {
    Confirmed confirmed = {.trial = *trial};
    do {
        TRY(confirm_launches(arena, runner, &confirmed, error));
    } while (confirmed.failures == 0 && confirmed.runs < attempts && confirmed.outcome.verdict != VERDICT_SKIPPED);
    *out = confirmed.outcome;
    return STATUS_OK;
}

bool confirm_read(Arena *arena, const Triage *triage, const char *text, Trial *out, const char **why_not) {
    Case *c = NULL;
    Error refusal;
    if (case_parse(arena, "case.cl", string_bytes(text), &(ReadOptions){.limits = triage->limits}, &c, &refusal) !=
        STATUS_OK) {
        *why_not = string_format(arena, "cldiverge printed a case that does not read back: %s", refusal.text);
        return false;
    }
    Check *check = NEW(arena, Check);
    check_case(arena, c, &(CheckOptions){.limits = triage->limits, .trace = true}, check);
    if (check->verdict != CHECK_DEFINED) {
        *why_not = string_format(arena, "the printed case is %s: %s", check_verdict_name(check->verdict),
                                 check->problem.message);
        return false;
    }
    *out = (Trial){c, check};
    return true;
}

bool confirm_edited(Arena *arena, Case *c, Limits limits, Trial *out) {
    if (case_resolve(arena, c, NULL) != STATUS_OK) return false;
    Check *check = NEW(arena, Check);
    check_case(arena, c, &(CheckOptions){.limits = limits, .trace = true}, check);
    if (check->verdict != CHECK_DEFINED) return false;
    *out = (Trial){c, check};
    return true;
}

Status confirm_text(Arena *arena, const Triage *triage, const char *text, const Outcome *like, Confirmed *out,
                    Error *error) {
    *out = (Confirmed){.why_not = "it passes in a fresh worker"};
    if (!confirm_read(arena, triage, text, &out->trial, &out->why_not)) return STATUS_OK;
    unsigned workers = like && like->verdict == VERDICT_HANG ? 1 : WORKERS_TO_CONFIRM;
    for (unsigned i = 0; i < workers && out->failures == 0; i++)
        TRY(launch_rounds(arena, triage->runner, like, COUNT_OWN, out, error));
    return STATUS_OK;
}

static Status confirm_together(Arena *arena, const Triage *triage, const Trial *trials, size_t count,
                               const Outcome *like, Confirmed *out, Error *error) {
    const Case **cases = NEW_ARRAY(arena, const Case *, count);
    for (size_t i = 0; i < count; i++) cases[i] = trials[i].c;
    const Case *together = case_concatenate(arena, cases, count);
    if (together) TRY(confirm_text(arena, triage, case_print(arena, together), like, out, error));
    out->needs_batch_mates = true;
    return STATUS_OK;
}

Status confirm_failure(Arena *arena, const Triage *triage, const Failure *failure, Confirmed *out, Error *error) {
    /* Memory that a driver corrupts gives another crash in another worker, so any failure of the case will do. */
    TRY(confirm_text(arena, triage, case_print(arena, failure->trial.c), NULL, out, error));
    Outcome alone = out->outcome;
    const Outcome *seen = verdict_is_failure(failure->outcome.verdict) ? &failure->outcome : &alone;
    if (out->failures || !out->trial.c || !verdict_is_failure(seen->verdict)) return STATUS_OK;
    /* Many cases joined may outlast the timeout by their sheer size, which is no fault of the driver's. */
    if (seen->verdict == VERDICT_HANG || failure->trial.c->commands.count > 0) return STATUS_OK;
    TrialList batch_mates =
        triage->batch_mates ? triage->batch_mates(triage->context, arena, &triage->limits) : seen->batch_mates;
    if (batch_mates.count > 1)
        return confirm_together(arena, triage, batch_mates.at, batch_mates.count, seen, out, error);
    return confirm_together(arena, triage, (Trial[]){failure->trial, failure->trial}, 2, seen, out, error);
}
