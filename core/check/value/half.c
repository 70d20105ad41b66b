/* "Relative Error as ULPs" lets a device compute halves as floats, and use half only to store them. So a function may
 * get its arguments unrounded, and hand its own result on in the same way. */
#include "core/check/value/evaluate.h"

static bool allow_real(FloatMode mode, bool arguments_exact, const Lane *as_float, Lane *out, ValueError *error) {
    Range wide = range_addend(mode, SCALAR_FLOAT, as_float);
    Range both = range_join(range_stored(SCALAR_HALF, out), range_round(SCALAR_HALF, ROUND_NEAREST_EVEN, wide));
    /* Of exact arguments, the function of halves has said all that may be stored. */
    if (!arguments_exact && !lane_settle(mode, SCALAR_HALF, both, real_from_bits(SCALAR_HALF, out->bits), out, error))
        return false;
    lane_add_unrounded(mode, SCALAR_HALF, out, wide);
    return true;
}

static bool require_same_integer(const LaneCall *call, const Lane *as_float, const Lane *out, ValueError *error) {
    return as_float->bits == out->bits ||
           value_not_comparable(error, "float-result", "the int that %s gives is up to the device",
                                call_text(call).text);
}

bool half_allow_as_floats(const LaneCall *call, EvaluateLane *evaluate, ValueError *error) {
    Lane arguments[MAX_LANE_ARGUMENTS], result = {0}, stored = {0};
    LaneCall wide = *call;
    wide.result = &result;
    wide.stored = &stored;
    bool exact = true;
    for (size_t i = 0; i < call->count; i++) {
        if (call->scalar[i] != SCALAR_HALF) continue;
        exact &= !call->argument[i]->tracked;
        if (!lane_convert(call->mode, SCALAR_HALF, SCALAR_FLOAT, false, ROUND_DEFAULT, call->argument[i], &arguments[i],
                          error))
            return false;
        wide.scalar[i] = SCALAR_FLOAT;
        wide.argument[i] = &arguments[i];
    }
    if (!evaluate(&wide, error)) return false;
    const char *signature = builtin_info(call->builtin)->signature;
    if (signature[0] == 'i') return require_same_integer(call, &result, call->result, error);
    if (strchr(signature, 'I') && !require_same_integer(call, &stored, call->stored, error)) return false;
    if (strchr(signature, 'G') && !allow_real(call->mode, exact, &stored, call->stored, error)) return false;
    return allow_real(call->mode, exact, &result, call->result, error);
}
