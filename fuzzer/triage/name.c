/* A key is "signature:TEXT", "shape:TRAITS", or "program:HASH" for a case that was not reduced and has no
 * signature to go by. */
#include "fuzzer/triage/name.h"

#include "core/base/random.h"
#include "fuzzer/target/demangle.h"

#include <inttypes.h>
#include <string.h>

#define SHAPE_KEY "shape:"

bool name_is_by_signature(const Outcome *outcome) {
    if (outcome->verdict == VERDICT_WRONG_RESULT || outcome->verdict == VERDICT_HANG) return false;
    /* Every miscompiled kernel faults in the same place, and a bare signal or status code says as little. */
    const char *signature = outcome->signature;
    bool is_status = strstr(signature, " gave CL_") || strstr(signature, " gave error -");
    return strchr(signature, ' ') && !strstr(signature, "kernel code") && !is_status;
}

static const char *verdict_words(const Outcome *outcome) {
    switch (outcome->verdict) {
    case VERDICT_OK: return "right result";
    case VERDICT_WRONG_RESULT: return "wrong result";
    case VERDICT_BUILD_ERROR: return "build refused";
    case VERDICT_API_ERROR: return "API error";
    default: return verdict_name(outcome->verdict);
    }
}

/* The driver's own words without their preamble of severity and place, or NULL if it said nothing to quote. */
static const char *quotation(Arena *arena, const Outcome *outcome) {
    enum { LONGEST = 100 };
    static const char *const preambles[] = {".h>: ", "error: ", ".cpp) "};
    const char *words = outcome->signature;
    if (!verdict_is_failure(outcome->verdict) || !name_is_by_signature(outcome) || strstr(words, "+0x")) return NULL;
    for (size_t i = 0; i < COUNT_OF(preambles); i++)
        if (strstr(words, preambles[i])) words = strstr(words, preambles[i]) + strlen(preambles[i]);
    words = demangle_words(arena, words);
    return string_format(arena, "%.*s%s", LONGEST, words, strlen(words) > LONGEST ? "..." : "");
}

static const char *title_of(Arena *arena, const Target *target, const char *shape, const Outcome *outcome) {
    const char *words = quotation(arena, outcome);
    /* The signature has lost the name that the message was about. */
    if (words && strstr(words, "NAME")) words = string_format(arena, "%s (%s)", shape, words);
    return string_format(arena, "%s: %s: %s", target->label, verdict_words(outcome), words ? words : shape);
}

/* In a large case most traits are bystanders, and naming three of them would mislead. */
static const char *shape_words(Arena *arena, const Case *c, Trigger trigger) {
    enum { MOST_TELLING_TRAITS = 7 };
    bool crowded = trigger.count > MOST_TELLING_TRAITS && trait_is_telling(&trigger.at[MOST_TELLING_TRAITS]);
    if (!crowded || c->launches.count == 0) return trigger_words(arena, trigger);
    return string_format(arena, "somewhere in kernel %s", c->launches.at[c->launches.count - 1].kernel);
}

const char *triage_title(Arena *arena, const Target *target, const Case *c, const Outcome *outcome) {
    Check check;
    check_case(arena, c, &(CheckOptions){.limits = DEFAULT_LIMITS, .trace = true}, &check);
    if (check.verdict != CHECK_DEFINED) return string_format(arena, "%s: %s", target->label, verdict_words(outcome));
    return title_of(arena, target, shape_words(arena, c, trigger_of(arena, c, &check)), outcome);
}

void name_evidence(Arena *arena, const Check *check, Finding *finding) {
    static const FindingClass classes[VERDICT_COUNT] = {[VERDICT_CRASH] = CLASS_CRASH,
                                                        [VERDICT_HANG] = CLASS_HANG,
                                                        [VERDICT_BUILD_ERROR] = CLASS_REFUSAL,
                                                        [VERDICT_API_ERROR] = CLASS_REFUSAL};
    finding->evidence = (Evidence){
        .class = classes[finding->verdict], .program = case_program_hash(finding->c), .settings = "", .host_cpu = ""};
    if (finding->reduced && check->verdict == CHECK_DEFINED)
        finding->evidence.shape = string_split(arena, trigger_store(arena, trigger_of(arena, finding->c, check)), ",");
}

void name_finding(Arena *arena, const Target *target, const Check *check, const Outcome *outcome, Finding *finding) {
    Trigger trigger = trigger_of(arena, finding->c, check);
    finding->target = target->name;
    finding->verdict = outcome->verdict;
    finding->signature = outcome->signature;
    finding->title = title_of(arena, target, shape_words(arena, finding->c, trigger), outcome);
    if (name_is_by_signature(outcome))
        finding->key = string_format(arena, "signature:%s", outcome->signature);
    else if (finding->reduced)
        finding->key = string_format(arena, SHAPE_KEY "%s", trigger_store(arena, trigger));
    else
        finding->key =
            string_format(arena, "program:%016" PRIx64, hash_string(case_print(arena, case_derive(arena, finding->c))));
    name_evidence(arena, check, finding);
    uint32_t hash = (uint32_t)hash_mix(hash_string(finding->key), hash_string(finding->signature));
    finding->id = string_format(arena, "%s-%s-%08" PRIx32, target->name, verdict_name(finding->verdict), hash);
}

Trigger name_trigger(Arena *arena, const Finding *finding) {
    if (!finding->key) return trigger_restore(arena, strings_join(arena, finding->evidence.shape, ","));
    return trigger_restore(arena, string_starts_with(finding->key, SHAPE_KEY) ? finding->key + strlen(SHAPE_KEY) : "");
}

bool name_fits(const Finding *finding, const Target *target, const Outcome *outcome) {
    return string_equal(finding->target, target->name) && finding->verdict == outcome->verdict &&
           string_equal(finding->signature, outcome->signature);
}

bool name_same_bug(Arena *arena, const Finding *known, const Finding *fresh) {
    if (!known->key) return finding_same(known, fresh);
    if (!string_equal(known->target, fresh->target) || known->verdict != fresh->verdict ||
        !string_equal(known->signature, fresh->signature))
        return false;
    if (!string_starts_with(known->key, SHAPE_KEY) || !string_starts_with(fresh->key, SHAPE_KEY))
        return string_equal(known->key, fresh->key);
    return triggers_match(name_trigger(arena, known), name_trigger(arena, fresh));
}
