/* Calls to the pure built-ins: the one loop over lanes, and the few functions that look across lanes. */
#include "core/check/value/evaluate.h"

#include <stdio.h>

CallText call_text(const LaneCall *call) {
    CallText out;
    int size = snprintf(out.text, sizeof out.text, "%s(", builtin_info(call->builtin)->name);
    for (size_t i = 0; i < call->count; i++)
        size += snprintf(out.text + size, sizeof out.text - (size_t)size, "%s%s",
                         lane_text(call->scalar[i], call->argument[i]).text, i + 1 < call->count ? ", " : ")");
    return out;
}

static const Type *argument_type(const PureCall *call, size_t index) {
    return call->call->items.at[index]->used_as;
}

static inline bool some_lanes(PureCall *call, unsigned first, unsigned end, EvaluateLane *evaluate, ValueError *error) {
    LaneCall lane = {.mode = call->mode, .builtin = call->call->builtin, .vector = call->call->type->lanes > 1};
    while (lane.count < call->call->items.count && lane.count < MAX_LANE_ARGUMENTS && call->arguments[lane.count])
        lane.count++;
    for (unsigned i = first; i < end; i++) {
        for (size_t k = 0; k < lane.count; k++) {
            const Type *type = argument_type(call, k);
            lane.scalar[k] = type->scalar;
            lane.argument[k] = &call->arguments[k][type->lanes > 1 ? i : 0];
        }
        lane.result = &call->result[i];
        lane.stored = &call->stored[i];
        if (!evaluate(&lane, error)) return false;
    }
    return true;
}

static bool each_lane(PureCall *call, EvaluateLane *evaluate, ValueError *error) {
    return some_lanes(call, 0, call->call->type->lanes, evaluate, error);
}

bool builtin_relate_lane(PureCall *call, unsigned lane, ValueError *error) {
    return some_lanes(call, lane, lane + 1, relational_lane, error);
}

/* 6.12.6: any and all look at the sign bits. */
static void reduce_signs(PureCall *call) {
    unsigned lanes = argument_type(call, 0)->lanes, negative = 0;
    for (unsigned i = 0; i < lanes; i++) negative += (int64_t)call->arguments[0][i].bits < 0;
    call->result[0] = (Lane){.bits = call->call->builtin == BUILTIN_any ? negative > 0 : negative == lanes};
}

/* 6.12.12: the bits of the mask beyond those that can name a lane are ignored. */
static void shuffle(PureCall *call) {
    size_t sources = call->call->items.count - 1;
    unsigned lanes = argument_type(call, 0)->lanes;
    for (unsigned i = 0; i < call->call->type->lanes; i++) {
        uint64_t choice = call->arguments[sources][i].bits % (lanes * sources);
        call->result[i] = call->arguments[choice / lanes][choice % lanes];
    }
}

bool builtin_evaluate(PureCall *call, ValueError *error) {
    Builtin builtin = call->call->builtin;
    switch (builtin_info(builtin)->group) {
    case GROUP_MATH:
    case GROUP_NATIVE: return each_lane(call, math_lane, error);
    case GROUP_INTEGER: return each_lane(call, integer_lane, error);
    case GROUP_COMMON: return each_lane(call, type_is_floating(call->call->type) ? math_lane : integer_lane, error);
    case GROUP_GEOMETRIC: return geometric_call(call, error);
    case GROUP_RELATIONAL:
        if (builtin != BUILTIN_any && builtin != BUILTIN_all) return each_lane(call, relational_lane, error);
        reduce_signs(call);
        return true;
    case GROUP_SHUFFLE: shuffle(call); return true;
    default: return value_unsupported(error, builtin);
    }
}
