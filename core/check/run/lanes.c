/* Operations on registers, lane by lane. What each lane computes is in value/. */
#include "core/check/run/machine.h"

static unsigned all_of(unsigned lanes) {
    return (1U << lanes) - 1;
}

void require_lanes(Machine *m, Gaps gaps, unsigned mask) {
    if (gaps.unset & mask) report_unset_lane(m, gaps, (unsigned)__builtin_ctz(gaps.unset & mask));
}

static void settle(Machine *m, Register where, unsigned count, unsigned mask) {
    if (m->paths.forked && count > 1)
        paths_settle_lanes(m, vector_at(m->item->frame, where)->lane, mask & all_of(count));
}

void require_operand_lanes(Machine *m, Register where, unsigned count) {
    require_lanes(m, vector_at(m->item->frame, where)->gaps, all_of(count));
    settle(m, where, count, UINT16_MAX);
}

const Lane *lanes_get_to_store(Machine *m, Register where, Scalar scalar, unsigned count, Lane *spare) {
    if (count > 1) require_lanes(m, vector_at(m->item->frame, where)->gaps, all_of(count));
    return lanes_in(m->item->frame, where, scalar, count, spare);
}

static void identify(Machine *m, Lane *lane) {
    if (lane->open && !lane->identity && m->identities < UINT32_MAX) lane->identity = ++m->identities;
}

void lanes_put(Machine *m, Register where, Scalar scalar, unsigned count, const Lane *lanes) {
    uint8_t *frame = m->item->frame;
    if (count > 1) {
        vector_at(frame, where)->gaps = (Gaps){0};
        memcpy(vector_at(frame, where)->lane, lanes, count * sizeof(Lane));
        for (unsigned i = 0; scalar >= SCALAR_HALF && i < count; i++) identify(m, &vector_at(frame, where)->lane[i]);
        m->steps += count - 1;
    } else if (scalar >= SCALAR_HALF) {
        memcpy(frame + where, lanes, sizeof(Lane));
        identify(m, (Lane *)(void *)(frame + where));
    } else {
        *word_at(frame, where) = lanes->bits;
    }
}

void run_arithmetic(Machine *m, const Instruction *in) {
    Lane spare[2], result[MAX_LANES];
    ValueError error;
    const Lane *a = lanes_get(m, in->a, in->scalar, in->lanes, &spare[0]);
    const Lane *b = lanes_get(m, in->b, in->scalar, in->lanes, &spare[1]);
    for (unsigned i = 0; i < in->lanes; i++)
        if (!lane_arithmetic(m->mode, in->op, in->scalar, &a[i], &b[i], &result[i], &error))
            stop_for_value_error(m, &error);
    lanes_put(m, in->to, in->scalar, in->lanes, result);
}

static Lane compute_lane(Machine *m, const Instruction *in, const Lane *a, const Lane *b) {
    Lane out;
    ValueError error;
    bool truth = false, known = false;
    switch (in->opcode) {
    case I_UNARY:
        if (!lane_unary(m->mode, in->op, in->scalar, a, &out, &error)) stop_for_value_error(m, &error);
        return out;
    case I_CONVERT:
    case I_CONVERT_AS: {
        bool as_written = in->opcode == I_CONVERT_AS;
        known = lane_convert(m->mode, in->scalar, (Scalar)in->number, as_written && in->node->saturate,
                             as_written ? in->node->rounding : ROUND_DEFAULT, a, &out, &error);
        if (known) return out;
        return in->lanes > 1 ? paths_defer(m, (Scalar)in->number, &error) : (Lane){.bits = paths_choose(m, &error)};
    }
    case I_TRUTH: known = lane_truth(m->mode, in->scalar, a, &truth, &error); break;
    default: known = lane_compare(m->mode, in->op, in->scalar, a, b, &truth, &error); break;
    }
    if (!known) truth = paths_choose(m, &error);
    /* 6.3 d: true is -1 in a vector. */
    return (Lane){.bits = truth && in->lanes > 1 ? UINT64_MAX : truth};
}

static void compute(Machine *m, const Instruction *in, Scalar result_scalar) {
    Lane spare[2], result[MAX_LANES];
    const Lane *a = lanes_get(m, in->a, in->scalar, in->lanes, &spare[0]);
    const Lane *b = in->b ? lanes_get(m, in->b, in->scalar, in->lanes, &spare[1]) : a;
    for (unsigned i = 0; i < in->lanes; i++) result[i] = compute_lane(m, in, &a[i], &b[i]);
    lanes_put(m, in->to, result_scalar, in->lanes, result);
}

static void choose(Machine *m, const Instruction *in) {
    Lane result[MAX_LANES];
    const Lane *a = lanes_get(m, in->a, in->scalar, in->lanes, NULL),
               *b = lanes_get(m, in->b, in->scalar, in->lanes, NULL);
    const Lane *condition = lanes_get(m, in->c, in->scalar, in->lanes, NULL);
    for (unsigned i = 0; i < in->lanes; i++)
        result[i] = condition[i].bits >> (scalar_bits(in->scalar) - 1) & 1 ? a[i] : b[i];
    lanes_put(m, in->to, in->scalar, in->lanes, result);
}

static Gaps gaps_of(uint8_t *frame, Register where, unsigned lanes) {
    Gaps gaps = lanes > 1 ? vector_at(frame, where)->gaps : (Gaps){0};
    gaps.unset &= (uint16_t)all_of(lanes);
    gaps.padding &= gaps.unset;
    if (lanes == 3) { /* 6.1.7: the fourth lane can be named, but has no value */
        gaps.unset |= 1U << 3;
        gaps.padding |= 1U << 3;
    }
    return gaps;
}

static uint16_t with_bit(uint16_t bits, unsigned index, bool set) {
    return (uint16_t)((bits & ~(1U << index)) | (unsigned)set << index);
}

static void move_lanes(Machine *m, const Instruction *in, const LaneMove *move) {
    uint8_t *frame = m->item->frame;
    Lane spare, moved[MAX_LANES];
    if (move->to_lanes == 1) settle(m, in->a, move->from_lanes, 1U << move->from[0]);
    const Lane *from = lanes_in(frame, in->a, in->scalar, move->from_lanes, &spare);
    Gaps gaps = gaps_of(frame, in->a, move->from_lanes);
    unsigned wanted = 0;
    for (unsigned i = 0; i < move->count; i++) {
        wanted |= 1U << move->from[i];
        moved[i] = gaps.unset >> move->from[i] & 1 ? (Lane){0} : from[move->from[i]];
    }
    if (!move->lenient && (gaps.unset & wanted) == wanted) require_lanes(m, gaps, wanted);
    if (move->to_lanes == 1) {
        lanes_put(m, in->to, in->scalar, 1, moved);
        return;
    }
    Vector *to = vector_at(frame, in->to);
    if (gaps.unset & wanted) to->gaps.space = gaps.space;
    for (unsigned i = 0; i < move->count; i++) {
        if (move->to[i] >= move->to_lanes) continue;
        to->lane[move->to[i]] = moved[i];
        to->gaps.unset = with_bit(to->gaps.unset, move->to[i], gaps.unset >> move->from[i] & 1);
        to->gaps.padding = with_bit(to->gaps.padding, move->to[i], gaps.padding >> move->from[i] & 1);
    }
}

static void subscript(Machine *m, const Instruction *in) {
    uint64_t index = *word_at(m->item->frame, in->b);
    if (index >= in->lanes)
        stop(m, CHECK_UNDEFINED, "out-of-bounds-vector", "%s is lane %lld of %u", quoted(m, m->node), (long long)index,
             in->lanes);
    LaneMove get = {.count = 1, .from_lanes = in->lanes, .to_lanes = 1, .from = {(uint8_t)index}};
    LaneMove set = {.count = 1, .from_lanes = 1, .to_lanes = in->lanes, .to = {(uint8_t)index}};
    move_lanes(m, in, in->opcode == I_GET_LANE ? &get : &set);
}

/* 6.2.4.2. Between different lane counts the result is the device's choice; every little-endian one keeps the bytes. */
static void reinterpret(Machine *m, const Instruction *in) {
    const Type *to = in->node->type;
    size_t from_size = scalar_size(in->scalar), to_size = scalar_size(to->scalar);
    Lane spare, result[MAX_LANES];
    settle(m, in->a, in->lanes, UINT16_MAX);
    const Lane *from = lanes_in(m->item->frame, in->a, in->scalar, in->lanes, &spare);
    Gaps source = gaps_of(m->item->frame, in->a, in->lanes), gaps = {.space = source.space};
    uint8_t bytes[MAX_LANES * sizeof(uint64_t)] = {0};
    for (unsigned i = 0; i < in->lanes; i++) word_put(bytes + i * from_size, from_size, from[i].bits);

    for (unsigned i = 0; i < to->lanes; i++) {
        size_t first = i * to_size / from_size, last = ((i + 1) * to_size - 1) / from_size;
        unsigned used = all_of((unsigned)last + 1) & ~all_of((unsigned)first);
        gaps.unset = with_bit(gaps.unset, i, source.unset & used);
        gaps.padding = with_bit(gaps.padding, i, source.padding & used);
        result[i] = lane_from_bits(m, to->scalar, scalar_load(to->scalar, bytes + i * to_size));
        for (size_t k = first; k <= last && !(source.unset & used); k++) {
            if (to->scalar == in->scalar)
                result[i] = from[k];
            else if (lane_is_open(m, in->scalar, &from[k]))
                stop(m, CHECK_NOT_COMPARABLE, "float-bits",
                     "%s takes the bits of a float that may have more than one value", quoted(m, m->node));
            else
                lane_note_bits_taken(m, in->scalar, &from[k]);
        }
    }
    if (gaps.unset == all_of(to->lanes)) require_lanes(m, gaps, gaps.unset);
    lanes_put(m, in->to, to->scalar, to->lanes, result);
    if (to->lanes > 1) vector_at(m->item->frame, in->to)->gaps = gaps;
}

void run_lane_operation(Machine *m, const Instruction *in) {
    switch (in->opcode) {
    case I_UNARY: compute(m, in, in->scalar); break;
    case I_COMPARE:
    case I_TRUTH: compute(m, in, SCALAR_INT); break;
    case I_CONVERT:
    case I_CONVERT_AS: compute(m, in, (Scalar)in->number); break;
    case I_REINTERPRET: reinterpret(m, in); break;
    case I_CHOOSE: choose(m, in); break;
    case I_MOVE_LANES: move_lanes(m, in, in->lane_move); break;
    case I_GET_LANE:
    case I_SET_LANE: subscript(m, in); break;
    default: { /* I_REQUIRE_LANE */
        Gaps gaps = vector_at(m->item->frame, in->a)->gaps;
        unsigned all = all_of(in->lanes);
        if (in->op || (gaps.unset & all) == all) require_lanes(m, gaps, all);
        break;
    }
    }
}
