/* Two kinds of integer differ from run to run: addresses, and what concurrent atomics return. This finds the uses
 * of them whose result is the same all the same. */
#include "core/check/lower/lower.h"

/* The pointer whose address the integer is, or NULL. */
static const Node *addressed_by(Lowering *l, const Node *node) {
    bool is_kept = node->kind == NODE_VAR && storage_of(l, node->var)->holds_address;
    return pointer_cast_by(is_kept ? node->var->declaration->init : node);
}

static Register lower_pointer_of(Lowering *l, const Node *address) {
    trace_reached(l, address);
    return address->kind == NODE_VAR ? storage_of(l, address->var)->where : lower_operand(l, address->operand);
}

static Register lower_address_bits(Lowering *l, const Node *node, const Node *address, uint64_t mask) {
    return emit_address_bits(l, node, lower_pointer_of(l, address), addressed_by(l, address)->used_as->space, mask);
}

Register lower_kept_address(Lowering *l, const Node *variable) {
    return lower_address_bits(l, variable, variable, UINT64_MAX);
}

/* address & 15, or address % 16 */
static bool tests_alignment(const Node *node, uint64_t *mask) {
    if (!node_constant(node->right, mask)) return false;
    if (node->op == OP_AND) return true;
    bool is_power_of_two = *mask && !(*mask & (*mask - 1));
    --*mask;
    return node->op == OP_REM && !scalar_is_signed(node->type->scalar) && is_power_of_two;
}

Register lower_address_arithmetic(Lowering *l, const Node *node) {
    uint64_t mask = 0;
    if (!type_is_scalar_integer(node->type) || !addressed_by(l, node->left)) return 0;
    if (tests_alignment(node, &mask)) {
        lower_discarded(l, node->right);
        return lower_address_bits(l, node, node->left, mask);
    }
    if (node->op != OP_SUB || !addressed_by(l, node->right)) return 0;
    Sequence sequence = sequence_begin(l, node);
    Register a = lower_pointer_of(l, node->left);
    sequence_next(l, sequence);
    Register b = lower_pointer_of(l, node->right);
    sequence_next(l, sequence);
    sequence_end(l, sequence);
    return emit_value(l, I_DISTANCE, node, node->type, (Instruction){.op = true, .a = a, .b = b, .number = 1});
}

static bool is_ever_read(const Lowering *l, const Var *var) {
    return var->space != SPACE_PRIVATE || var->address_taken || l->is_read[var->id];
}

static bool is_result_used(const Lowering *l, const Function *function) {
    for (size_t id = 1; id < l->program->nodes.count; id++) {
        const Node *call = l->program->nodes.at[id];
        if (call->kind == NODE_CALL && call->callee == function && value_is_used(l, call)) return true;
    }
    return false;
}

bool value_is_used(const Lowering *l, const Node *expression) {
    const Node *parent = expression->parent;
    if (!type_is_scalar_integer(expression->used_as) && expression->used_as != expression->type) return true;
    switch (parent->kind) {
    case NODE_BLOCK: return parent->parent && parent->parent->kind == NODE_STATEMENT_VALUE;
    case NODE_FOR: return parent->cond == expression;
    case NODE_CAST:
        return parent->type->kind != TYPE_VOID && (type_is_floating(expression->type) || value_is_used(l, parent));
    case NODE_DECLARE: return is_ever_read(l, parent->var);
    case NODE_RETURN: return is_result_used(l, parent->function);
    case NODE_ASSIGN:
        return parent->op != OP_NONE || parent->left->kind != NODE_VAR || is_ever_read(l, parent->left->var) ||
               value_is_used(l, parent);
    default: return true;
    }
}

static Register atomic_effect_of(Lowering *l, const Node *node) {
    return node->kind == NODE_VAR ? storage_of(l, node->var)->atomic_effect : 0;
}

/* Of integers that are multiplied or masked, one does not matter where the other is 0. */
static bool is_factor(Lowering *l, const Node *node) {
    const Node *product = node->parent;
    if (product->kind != NODE_BINARY || (product->op != OP_MUL && product->op != OP_AND)) return false;
    return type_is_scalar_integer(product->type) &&
           !atomic_effect_of(l, node == product->left ? product->right : product->left);
}

void use_atomic_variable(Lowering *l, const Node *node) {
    if (!atomic_effect_of(l, node) || is_factor(l, node)) return;
    emit(l, I_USE_ATOMIC, node, (Instruction){.a = atomic_effect_of(l, node), .b = register_integer(l, 1)});
}

void use_atomic_factor(Lowering *l, const Node *node, Register other_factor) {
    if (!atomic_effect_of(l, node) || !is_factor(l, node)) return;
    emit(l, I_USE_ATOMIC, node, (Instruction){.a = atomic_effect_of(l, node), .b = other_factor});
}
