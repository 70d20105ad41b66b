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

static bool admit(Arena *arena, const Executor *executor, const char *path, Bytes input, Execution *out) {
    Case *c = NULL;
    if (case_parse(arena, path, input, executor->read, &c, &out->why) != STATUS_OK) return false;
    if (!c->launches.count) {
        fail(&out->why, STATUS_INVALID, "%s: the case has no `//@ run` line", path);
        return false;
    }
    out->c = c;
    check_case(arena, c, &(CheckOptions){.limits = executor->read->limits, .trace = true}, &out->check);
    return out->check.verdict == CHECK_DEFINED;
}

Status execution_run(Arena *arena, const Executor *executor, const char *path, Bytes input, Execution *out,
                     Error *error) {
    *out = (Execution){0};
    coverage_map_clear(executor->map);
    if (!admit(arena, executor, path, input, out)) {
        /* All alike, so that they bring nothing new. An empty map would be taken for a broken target. */
        coverage_map_mark(executor->map, 0);
        return STATUS_OK;
    }
    out->outcomes = NEW_ARRAY(arena, Outcome, executor->runners.count);
    Trial trial = {out->c, &out->check};
    for (size_t i = 0; i < executor->runners.count; i++) {
        TRY(runner_run(executor->runners.at[i], arena, &trial, 1, &(RunOptions){.own_text = true}, &out->outcomes[i],
                       error));
        out->failed |= verdict_is_failure(out->outcomes[i].verdict);
    }
    HashList features = case_features(arena, out->c, &out->check);
    if (out->failed)
        mark_failure(executor, out, features);
    else
        mark_pass(executor, out, features);
    return STATUS_OK;
}
