/* A walk over the tree. Every value is an array of lanes, and every conversion is that from `type` to `used_as`. */
#include "generators/dense/evaluate.h"

#include <math.h>
#include <string.h>

/* The boundaries are 2^n - 1 and 2^n for these n, and their complements. */
#define BOUNDARY_POWERS (1ULL | 1ULL << 7 | 1ULL << 8 | 1ULL << 15 | 1ULL << 16 | 1ULL << 31 | 1ULL << 32 | 1ULL << 63)

enum { MOST_TRIPS = 40 };

uint64_t boundary_value(uint64_t choice) {
    uint64_t powers = BOUNDARY_POWERS;
    for (uint64_t skipped = choice >> 2 & 7; skipped > 0; skipped--) powers &= powers - 1;
    uint64_t value = (powers & -powers) - (choice & 1);
    return choice & 2 ? ~value : value;
}

/* The bit for the choice that gives this value, or 0 if it is no boundary. */
static uint64_t boundary_bit(uint64_t value) {
    bool negative = value >> 63;
    if (negative) value = ~value;
    bool below = (value & (value + 1)) == 0;
    uint64_t power = value + below;
    if ((power & (power - 1)) || !(power & BOUNDARY_POWERS)) return 0;
    return 1ULL << (4 * __builtin_popcountll(BOUNDARY_POWERS & (power - 1)) + 2 * negative + below);
}

static void observe(Evaluation *evaluation, const Node *node, uint64_t value) {
    if (!evaluation->probes) return;
    Probe *probe = &evaluation->probes[node->id];
    uint64_t bit = boundary_bit(value);
    evaluation->found_boundary |= (bit & ~probe->boundaries) != 0;
    probe->boundaries |= bit;
    probe->last = value;
}

/* In place. A scalar that becomes a vector fills every lane. */
static bool convert(FloatMode mode, const Type *from, const Type *to, bool saturate, Lane *lanes) {
    ValueError error;
    for (unsigned i = 0; i < from->lanes; i++) {
        /* The conformance suite lets a saturated NaN be anything, so no maintainer would mend it. */
        if (saturate && type_is_floating(from) && isnan(scalar_to_real(from->scalar, lanes[i].bits))) return false;
        if (!lane_convert(mode, from->scalar, to->scalar, saturate, ROUND_DEFAULT, &lanes[i], &lanes[i], &error))
            return false;
    }
    for (unsigned i = from->lanes; i < to->lanes; i++) lanes[i] = lanes[0];
    return true;
}

static Lane truth_of(const Type *type, bool truth) {
    return (Lane){.bits = !truth ? 0 : type->lanes > 1 ? UINT64_MAX : 1};
}

static bool evaluate_condition(Evaluation *evaluation, const Node *node, bool *truth) {
    Lane value[MAX_LANES];
    ValueError error;
    return evaluate_expression(evaluation, node, value) &&
           lane_truth(evaluation->mode, node->used_as->scalar, value, truth, &error);
}

static bool evaluate_unary(Evaluation *evaluation, const Node *node, Lane *out) {
    if (!evaluate_expression(evaluation, node->operand, out)) return false;
    ValueError error;
    for (unsigned i = 0; i < node->type->lanes; i++) {
        if (node->op == OP_NOT)
            out[i] = truth_of(node->type, out[i].bits == 0);
        else if (!lane_unary(evaluation->mode, node->op, node->type->scalar, &out[i], &out[i], &error))
            return false;
    }
    return true;
}

static bool evaluate_binary(Evaluation *evaluation, const Node *node, Lane *out) {
    Lane right[MAX_LANES];
    if (!evaluate_expression(evaluation, node->left, out) || !evaluate_expression(evaluation, node->right, right))
        return false;
    Scalar scalar = node->left->used_as->scalar;
    ValueError error;
    for (unsigned i = 0; i < node->type->lanes; i++) {
        const Lane *a = &out[i], *b = &right[node->right->used_as->lanes > 1 ? i : 0];
        bool truth = node->op == OP_LOGICAL_AND ? a->bits && b->bits : a->bits || b->bits;
        if (node->op < OP_EQ) {
            if (!lane_arithmetic(evaluation->mode, node->op, scalar, a, b, &out[i], &error)) return false;
            continue;
        }
        if (node->op < OP_LOGICAL_AND) {
            observe(evaluation, node, scalar_wrap(scalar_integer(scalar_size(scalar), true), a->bits - b->bits));
            if (!lane_compare(evaluation->mode, node->op, scalar, a, b, &truth, &error)) return false;
        }
        out[i] = truth_of(node->type, truth);
    }
    return true;
}

static bool evaluate_conditional(Evaluation *evaluation, const Node *node, Lane *out) {
    if (node->cond->type->lanes == 1) {
        bool truth;
        return evaluate_condition(evaluation, node->cond, &truth) &&
               evaluate_expression(evaluation, truth ? node->then : node->otherwise, out);
    }
    Lane mask[MAX_LANES], then[MAX_LANES];
    if (!evaluate_expression(evaluation, node->cond, mask) || !evaluate_expression(evaluation, node->then, then) ||
        !evaluate_expression(evaluation, node->otherwise, out))
        return false;
    for (unsigned i = 0; i < node->type->lanes; i++)
        if (mask[i].bits >> (scalar_bits(node->cond->type->scalar) - 1) & 1) out[i] = then[i];
    return true;
}

static bool evaluate_builtin(Evaluation *evaluation, const Node *node, Lane *out) {
    Lane arguments[MAX_BUILTIN_ARGUMENTS][MAX_LANES];
    PureCall call; /* large, so its results are not cleared */
    call.mode = evaluation->mode;
    call.call = node;
    for (size_t i = 0; i < MAX_BUILTIN_ARGUMENTS; i++) {
        call.arguments[i] = i < node->items.count ? arguments[i] : NULL;
        if (call.arguments[i] && !evaluate_expression(evaluation, node->items.at[i], arguments[i])) return false;
    }
    ValueError error;
    if (!builtin_evaluate(&call, &error)) return false;
    memcpy(out, call.result, node->type->lanes * sizeof *out);
    return true;
}

static bool evaluate_lanes(Evaluation *evaluation, const Node *node, Lane *out) {
    Lane part[MAX_LANES];
    if (node->kind == NODE_SWIZZLE) {
        if (!evaluate_expression(evaluation, node->operand, part)) return false;
        for (unsigned i = 0; i < node->lanes; i++) out[i] = part[node->lane[i]];
        return true;
    }
    unsigned filled = 0;
    for (size_t i = 0; i < node->items.count; filled += node->items.at[i++]->used_as->lanes)
        if (!evaluate_expression(evaluation, node->items.at[i], out + filled)) return false;
    while (filled < node->type->lanes) out[filled++] = out[0];
    return true;
}

/* Only from floats to integers of the same width. */
static bool evaluate_bits(Evaluation *evaluation, const Node *node, Lane *out) {
    if (!evaluate_expression(evaluation, node->operand, out)) return false;
    for (unsigned i = 0; i < node->type->lanes; i++)
        out[i] = (Lane){.bits = scalar_wrap(node->type->scalar, out[i].bits)};
    return true;
}

static bool evaluate_operation(Evaluation *evaluation, const Node *node, Lane *out) {
    switch (node->kind) {
    case NODE_UNARY: return evaluate_unary(evaluation, node, out);
    case NODE_BINARY: return evaluate_binary(evaluation, node, out);
    case NODE_CONDITIONAL: return evaluate_conditional(evaluation, node, out);
    case NODE_BUILTIN: return evaluate_builtin(evaluation, node, out);
    case NODE_REINTERPRET: return evaluate_bits(evaluation, node, out);
    case NODE_SWIZZLE:
    case NODE_VECTOR: return evaluate_lanes(evaluation, node, out);
    case NODE_CAST:
    case NODE_CONVERT:
        return evaluate_expression(evaluation, node->operand, out) &&
               convert(evaluation->mode, node->operand->used_as, node->type, node->saturate, out);
    default: return false;
    }
}

bool evaluate_expression(Evaluation *evaluation, const Node *node, Lane *out) {
    const Type *type = node->type;
    if (node->kind == NODE_LITERAL) {
        out[0] = (Lane){.bits = node->bits};
    } else if (node->kind == NODE_VAR) {
        for (unsigned i = 0; i < type->lanes; i++) out[i] = evaluation->variables[node->var->id + i];
    } else {
        if (!evaluate_operation(evaluation, node, out)) return false;
        bool is_truth = node->kind == NODE_BINARY && node->op >= OP_EQ;
        for (unsigned i = 0; i < type->lanes && !is_truth; i++) {
            if (out[i].open) return false;
            observe(evaluation, node, out[i].bits);
        }
    }
    return node->used_as == type || convert(evaluation->mode, type, node->used_as, false, out);
}

typedef enum { FLOW_GOES_ON, FLOW_BREAKS, FLOW_CONTINUES, FLOW_UNDEFINED } Flow;

static Flow run_statement(Evaluation *evaluation, const Node *node);

static Flow run_statements(Evaluation *evaluation, NodeList statements, size_t first) {
    Flow flow = FLOW_GOES_ON;
    for (size_t i = first; i < statements.count && flow == FLOW_GOES_ON; i++)
        flow = run_statement(evaluation, statements.at[i]);
    return flow;
}

static Flow run_store(Evaluation *evaluation, const Var *var, const Node *value) {
    Lane lanes[MAX_LANES];
    if (!evaluate_expression(evaluation, value, lanes)) return FLOW_UNDEFINED;
    for (unsigned i = 0; i < var->type->lanes; i++) evaluation->variables[var->id + i] = lanes[i];
    return FLOW_GOES_ON;
}

static Flow run_loop(Evaluation *evaluation, const Node *loop) {
    if (loop->init && run_statement(evaluation, loop->init) == FLOW_UNDEFINED) return FLOW_UNDEFINED;
    for (unsigned trips = 0; trips < MOST_TRIPS; trips++) {
        bool goes_on;
        if (!evaluate_condition(evaluation, loop->cond, &goes_on)) break;
        Flow flow = goes_on ? run_statement(evaluation, loop->body) : FLOW_BREAKS;
        if (flow == FLOW_BREAKS) return FLOW_GOES_ON;
        if (flow == FLOW_UNDEFINED || run_statement(evaluation, loop->step) == FLOW_UNDEFINED) break;
    }
    return FLOW_UNDEFINED;
}

static Flow run_statement(Evaluation *evaluation, const Node *node) {
    bool truth;
    switch (node->kind) {
    case NODE_DECLARE: return run_store(evaluation, node->var, node->init);
    case NODE_ASSIGN: return run_store(evaluation, node->left->var, node->right);
    case NODE_BLOCK: return run_statements(evaluation, node->items, 0);
    case NODE_FOR: return run_loop(evaluation, node);
    case NODE_BREAK: return FLOW_BREAKS;
    case NODE_CONTINUE: return FLOW_CONTINUES;
    case NODE_IF:
        if (!evaluate_condition(evaluation, node->cond, &truth)) return FLOW_UNDEFINED;
        if (!truth && !node->otherwise) return FLOW_GOES_ON;
        return run_statement(evaluation, truth ? node->then : node->otherwise);
    default: return FLOW_UNDEFINED;
    }
}

bool evaluate_statements(Evaluation *evaluation, NodeList statements, size_t first) {
    return run_statements(evaluation, statements, first) != FLOW_UNDEFINED;
}
