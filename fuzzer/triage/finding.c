/* Where and how a finding is known to fail. Where that leaves open whether two are the same, cause.c decides. */
#include "fuzzer/triage/finding.h"

#include "fuzzer/triage/cause.h"

#include <string.h>
#include <sys/param.h>

/* "SIGSEGV in f < lib.so+0x40 < g" gives "f < lib.so+0x40 < g"; NULL for a signature of any other form. */
static const char *frames_of(const char *signature) {
    const char *space = strchr(signature, ' ');
    bool is_ending = string_starts_with(signature, "SIG") || string_starts_with(signature, "crash");
    return is_ending && space && string_starts_with(space, " in ") ? space + strlen(" in ") : NULL;
}

bool signature_tells_cause(Verdict verdict, const char *signature) {
    if (verdict != VERDICT_CRASH && verdict != VERDICT_BUILD_ERROR && verdict != VERDICT_API_ERROR) return false;
    /* Every miscompiled kernel faults in the same place. A bare signal, status code, program or pass says as little. */
    if (!strchr(signature, ' ') || strstr(signature, "kernel code") || strstr(signature, "Running pass ")) return false;
    if (strstr(signature, " gave CL_") || strstr(signature, " gave error -")) return false;
    const char *frames = frames_of(signature);
    return !frames || strstr(frames, " < ") || strstr(frames, "+0x") || string_starts_with(frames, "_Z");
}

bool signature_quotes_driver(Verdict verdict, const char *signature) {
    return signature_tells_cause(verdict, signature) && !frames_of(signature);
}

/* One bad value can bring a compiler down at several places under one caller. */
static bool share_a_frame(const char *a, const char *b) {
    if (!frames_of(a) || !frames_of(b)) return false;
    Arena scratch = {0};
    StringList left = string_split(&scratch, frames_of(a), " <"), right = string_split(&scratch, frames_of(b), " <");
    bool shared = false;
    for (size_t i = 0; i < left.count; i++) shared |= strings_contain(right, left.at[i]);
    arena_free(&scratch);
    return shared;
}

bool signatures_alike(const char *a, const char *b) {
    return string_equal(a, b) || share_a_frame(a, b);
}

/* One way in which a finding is known to fail. */
typedef struct {
    const char *target;
    Verdict verdict;
    const char *signature;
} Sighting;

typedef enum { MATCH_NONE, MATCH_TARGET, MATCH_LIKE, MATCH_CAUSE } Match;

static Match match_symptoms(Sighting a, Sighting b) {
    if (a.verdict != b.verdict || !signatures_alike(a.signature, b.signature)) return MATCH_TARGET;
    return string_equal(a.signature, b.signature) && signature_tells_cause(a.verdict, a.signature) ? MATCH_CAUSE
                                                                                                   : MATCH_LIKE;
}

static void try_sighting(Sighting known, Sighting fresh, Match *best) {
    if (string_equal(known.target, fresh.target)) *best = MAX(*best, match_symptoms(known, fresh));
}

static Sighting own_sighting(const Finding *finding) {
    return (Sighting){finding->target, finding->verdict, finding->signature};
}

static Match best_match(const Finding *finding, Sighting fresh) {
    Match best = MATCH_NONE;
    try_sighting(own_sighting(finding), fresh, &best);
    for (size_t i = 0; i < finding->evidence.versions.count; i++) {
        const VersionResult *result = &finding->evidence.versions.at[i];
        if (result->fails) try_sighting((Sighting){result->target, finding->verdict, result->signature}, fresh, &best);
    }
    for (size_t i = 0; i < finding->related.count; i++) {
        const RelatedCase *related = &finding->related.at[i];
        try_sighting((Sighting){related->target, related->verdict, related->signature}, fresh, &best);
    }
    return best;
}

static Match match_on(const Finding *finding, const Target *target, const Outcome *outcome) {
    Match own = best_match(finding, (Sighting){target->name, outcome->verdict, outcome->signature});
    if (!target->base) return own;
    return MAX(own, best_match(finding, (Sighting){target->base, outcome->verdict, outcome->signature}));
}

bool finding_shows_on(const Finding *finding, const Target *target) {
    return match_on(finding, target, &(Outcome){.verdict = VERDICT_OK}) >= MATCH_TARGET;
}

bool finding_covers(const Finding *finding, const Target *target, const Outcome *outcome) {
    return match_on(finding, target, outcome) >= MATCH_LIKE;
}

bool finding_owns(const Finding *finding, const Target *target, const Outcome *outcome) {
    return match_on(finding, target, outcome) == MATCH_CAUSE;
}

/* A variant or a route is the same compiler, in which one bug needs a slightly different case. */
static bool have_one_compiler(const Evidence *a, const Evidence *b) {
    return a->device && a->device == b->device && a->of_translator == b->of_translator;
}

bool finding_same(const Finding *known, const Finding *fresh) {
    const Evidence *a = &known->evidence, *b = &fresh->evidence;
    Match match = best_match(known, own_sighting(fresh));
    if (have_one_compiler(a, b)) match = MAX(match, match_symptoms(own_sighting(known), own_sighting(fresh)));
    if (match == MATCH_CAUSE || (match == MATCH_LIKE && a->program == b->program)) return true;
    return match != MATCH_NONE && causes_agree(known, fresh, match == MATCH_LIKE);
}

int finding_compare(const Finding *a, const Finding *b) {
    const Evidence *left = &a->evidence, *right = &b->evidence;
    if (!left->doubt != !right->doubt) return left->doubt ? 1 : -1;
    if (left->class != right->class) return left->class < right->class ? -1 : 1;
    return (int)b->reduced - (int)a->reduced;
}

static bool share_a_wrong_element(const Differences *a, const Differences *b) {
    for (size_t i = 0; i < a->first.count; i++)
        for (size_t j = 0; j < b->first.count; j++)
            if (a->first.at[i].buffer == b->first.at[j].buffer && a->first.at[i].index == b->first.at[j].index)
                return true;
    return a->printed && b->printed;
}

bool outcomes_fail_alike(const Outcome *a, const Outcome *b) {
    if (a->verdict != b->verdict || !verdict_is_failure(a->verdict)) return false;
    if (a->verdict == VERDICT_WRONG_RESULT) return share_a_wrong_element(&a->differences, &b->differences);
    return a->stage == b->stage;
}

bool outcome_may_be_miscompile(const Outcome *outcome) {
    bool ends_badly = outcome->verdict == VERDICT_CRASH || outcome->verdict == VERDICT_HANG;
    return outcome->verdict == VERDICT_WRONG_RESULT || (ends_badly && outcome->stage == STAGE_LAUNCH);
}
