/* Expressions, other than lvalues, assignments and calls. */
#include "core/check/lower/lower.h"

#include <math.h>

static bool is_logical(const Node *node) {
    return node->kind == NODE_BINARY && (node->op == OP_LOGICAL_AND || node->op == OP_LOGICAL_OR);
}

Register lower_as(Lowering *l, const Node *node, const Type *type) {
    if (node->kind == NODE_LITERAL && type_is_scalar_integer(node->type) && type_is_scalar_integer(type) &&
        type->scalar != SCALAR_BOOL && node->bits <= INT8_MAX)
        return lower_value(l, node); /* the same in every type */
    return emit_conversion(l, node, lower_operand(l, node), node->used_as, type);
}

Register lower_operand(Lowering *l, const Node *node) {
    return emit_conversion(l, node, lower_value(l, node), node->type, node->used_as);
}

void lower_branch(Lowering *l, const Node *condition, bool when, Label label) {
    Register value = lower_operand(l, condition);
    if (!type_is_scalar_integer(condition->used_as)) value = emit_truth(l, condition, value, condition->used_as);
    emit_jump(l, when ? I_JUMP_IF : I_JUMP_UNLESS, condition, value, label);
}

static Register zero_of(Lowering *l, const Type *type) {
    return type_is_scalar_integer(type) ? register_integer(l, 0) : register_permanent(l, register_size(type));
}

static Register lower_literal(Lowering *l, const Node *node) {
    if (node->type->kind == TYPE_POINTER) return zero_of(l, node->type);
    if (!type_is_floating(node->type)) return register_integer(l, node->bits);
    if (!isnan(scalar_to_real(node->type->scalar, node->bits))) return register_real(l, node->bits);
    /* 6.12.2: NAN is some quiet NaN, and its bits differ from driver to driver as those of 0 / 0 do. */
    return emit_arithmetic(l, node, OP_DIV, node->type, register_real(l, 0), register_real(l, 0));
}

static Register lower_unary(Lowering *l, const Node *node) {
    const Type *type = node->operand->used_as;
    Register a = lower_operand(l, node->operand);
    if (node->op == OP_NOT) return emit_comparison(l, node, OP_EQ, type, a, zero_of(l, type));
    Instruction in = {.op = (uint8_t)node->op, .scalar = (uint8_t)type->scalar, .lanes = (uint8_t)type->lanes, .a = a};
    Register result = emit_value(l, I_UNARY, node, type, in);
    emit_note_wide(l, node, type, result);
    return result;
}

static Register lower_short_circuit(Lowering *l, const Node *node) {
    bool decided_by = node->op == OP_LOGICAL_OR;
    Register result = register_temporary(l, type_int);
    Label end = label_new(l);
    emit_move(l, type_int, result, register_integer(l, decided_by));
    lower_branch(l, node->left, decided_by, end);
    emit_move(l, type_int, result, emit_truth(l, node->right, lower_operand(l, node->right), node->right->used_as));
    label_place(l, end);
    return result;
}

static Register combine(Lowering *l, const Node *node, Register a, Register b) {
    const Type *left = node->left->used_as, *right = node->right->used_as;
    if (is_logical(node)) { /* 6.3 g: on vectors both sides are evaluated */
        a = emit_comparison(l, node, OP_NE, left, a, zero_of(l, left));
        b = emit_comparison(l, node, OP_NE, right, b, zero_of(l, right));
        return emit_arithmetic(l, node, node->op == OP_LOGICAL_AND ? OP_AND : OP_OR, node->type, a, b);
    }
    if (op_is_comparison(node->op)) return emit_comparison(l, node, node->op, left, a, b);
    if (left->kind == TYPE_POINTER && right->kind == TYPE_POINTER)
        return emit_value(l, I_DISTANCE, node, node->type,
                          (Instruction){.a = a, .b = b, .number = type_size(left->target)});
    if (left->kind == TYPE_POINTER) return emit_offset(l, node, node->op, left->target, a, b, right);
    if (right->kind == TYPE_POINTER) return emit_offset(l, node, node->op, right->target, b, a, left);
    return emit_arithmetic(l, node, node->op, node->type, a, b);
}

static Register lower_binary(Lowering *l, const Node *node) {
    if (node->op == OP_COMMA) {
        lower_discarded(l, node->left);
        return lower_as(l, node->right, node->type);
    }
    if (is_logical(node) && node->type->kind != TYPE_VECTOR) return lower_short_circuit(l, node);
    Register result = lower_address_arithmetic(l, node);
    if (result) return result;
    Sequence sequence = sequence_begin(l, node);
    Register a = lower_operand(l, node->left);
    sequence_next(l, sequence);
    Register b = lower_operand(l, node->right);
    sequence_next(l, sequence);
    sequence_end(l, sequence);
    use_atomic_factor(l, node->left, b);
    use_atomic_factor(l, node->right, a);
    return combine(l, node, a, b);
}

/* 6.3 i: with a vector for its condition, ?: is select(), and all three operands are evaluated. */
static Register lower_vector_choice(Lowering *l, const Node *node) {
    Sequence sequence = sequence_begin(l, node);
    Instruction in = {.scalar = (uint8_t)node->cond->used_as->scalar, .lanes = (uint8_t)node->type->lanes};
    in.c = lower_operand(l, node->cond);
    sequence_next(l, sequence);
    in.a = lower_as(l, node->then, node->type);
    sequence_next(l, sequence);
    in.b = lower_as(l, node->otherwise, node->type);
    sequence_next(l, sequence);
    sequence_end(l, sequence);
    return emit_value(l, I_CHOOSE, node, node->type, in);
}

static void lower_arm(Lowering *l, const Node *arm, const Type *type, Register result) {
    if (result)
        emit_move(l, type, result, lower_as(l, arm, type));
    else
        lower_discarded(l, arm);
}

static Register lower_conditional(Lowering *l, const Node *node, bool wanted) {
    if (node->cond->used_as->kind == TYPE_VECTOR) return lower_vector_choice(l, node);
    Register result = wanted && node->type->kind != TYPE_VOID ? register_temporary(l, node->type) : 0;
    Label otherwise = label_new(l), end = label_new(l);
    lower_branch(l, node->cond, false, otherwise);
    lower_arm(l, node->then, node->type, result);
    emit_jump(l, I_JUMP, node, 0, end);
    label_place(l, otherwise);
    lower_arm(l, node->otherwise, node->type, result);
    label_place(l, end);
    return result;
}

static Register lower_vector(Lowering *l, const Node *node) {
    const Type *type = node->type, *element = type_scalar(type->scalar);
    const Node *first = node->items.at[0];
    if (node->items.count == 1) return emit_conversion(l, first, lower_value(l, first), first->type, type);

    Register result = register_temporary(l, type);
    Sequence sequence = sequence_begin(l, node);
    uint8_t filled = 0;
    for (size_t i = 0; i < node->items.count; i++) {
        const Node *item = node->items.at[i];
        const Type *part = item->type->kind == TYPE_VECTOR ? item->type : element;
        LaneMove *move = NEW(l->arena, LaneMove);
        move->count = move->from_lanes = (uint8_t)part->lanes;
        move->to_lanes = (uint8_t)type->lanes;
        for (uint8_t k = 0; k < move->count; k++) {
            move->from[k] = k;
            move->to[k] = filled++;
        }
        Instruction in = {.scalar = (uint8_t)type->scalar, .to = result, .lane_move = move};
        in.a = lower_as(l, item, part);
        emit(l, I_MOVE_LANES, item, in);
        sequence_next(l, sequence);
    }
    sequence_end(l, sequence);
    return result;
}

static Register lower_conversion(Lowering *l, const Node *node, Opcode opcode) {
    const Type *from = node->operand->used_as;
    Instruction in = {.scalar = (uint8_t)from->scalar, .lanes = (uint8_t)from->lanes, .number = node->type->scalar};
    in.a = lower_operand(l, node->operand);
    return emit_value(l, opcode, node, node->type, in);
}

static Register lower_variable(Lowering *l, const Node *node) {
    const Node *declaration = node->var->declaration;
    /* A sampler never changes, so it needs no storage. */
    if (node->type->kind == TYPE_SAMPLER && declaration && declaration->init && !node->var->function)
        return lower_value(l, declaration->init);
    if (storage_of(l, node->var)->holds_address) return lower_kept_address(l, node);
    use_atomic_variable(l, node);
    Register has_value = storage_of(l, node->var)->has_value;
    if (has_value) emit(l, I_REQUIRE_VALUE, node, (Instruction){.a = has_value});
    return place_read(l, lower_place(l, node));
}

static Register lower_expression(Lowering *l, const Node *node, bool wanted) {
    trace_reached(l, node);
    switch (node->kind) {
    case NODE_LITERAL: return lower_literal(l, node);
    case NODE_VAR: return lower_variable(l, node);
    case NODE_UNARY: return lower_unary(l, node);
    case NODE_INCREMENT: return lower_increment(l, node, wanted);
    case NODE_BINARY: return lower_binary(l, node);
    case NODE_ASSIGN: return lower_assignment(l, node, wanted);
    case NODE_CONDITIONAL: return lower_conditional(l, node, wanted);
    case NODE_ADDRESS: return lower_place(l, node->operand)->where;
    case NODE_CONVERT: return lower_conversion(l, node, I_CONVERT_AS);
    case NODE_REINTERPRET: return lower_conversion(l, node, I_REINTERPRET);
    case NODE_VECTOR: return lower_vector(l, node);
    case NODE_CALL: return lower_call(l, node, wanted);
    case NODE_BUILTIN: return lower_builtin(l, node, wanted);
    case NODE_STATEMENT_VALUE: return lower_statement_value(l, node, wanted);
    case NODE_CAST:
        if (node->type->kind != TYPE_VOID) return lower_as(l, node->operand, node->type);
        lower_discarded(l, node->operand);
        return 0;
    default: return place_read(l, lower_place(l, node));
    }
}

void emit_enum_limits(Lowering *l, const Node *node, Register value) {
    if (node->enum_high && value && type_is_scalar_integer(node->type))
        emit(l, I_REQUIRE_ENUM, node, (Instruction){.a = value});
}

Register lower_value(Lowering *l, const Node *node) {
    Register value = lower_expression(l, node, true);
    emit_enum_limits(l, node, value);
    trace_value(l, node, value);
    return value;
}

void lower_discarded(Lowering *l, const Node *node) {
    trace_reached(l, node);
    if (node->kind == NODE_VAR) return; /* (void)x silences a warning, and reads nothing */
    if (node->kind == NODE_BINARY && node->op == OP_COMMA) {
        lower_discarded(l, node->left);
        lower_discarded(l, node->right);
        return;
    }
    Register value = lower_expression(l, node, false);
    if (node->kind == NODE_ASSIGN || node->kind == NODE_INCREMENT) emit_enum_limits(l, node, value);
}
