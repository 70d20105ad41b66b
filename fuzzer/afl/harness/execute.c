/* What the map holds decides what afl-fuzz keeps. For a case that passes: the checker's features, each device's
 * verdict, and any driver's edges. A crash is kept only if its map is new among crashes, so there the map holds just
 * what tells one failure from another. */
#include "fuzzer/afl/harness/execute.h"

#include "generators/generator.h"

static uint64_t outcome_key(const Bench *bench, const Execution *execution, size_t index) {
    const Outcome *outcome = &execution->outcomes[index];
    uint64_t key = hash_mix(hash_string(runner_target(bench->runners.at[index])->name), outcome->verdict);
    return hash_mix(key, hash_string(outcome->signature));
}

static void mark_pass(const Bench *bench, const Execution *execution, HashList features) {
    for (size_t i = 0; i < features.count; i++) coverage_map_mark(bench->map, features.at[i]);
    for (size_t i = 0; i < bench->runners.count; i++) coverage_map_mark(bench->map, outcome_key(bench, execution, i));
}

static void mark_failure(const Bench *bench, const Execution *execution, HashList features) {
    coverage_map_clear(bench->map);
    for (size_t i = 0; i < bench->runners.count; i++) {
        const Outcome *outcome = &execution->outcomes[i];
        if (!verdict_is_failure(outcome->verdict)) continue;
        uint64_t key = outcome_key(bench, execution, i);
        coverage_map_mark(bench->map, key);
        /* With no signature, any two may be different bugs until they are reduced. */
        bool has_signature =
            outcome->verdict != VERDICT_WRONG_RESULT && outcome->verdict != VERDICT_HANG && *outcome->signature;
        for (size_t f = 0; !has_signature && f < features.count; f++)
            coverage_map_mark(bench->map, hash_mix(key, features.at[f]));
    }
}

static bool admit(Arena *arena, const Bench *bench, const char *path, Bytes input, Execution *out) {
    Case *c = NULL;
    if (case_parse(arena, path, input, bench->read, &c, &out->why) != STATUS_OK) return false;
    if (!c->launches.count) {
        fail(&out->why, STATUS_INVALID, "%s: the case has no `//@ run` line", path);
        return false;
    }
    out->c = c;
    check_case(arena, c, &(CheckOptions){.limits = bench->read->limits, .trace = true}, &out->check);
    return out->check.verdict == CHECK_DEFINED;
}

Status execution_run(Arena *arena, const Bench *bench, const char *path, Bytes input, Execution *out, Error *error) {
    *out = (Execution){0};
    coverage_map_clear(bench->map);
    if (!admit(arena, bench, path, input, out)) {
        /* All alike, so that they bring nothing new. An empty map would be taken for a broken target. */
        coverage_map_mark(bench->map, 0);
        return STATUS_OK;
    }
    out->outcomes = NEW_ARRAY(arena, Outcome, bench->runners.count);
    Trial trial = {out->c, &out->check};
    for (size_t i = 0; i < bench->runners.count; i++) {
        TRY(runner_run(bench->runners.at[i], arena, &trial, 1, &(RunOptions){.own_text = true}, &out->outcomes[i],
                       error));
        out->failed |= verdict_is_failure(out->outcomes[i].verdict);
    }
    HashList features = case_features(arena, out->c, &out->check);
    if (out->failed)
        mark_failure(bench, out, features);
    else
        mark_pass(bench, out, features);
    return STATUS_OK;
}
