/* What the map holds decides what afl-fuzz keeps. For a case that passes: the checker's features, each device's
 * verdict, and any driver's edges. A crash is kept only if its map is new among crashes, so there the map holds just
 * what tells one failure from another. */
#include "fuzzer/afl/harness/execute.h"

#include "generators/generator.h"

static uint64_t outcome_key(const Executor *executor, const Execution *execution, size_t index) {
    const Outcome *outcome = &execution->outcomes[index];
    uint64_t key = hash_mix(hash_string(runner_target(executor->runners.at[index])->name), outcome->verdict);
    return hash_mix(key, hash_string(outcome->signature));
}

static void mark_pass(const Executor *executor, const Execution *execution, HashList features) {
    for (size_t i = 0; i < features.count; i++) coverage_map_mark(executor->map, features.at[i]);
    for (size_t i = 0; i < executor->runners.count; i++)
        coverage_map_mark(executor->map, outcome_key(executor, execution, i));
}

static void mark_failure(const Executor *executor, const Execution *execution, HashList features) {
    coverage_map_clear(executor->map);
    for (size_t i = 0; i < executor->runners.count; i++) {
        const Outcome *outcome = &execution->outcomes[i];
        if (!verdict_is_failure(outcome->verdict)) continue;
        uint64_t key = outcome_key(executor, execution, i);
        coverage_map_mark(executor->map, key);
        /* With no signature, any two may be different bugs until they are reduced. */
        bool has_signature =
            outcome->verdict != VERDICT_WRONG_RESULT && outcome->verdict != VERDICT_HANG && *outcome->signature;
        for (size_t f = 0; !has_signature && f < features.count; f++)
            coverage_map_mark(executor->map, hash_mix(key, features.at[f]));
    }
}

static bool admit(Arena *arena, const Executor *executor, const char *path, Execution *out) {
    Case *c = NULL;
    if (case_parse(arena, path, out->input, executor->read, &c, &out->why) != STATUS_OK) return false;
    if (!case_has_work(c)) {
        fail(&out->why, STATUS_INVALID, "%s: the case has no `//@ run` line", path);
        return false;
    }
    out->c = c;
    check_case(arena, c, &(CheckOptions){.limits = executor->read->limits, .trace = true}, &out->check);
    return out->check.verdict == CHECK_DEFINED;
}

/* afl-fuzz saves one input as the crash, so a failure counts only if that input shows it alone. */
static Status run_on(Arena *arena, Runner *runner, TrialList trials, Outcome *outcomes, Error *error) {
    static const RunOptions options = {.own_text = true};
    TRY(runner_run(runner, arena, trials.at, trials.count, &options, outcomes, error));
    for (size_t i = 0; i < trials.count; i++)
        if (verdict_is_failure(outcomes[i].verdict) && outcomes[i].batch_mates.count > 1 && !runner_retired(runner))
            TRY(runner_run(runner, arena, &trials.at[i], 1, &options, &outcomes[i], error));
    return STATUS_OK;
}

Status executions_run(Arena *arena, const Executor *executor, const char *path, Execution *executions, size_t count,
                      Error *error) {
    LIST(Execution *) admitted = {0};
    TrialList trials = {0};
    for (Execution *execution = executions; execution < executions + count; execution++) {
        if (!admit(arena, executor, path, execution)) continue;
        execution->outcomes = NEW_ARRAY(arena, Outcome, executor->runners.count);
        list_push(arena, &admitted, execution);
        list_push(arena, &trials, (Trial){execution->c, &execution->check});
    }
    coverage_map_clear(executor->map);
    Outcome *outcomes = NEW_ARRAY(arena, Outcome, trials.count);
    for (size_t r = 0; r < executor->runners.count && trials.count > 0; r++) {
        TRY(run_on(arena, executor->runners.at[r], trials, outcomes, error));
        for (size_t i = 0; i < admitted.count; i++) {
            admitted.at[i]->outcomes[r] = outcomes[i];
            admitted.at[i]->failed |= verdict_is_failure(outcomes[i].verdict);
        }
    }
    return STATUS_OK;
}

void execution_mark(Arena *arena, const Executor *executor, const Execution *execution) {
    /* Inputs that are not admitted are all alike, so that they bring nothing new. An empty map would be taken for a
     * broken target. */
    if (!execution->outcomes)
        coverage_map_mark(executor->map, 0);
    else if (execution->failed)
        mark_failure(executor, execution, case_features(arena, execution->c, &execution->check));
    else
        mark_pass(executor, execution, case_features(arena, execution->c, &execution->check));
}
