#include "fuzzer/triage/fresh.h"

/* CPU seconds. Every installed driver builds and runs a reduced case in under one. */
enum { BRIEF_TIMEOUT = 4 };

Status fresh_run(Arena *arena, const Triage *triage, const Target *target, const Trial *trials, size_t count,
                 RunOptions options, Outcome *outcomes, Error *error) {
    Runner *runner = NULL;
    Error why;
    Status status = runner_open(target, &triage->runner_options, &runner, &why);
    if (status == STATUS_OK) {
        status = runner_run(runner, arena, trials, count, &options, outcomes, &why);
        if (triage->driver_cpu_seconds) *triage->driver_cpu_seconds += runner_counts(runner).driver_cpu_seconds;
        runner_close(runner);
    }
    if (status == STATUS_INTERRUPTED) return fail(error, status, "%s", why.text);
    for (size_t i = 0; status != STATUS_OK && i < count; i++)
        outcomes[i] = outcome_skipped(string_copy(arena, why.text));
    return STATUS_OK;
}

double fresh_timeout(const Outcome *first) {
    return BRIEF_TIMEOUT + (first->verdict == VERDICT_HANG ? 0 : 4 * first->cpu_seconds);
}
