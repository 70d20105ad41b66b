#include "fuzzer/triage/finding.h"

#include "fuzzer/triage/name.h"

bool finding_covers(const Finding *finding, const char *target, Verdict verdict, const char *signature) {
    if (finding->verdict != verdict) return false;
    if (string_equal(finding->target, target)) return string_equal(finding->signature, signature);
    for (size_t i = 0; i < finding->evidence.versions.count; i++) {
        const VersionResult *result = &finding->evidence.versions.at[i];
        if (result->fails && string_equal(result->target, target)) return string_equal(result->signature, signature);
    }
    return false;
}

bool finding_same(const Finding *known, const Finding *fresh) {
    if (!finding_covers(known, fresh->target, fresh->verdict, fresh->signature)) return false;
    if (name_is_by_signature(&(Outcome){.verdict = fresh->verdict, .signature = fresh->signature})) return true;
    if (known->evidence.program == fresh->evidence.program) return true;
    Arena scratch = {0};
    bool same = known->reduced && fresh->reduced &&
                triggers_match(name_trigger(&scratch, known), name_trigger(&scratch, fresh));
    arena_free(&scratch);
    return same;
}

int finding_compare(const Finding *a, const Finding *b) {
    const Evidence *left = &a->evidence, *right = &b->evidence;
    if (!left->doubt != !right->doubt) return left->doubt ? 1 : -1;
    if (left->class != right->class) return left->class < right->class ? -1 : 1;
    return (int)b->reduced - (int)a->reduced;
}

void finding_rebuild_evidence(Arena *arena, Limits limits, Finding *finding) {
    Check check;
    check_case(arena, finding->c, &(CheckOptions){.limits = limits, .trace = true}, &check);
    name_evidence(arena, &check, finding);
}

static bool share_a_wrong_element(const Differences *a, const Differences *b) {
    for (size_t i = 0; i < a->first.count; i++)
        for (size_t j = 0; j < b->first.count; j++)
            if (a->first.at[i].buffer == b->first.at[j].buffer && a->first.at[i].index == b->first.at[j].index)
                return true;
    return false;
}

bool outcomes_fail_alike(const Outcome *a, const Outcome *b) {
    if (a->verdict != b->verdict || !verdict_is_failure(a->verdict)) return false;
    if (a->verdict == VERDICT_WRONG_RESULT) return share_a_wrong_element(&a->differences, &b->differences);
    return a->stage == b->stage;
}
