/* The waivers were read in KhronosGroup/OpenCL-CTS at commit b8f8906c; paths are below its test_conformance/. A waiver
 * must account for the whole failure, so each asks for a case that holds little else. */
#include "fuzzer/triage/doubt.h"

#include "core/check/value/function.h"
#include "core/lang/query.h"

#include <math.h>
#include <string.h>

/* The call or conversion of a case whose shape has one built-in; else NULL. */
static const Node *only_builtin(const DoubtQuestion *question) {
    TraitList shape = question->shape;
    bool is_first = shape.count && shape.at[0].kind == TRAIT_BUILTIN;
    return is_first && (shape.count == 1 || shape.at[1].kind != TRAIT_BUILTIN) ? shape.at[0].sites.at[0] : NULL;
}

typedef bool DifferenceTest(Scalar scalar, const Difference *difference, double tolerance);

static bool all_differences(const DoubtQuestion *question, DifferenceTest *test, double tolerance) {
    const Differences *differences = &question->outcome->differences;
    for (size_t i = 0; i < differences->first.count; i++) {
        const Difference *difference = &differences->first.at[i];
        if (!test(question->c->buffers.at[difference->buffer].scalar, difference, tolerance)) return false;
    }
    return !differences->printed;
}

static bool should_be_zero(Scalar scalar, const Difference *difference, double tolerance) {
    (void)scalar, (void)tolerance;
    return difference->expected == 0;
}

static bool is_other_zero(Scalar scalar, const Difference *difference, double tolerance) {
    (void)tolerance;
    return scalar_is_floating(scalar) && scalar_to_real(scalar, difference->expected) == 0 &&
           scalar_to_real(scalar, difference->actual) == 0;
}

/* A float that is a little short of a whole number is one less once it is stored as an integer. */
static bool is_within_ulps(Scalar scalar, const Difference *difference, double ulps) {
    uint64_t expected = difference->expected, actual = difference->actual;
    if (!scalar_is_floating(scalar)) return expected - actual == 1 || (actual - expected == 1 && (int64_t)expected < 0);
    if (difference->range || !isfinite(scalar_to_real(scalar, expected)) || !isfinite(scalar_to_real(scalar, actual)))
        return false;
    return (double)(expected > actual ? expected - actual : actual - expected) <= ulps;
}

static bool holds_nan(Scalar scalar, const uint8_t *data, size_t count) {
    for (size_t i = 0; scalar_is_floating(scalar) && i < count; i++)
        if (isnan(scalar_to_real(scalar, scalar_load(scalar, data + (i * scalar_size(scalar)))))) return true;
    return false;
}

/* The trace has only the first value of an expression; later ones come from the buffers. */
static bool may_be_nan(const DoubtQuestion *question, const Node *value) {
    const NodeTrace *seen = &question->check->trace[value->id];
    for (unsigned i = 0; seen->has_value && i < value->type->lanes; i++)
        if (isnan(scalar_to_real(value->type->scalar, seen->first[i]))) return true;
    for (size_t i = 0; seen->runs > 1 && i < question->c->buffers.count; i++) {
        const Buffer *buffer = &question->c->buffers.at[i];
        if (holds_nan(buffer->scalar, buffer->data, buffer->count)) return true;
    }
    return false;
}

/* Other built-ins may be what makes the NaN. */
static bool converts_nan(const DoubtQuestion *question) {
    for (size_t i = 0; i < question->shape.count && question->shape.at[i].kind == TRAIT_BUILTIN; i++) {
        const Node *node = question->shape.at[i].sites.at[0];
        if (node->kind == NODE_CONVERT && node->saturate && type_is_floating(node->operand->type) &&
            may_be_nan(question, node->operand))
            return all_differences(question, should_be_zero, 0);
    }
    return false;
}

static bool calls_lgamma(const DoubtQuestion *question) {
    const Node *node = only_builtin(question);
    return node && (node_is_builtin(node, BUILTIN_lgamma) || node_is_builtin(node, BUILTIN_lgamma_r));
}

static bool has_other_zero(const DoubtQuestion *question) {
    const Node *node = only_builtin(question);
    if (node && node->kind == NODE_BUILTIN) {
        BuiltinGroup group = builtin_info(node->builtin)->group;
        return (group == GROUP_MATH || group == GROUP_COMMON) && all_differences(question, is_other_zero, 0);
    }
    bool is_arithmetic = false;
    for (size_t i = 0; !node && i < question->shape.count; i++) {
        const Trait *trait = &question->shape.at[i];
        is_arithmetic |= trait->kind == TRAIT_OPERATOR && type_is_floating(trait->sites.at[0]->type);
    }
    return is_arithmetic && all_differences(question, is_other_zero, 0);
}

static bool misses_exact_value(const DoubtQuestion *question) {
    const Node *node = only_builtin(question);
    if (!node || node->kind != NODE_BUILTIN) return false;
    const MathFunction *function = &math_functions[node->builtin];
    return function->result.ulps >= 1 && all_differences(question, is_within_ulps, function->result.ulps);
}

static const struct {
    const char *name; /* stored, so it never changes */
    bool (*applies)(const DoubtQuestion *question);
    const char *reason;
} waivers[] = {
    {"nan-to-integer", converts_nan,
     "The conformance suite accepts any integer for a NaN, even from a saturating conversion (OpenCL-CTS, "
     "FixNanConversions in conversions/basic_test_conversions.cpp)."},
    {"lgamma", calls_lgamma,
     "The conformance suite gives lgamma and lgamma_r an infinite tolerance, for the stored sign too (OpenCL-CTS, "
     "math_brute_force/function_list.cpp and unary_two_results_i_float.cpp)."},
    {"sign-of-zero", has_other_zero,
     "The conformance suite compares such results by value, so it takes either zero for the other (OpenCL-CTS, "
     "Ulp_Error in test_common/harness/errorHelpers.cpp, and commonfns/test_unary_fn.cpp)."},
    {"exact-special-value", misses_exact_value,
     "The specification fixes this value exactly, but the conformance suite allows the function's usual error there "
     "(OpenCL-CTS, math_brute_force/function_list.cpp)."},
};

static bool is_past_loop_limit(const DoubtQuestion *question) {
    const Driver *driver = question->target->driver;
    return driver->loop_limit.device && strstr(question->target->device_name, driver->loop_limit.device) &&
           question->check->longest_work_item >= driver->loop_limit.trips;
}

void doubt_waive(Arena *arena, const DoubtQuestion *question, Evidence *evidence) {
    if (question->outcome->verdict == VERDICT_BUILD_ERROR && shape_is_telling(evidence->shape) &&
        program_side_entry(question->c->program)) {
        evidence->waiver = "irreducible-control-flow";
        evidence->doubt = "The kernel jumps into a loop, and a driver may refuse irreducible control flow (OpenCL C "
                          "1.2, section 6.9).";
    }
    if (question->outcome->verdict != VERDICT_WRONG_RESULT) return;
    if (is_past_loop_limit(question)) {
        const Driver *driver = question->target->driver;
        evidence->waiver = "loop-limit";
        evidence->doubt =
            string_format(arena, "By design, %s ends loops after %llu iterations (%s).", driver->loop_limit.device,
                          (unsigned long long)driver->loop_limit.trips, driver->loop_limit.source);
        return;
    }
    /* A lone barrier may only decide which copy of a routine runs. */
    StringList shape = evidence->shape;
    bool has_control = shape_has_kind(shape, TRAIT_NESTING) || shape_has_kind(shape, TRAIT_ORDER) ||
                       shape_has_kind(shape, TRAIT_LENGTH);
    bool holds_little = shape_is_simple(shape) || (shape_is_telling(shape) && !has_control);
    for (size_t i = 0; i < COUNT_OF(waivers) && !evidence->waiver && holds_little; i++) {
        if (!waivers[i].applies(question)) continue;
        evidence->waiver = waivers[i].name;
        evidence->doubt = waivers[i].reason;
    }
}

void doubt_if_fixed(Arena *arena, Evidence *evidence) {
    const VersionResult *newest = NULL;
    for (size_t i = 0; i < evidence->versions.count; i++) {
        const VersionResult *result = &evidence->versions.at[i];
        int order = newest ? strverscmp(result->version, newest->version) : 1;
        if (result->newer && (order > 0 || (order == 0 && result->fails))) newest = result;
    }
    if (newest && !newest->fails && !evidence->doubt)
        evidence->doubt = string_format(arena, "A newer version passes: %s (%s).", newest->version, newest->target);
}
