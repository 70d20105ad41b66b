#include "fuzzer/triage/cause.h"

#include "fuzzer/triage/shape.h"

#include <string.h>
#include <sys/param.h>

/* How alike two shapes must be, from 0 to 1. `make bench-identity` shows what a change does. */
static const double ALIKE = 0.5, ALIKE_AS_A_PART = 0.35, ALIKE_IN_ONE_PASS = 0.25, ALIKE_DESPITE_A_DIFFERENCE = 0.75,
                    SHARE_OF_FOLD = 0.65;

static size_t count_common(StringList a, StringList b) {
    size_t count = 0;
    for (size_t i = 0; i < a.count; i++) count += strings_contain(b, a.at[i]);
    return count;
}

/* The switches that cure only one of them. */
static size_t differing_cures(const Evidence *a, const Evidence *b) {
    return count_common(a->cured_by, b->not_cured_by) + count_common(b->cured_by, a->not_cured_by);
}

static bool versions_disagree(const Evidence *a, const Evidence *b) {
    for (size_t i = 0; i < a->versions.count; i++)
        for (size_t j = 0; j < b->versions.count; j++)
            if (string_equal(a->versions.at[i].target, b->versions.at[j].target) &&
                a->versions.at[i].fails != b->versions.at[j].fails)
                return true;
    return false;
}

/* Reduction may leave a second call or an operator that only makes the bad argument. It may leave loops and barriers
 * too, but those may be the fault if a switch cures the case. */
static bool same_builtins(const Evidence *library, const Evidence *other) {
    Arena scratch = {0};
    bool has_all = shape_share(shape_part(&scratch, library->shape, TRAIT_BUILTIN), other->shape) == 1;
    arena_free(&scratch);
    bool has_no_cure = shape_is_telling(other->shape) && other->not_cured_by.count && !other->cured_by.count;
    return has_all && library->class == CLASS_LIBRARY && (shape_is_simple(other->shape) || has_no_cure);
}

/* A case that needs less than the known one may fail only on its own device, by a fault that the known one also meets
 * there. */
static bool need_one_builtin(const Evidence *known, const Evidence *fresh) {
    return same_builtins(known, fresh) || (known->device == fresh->device && same_builtins(fresh, known));
}

/* A wrong fold is a few operations feeding each other. A reduced case that has them all is that fold in other dress. */
static bool holds_fold(StringList whole, StringList fold) {
    Arena scratch = {0};
    bool has_flows = shape_share(shape_part(&scratch, fold, TRAIT_FLOW), whole) == 1;
    arena_free(&scratch);
    return has_flows && shape_is_simple(whole) && shape_share(fold, whole) >= SHARE_OF_FOLD;
}

/* Each call has code of its own in a driver, so likeness says little. A case that needs all the calls and operands of
 * another, and more, is that fault with what reduction left over. */
static bool holds_commands(StringList whole, StringList part) {
    Arena scratch = {0};
    bool has_all = shape_share(shape_host_part(&scratch, part), whole) == 1;
    arena_free(&scratch);
    return has_all && shape_has_kind(part, TRAIT_COMMAND);
}

static bool need_same_commands(const Evidence *a, const Evidence *b) {
    return holds_commands(a->shape, b->shape) || holds_commands(b->shape, a->shape);
}

/* Reduction takes out every rare trait that it can. So if both need the same, one more trait in common is enough. */
static bool need_one_rarity(const Evidence *a, const Evidence *b) {
    Arena scratch = {0};
    StringList rare = shape_part(&scratch, a->shape, TRAIT_RARE);
    bool same = shape_likeness(rare, shape_part(&scratch, b->shape, TRAIT_RARE)) == 1;
    bool has_more = count_common(a->shape, b->shape) > rare.count;
    arena_free(&scratch);
    return same && has_more && shape_is_telling(a->shape) && shape_is_telling(b->shape);
}

/* A signature, a pass, a built-in or a rare trait says more of a cause than a cure does. */
static bool may_go_by_cure(const Finding *finding) {
    const Evidence *evidence = &finding->evidence;
    return !signature_tells_cause(finding->verdict, finding->signature) && !evidence->first_pass &&
           evidence->class != CLASS_LIBRARY && !shape_has_kind(evidence->shape, TRAIT_RARE);
}

bool finding_lies_in_global_id(const Finding *finding) {
    return finding->evidence.on_global_id == DEPENDS_YES && finding->evidence.optimisations.count == 0 &&
           may_go_by_cure(finding);
}

static bool passes_somewhere(const Evidence *evidence) {
    for (size_t i = 0; i < evidence->versions.count; i++)
        if (!evidence->versions.at[i].fails) return true;
    return false;
}

static bool need_same_settings(const Evidence *a, const Evidence *b) {
    return *a->settings && string_equal(a->settings, b->settings) && passes_somewhere(a) && passes_somewhere(b);
}

/* Both end when one small thing is taken from the driver, which says more than any shape does. One other switch may
 * cure one of them by accident, and any number if the driver does that thing only when it is asked to. */
static bool have_one_narrow_cure(const Finding *a, const Finding *b) {
    if (finding_lies_in_global_id(a) && finding_lies_in_global_id(b)) return true;
    return may_go_by_cure(a) && may_go_by_cure(b) &&
           count_common(a->evidence.optimisations, b->evidence.optimisations) > 0 &&
           (differing_cures(&a->evidence, &b->evidence) <= 1 || need_same_settings(&a->evidence, &b->evidence));
}

/* Most switches turn off a whole part of a compiler, and so cure many bugs: they tell two apart, but join none. */
static bool same_cause(const Evidence *a, const Evidence *b) {
    if (shape_has_kind(a->shape, TRAIT_COMMAND) || shape_has_kind(b->shape, TRAIT_COMMAND))
        return need_same_commands(a, b);
    /* A small case that needs a faulty built-in fails by it. A switch only decides which copy of the routine runs. */
    if (a->class == CLASS_LIBRARY || b->class == CLASS_LIBRARY) return need_one_builtin(a, b);
    if (differing_cures(a, b) > 0) return false;
    double likeness = shape_likeness(a->shape, b->shape);
    if (a->first_pass && b->first_pass) {
        if (string_equal(a->first_pass, b->first_pass)) return likeness >= ALIKE_IN_ONE_PASS;
        /* One more operation can make a case need an earlier pass, which only clears the way for the faulty one. */
        bool has_more = (shape_share(a->shape, b->shape) == 1) != (shape_share(b->shape, a->shape) == 1);
        return has_more && likeness >= ALIKE;
    }
    if (versions_disagree(a, b)) return likeness >= ALIKE_DESPITE_A_DIFFERENCE;
    size_t common = count_common(a->shape, b->shape);
    /* Crashes and errors have a signature in common too. */
    bool has_all = a->class != CLASS_MISCOMPILE && common > 1 && common == MIN(a->shape.count, b->shape.count);
    return likeness >= (has_all ? ALIKE_AS_A_PART : ALIKE) || holds_fold(a->shape, b->shape) ||
           holds_fold(b->shape, a->shape);
}

/* One of the driver's switches cures `a` and not `b`. The optimiser as a whole does not count: it only brings control
 * flow into the form that a later pass gets wrong, and a case may be written in that form. */
static bool has_own_cure(const Evidence *a, const Evidence *b) {
    for (size_t i = 0; i < a->cured_by.count; i++)
        if (!string_equal(a->cured_by.at[i], OPTION_UNOPTIMISED) && strings_contain(b->not_cured_by, a->cured_by.at[i]))
            return true;
    return false;
}

static bool needs_divergence(const Evidence *evidence) {
    StringList shape = evidence->shape;
    return evidence->on_group_size != DEPENDS_NO && shape_has_kind(shape, TRAIT_NESTING) &&
           !strings_contain(shape, TRAIT_LONE_BARRIER) &&
           (strings_contain(shape, TRAIT_LOOP_ON_ID) || strings_contain(shape, TRAIT_BRANCH_ON_ID));
}

static bool both_need(const Evidence *a, const Evidence *b, const char *trait) {
    return strings_contain(a->shape, trait) && strings_contain(b->shape, trait);
}

/* Whether wrong control flow gives a wrong result, a crash or a hang is chance, and the arithmetic only steers it. */
static bool flow_alike(const Evidence *a, const Evidence *b) {
    bool have_one_cure = count_common(a->cured_by, b->cured_by) > 0, differ = has_own_cure(a, b) || has_own_cure(b, a);
    /* A barrier has nothing to do in a group of one, so whatever stands around it, it is that size that goes wrong. */
    if (both_need(a, b, TRAIT_LONE_BARRIER)) return have_one_cure;
    /* A driver for CPUs may treat a sub-group function as a barrier for the whole group, in any of its methods. */
    if (both_need(a, b, TRAIT_UNEVEN_SUB_GROUPS)) return true;
    if (!needs_divergence(a) || !needs_divergence(b) || (differ && !have_one_cure)) return false;
    /* The code up to the barrier then has a second exit, whichever loops and branches lead there. */
    if (have_one_cure && both_need(a, b, TRAIT_EARLY_RETURN)) return true;
    /* A driver for CPUs may run all work-items through an inner loop together, which is wrong if some must skip it. */
    if (!differ && both_need(a, b, TRAIT_GUARDED_LOOP)) return true;
    Arena scratch = {0};
    double likeness = shape_likeness(shape_control_part(&scratch, a->shape), shape_control_part(&scratch, b->shape));
    arena_free(&scratch);
    return likeness >= (differ ? ALIKE_DESPITE_A_DIFFERENCE : ALIKE);
}

/* A compiler lowers one kind of conversion in one place for all types, and its words differ only with those. */
static bool refuse_one_conversion(const Finding *a, const Finding *b) {
    Arena scratch = {0};
    StringList calls = shape_part(&scratch, a->evidence.shape, TRAIT_BUILTIN);
    bool same = calls.count == 1 && strstr(calls.at[0], "conversion ") &&
                shape_likeness(calls, shape_part(&scratch, b->evidence.shape, TRAIT_BUILTIN)) == 1;
    arena_free(&scratch);
    return same && a->verdict == VERDICT_BUILD_ERROR && b->verdict == VERDICT_BUILD_ERROR;
}

/* As against an error from a later call, such as the one that reads the result. */
static bool has_refused_command(const Finding *finding) {
    StringList shape = finding->evidence.shape;
    for (size_t i = 0; finding->verdict == VERDICT_API_ERROR && i < shape.count; i++)
        if (trait_kind(shape.at[i]) == TRAIT_COMMAND &&
            string_starts_with(finding->signature, trait_words(shape.at[i])))
            return true;
    return false;
}

/* Whether a transfer at a wrong address moves the wrong bytes, crashes, hangs or spoils a later call is chance. */
static bool misses_its_memory(const Finding *finding) {
    return finding->verdict != VERDICT_BUILD_ERROR && !has_refused_command(finding) &&
           shape_has_kind(finding->evidence.shape, TRAIT_OPERAND);
}

/* The code of a refused call names the check that failed. */
static bool are_refused_alike(const Finding *a, const Finding *b) {
    return a->verdict == VERDICT_API_ERROR && shape_has_kind(a->evidence.shape, TRAIT_COMMAND) &&
           shape_likeness(a->evidence.shape, b->evidence.shape) >= ALIKE;
}

bool causes_agree(const Finding *known, const Finding *fresh, bool fail_alike) {
    const Evidence *a = &known->evidence, *b = &fresh->evidence;
    if (!string_equal(a->waiver ? a->waiver : "", b->waiver ? b->waiver : "")) return false;
    if (have_one_narrow_cure(known, fresh) || refuse_one_conversion(known, fresh)) return true;
    bool is_quoted = signature_quotes_driver(known->verdict, known->signature) ||
                     signature_quotes_driver(fresh->verdict, fresh->signature);
    if (!is_quoted && need_one_rarity(a, b)) return true;
    if ((finding_lies_in_global_id(known) && b->on_global_id == DEPENDS_NO) ||
        (finding_lies_in_global_id(fresh) && a->on_global_id == DEPENDS_NO))
        return false;
    if (may_go_by_cure(known) && may_go_by_cure(fresh) && flow_alike(a, b)) return true;
    if (!is_quoted && misses_its_memory(known) && misses_its_memory(fresh) && need_same_commands(a, b)) return true;
    return fail_alike && (are_refused_alike(known, fresh) || same_cause(a, b));
}
