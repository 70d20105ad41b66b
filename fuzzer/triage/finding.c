/* When two failures are one finding. To merge two bugs loses one of them, while a twin only costs its reader a minute,
 * so the rules lean towards keeping failures apart. */
#include "fuzzer/triage/finding.h"

#include "fuzzer/triage/shape.h"

#include <string.h>

/* How alike two shapes must be, from 0 to 1. `make bench-identity` shows what a change does. */
static const double ALIKE = 0.5, ALIKE_IN_ONE_PASS = 0.25, ALIKE_ON_OTHER_VERSIONS = 0.75, SHARE_OF_FOLD = 0.65;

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

/* NULL if the finding is not known to show on the target. */
static const char *signature_on(const Finding *finding, const char *target) {
    if (string_equal(finding->target, target)) return finding->signature;
    for (size_t i = 0; i < finding->evidence.versions.count; i++) {
        const VersionResult *result = &finding->evidence.versions.at[i];
        if (result->fails && string_equal(result->target, target)) return result->signature;
    }
    return NULL;
}

bool finding_covers(const Finding *finding, const char *target, Verdict verdict, const char *signature) {
    const char *own = finding->verdict == verdict ? signature_on(finding, target) : NULL;
    return own && (string_equal(own, signature) || share_a_frame(own, signature));
}

bool finding_owns(const Finding *finding, const char *target, Verdict verdict, const char *signature) {
    const char *own = finding->verdict == verdict ? signature_on(finding, target) : NULL;
    return own && string_equal(own, signature) && signature_tells_cause(verdict, signature);
}

static bool overlap(StringList a, StringList b) {
    for (size_t i = 0; i < a.count; i++)
        if (strings_contain(b, a.at[i])) return true;
    return false;
}

static bool versions_disagree(const Evidence *a, const Evidence *b) {
    for (size_t i = 0; i < a->versions.count; i++)
        for (size_t j = 0; j < b->versions.count; j++)
            if (string_equal(a->versions.at[i].target, b->versions.at[j].target) &&
                a->versions.at[i].fails != b->versions.at[j].fails)
                return true;
    return false;
}

/* Reduction may leave a second call or an operator that only makes the bad argument. */
static bool same_builtins(const Evidence *library, const Evidence *other) {
    Arena scratch = {0};
    bool has_all = shape_share(shape_part(&scratch, library->shape, TRAIT_BUILTIN), other->shape) == 1;
    arena_free(&scratch);
    return has_all && library->class == CLASS_LIBRARY && shape_is_simple(other->shape);
}

/* A wrong fold is a few operations feeding each other. A reduced case that has them all is that fold in other dress. */
static bool holds_fold(StringList whole, StringList fold) {
    Arena scratch = {0};
    bool has_flows = shape_share(shape_part(&scratch, fold, TRAIT_FLOW), whole) == 1;
    arena_free(&scratch);
    return has_flows && shape_is_simple(whole) && shape_share(fold, whole) >= SHARE_OF_FOLD;
}

/* Each call has code of its own in a driver, so likeness says little. A case that needs all the calls and operands of a
 * known one, and more, is that fault with what reduction left over. */
static bool needs_known_commands(const Evidence *known, const Evidence *fresh) {
    Arena scratch = {0};
    bool has_all = shape_share(shape_host_part(&scratch, known->shape), fresh->shape) == 1;
    arena_free(&scratch);
    return has_all && shape_has_kind(known->shape, TRAIT_COMMAND);
}

/* A switch turns off a whole part of a compiler, and so cures many bugs: it can tell two apart, but never joins them.
 */
static bool same_cause(const Evidence *a, const Evidence *b) {
    if (!string_equal(a->waiver ? a->waiver : "", b->waiver ? b->waiver : "")) return false;
    if (shape_has_kind(a->shape, TRAIT_COMMAND) || shape_has_kind(b->shape, TRAIT_COMMAND))
        return needs_known_commands(a, b);
    /* A small case that needs a faulty built-in fails by it. A switch only decides which copy of the routine runs. */
    if (a->class == CLASS_LIBRARY || b->class == CLASS_LIBRARY) return same_builtins(a, b) || same_builtins(b, a);
    if (overlap(a->cured_by, b->not_cured_by) || overlap(b->cured_by, a->not_cured_by)) return false;
    double likeness = shape_likeness(a->shape, b->shape);
    if (a->first_pass && b->first_pass) {
        if (string_equal(a->first_pass, b->first_pass)) return likeness >= ALIKE_IN_ONE_PASS;
        /* One more operation can make a case need an earlier pass, which only clears the way for the faulty one. */
        bool has_more = (shape_share(a->shape, b->shape) == 1) != (shape_share(b->shape, a->shape) == 1);
        return has_more && likeness >= ALIKE;
    }
    if (versions_disagree(a, b)) return likeness >= ALIKE_ON_OTHER_VERSIONS;
    return likeness >= ALIKE || holds_fold(a->shape, b->shape) || holds_fold(b->shape, a->shape);
}

bool finding_same(const Finding *known, const Finding *fresh) {
    if (!finding_covers(known, fresh->target, fresh->verdict, fresh->signature)) return false;
    if (finding_owns(known, fresh->target, fresh->verdict, fresh->signature)) return true;
    bool same_program = known->evidence.program == fresh->evidence.program;
    return same_program || same_cause(&known->evidence, &fresh->evidence);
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
