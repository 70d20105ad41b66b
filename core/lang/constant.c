/* Constant expressions (C99 6.6). */
#include "core/lang/query.h"

static bool fold_as_used(const Node *node, uint64_t *bits) {
    if (!node_constant(node, bits) || !type_is_scalar_integer(node->used_as)) return false;
    *bits = scalar_wrap(node->used_as->scalar, *bits);
    return true;
}

static bool fold_signed(Op op, Scalar scalar, int64_t a, int64_t b, uint64_t *bits) {
    int64_t exact = 0;
    bool overflows = false;
    if (op == OP_ADD) overflows = __builtin_add_overflow(a, b, &exact);
    if (op == OP_SUB) overflows = __builtin_sub_overflow(a, b, &exact);
    if (op == OP_MUL) overflows = __builtin_mul_overflow(a, b, &exact);
    if (op == OP_DIV || op == OP_REM) {
        if (b == 0 || (b == -1 && (uint64_t)a == scalar_min(scalar))) return false;
        exact = op == OP_DIV ? a / b : a % b;
    }
    *bits = (uint64_t)exact;
    return !overflows && scalar_wrap(scalar, *bits) == *bits;
}

static bool fold_binary(Op op, Scalar scalar, uint64_t a, uint64_t b, uint64_t *bits) {
    bool is_signed = scalar_is_signed(scalar), less = is_signed ? (int64_t)a < (int64_t)b : a < b;
    unsigned shift = (unsigned)b & (scalar_bits(scalar) - 1);
    if (is_signed && op >= OP_ADD && op <= OP_REM) return fold_signed(op, scalar, (int64_t)a, (int64_t)b, bits);
    if ((op == OP_DIV || op == OP_REM) && b == 0) return false;
    switch (op) {
    case OP_ADD: *bits = a + b; break;
    case OP_SUB: *bits = a - b; break;
    case OP_MUL: *bits = a * b; break;
    case OP_DIV: *bits = a / b; break;
    case OP_REM: *bits = a % b; break;
    case OP_AND: *bits = a & b; break;
    case OP_OR: *bits = a | b; break;
    case OP_XOR: *bits = a ^ b; break;
    case OP_SHL: *bits = a << shift; break;
    case OP_SHR: *bits = is_signed ? (uint64_t)((int64_t)a >> shift) : a >> shift; break;
    case OP_EQ: *bits = a == b; break;
    case OP_NE: *bits = a != b; break;
    case OP_LT: *bits = less; break;
    case OP_LE: *bits = less || a == b; break;
    case OP_GT: *bits = !less && a != b; break;
    case OP_GE: *bits = !less; break;
    case OP_LOGICAL_AND: *bits = a && b; break;
    case OP_LOGICAL_OR: *bits = a || b; break;
    default: return false;
    }
    return true;
}

static bool fold(const Node *node, uint64_t *bits) {
    uint64_t a = 0, b = 0, cond = 0;
    switch (node->kind) {
    case NODE_LITERAL: *bits = node->bits; return true;
    case NODE_CAST: return node_constant(node->operand, bits);
    case NODE_UNARY:
        if (!fold_as_used(node->operand, &a)) return false;
        if (node->op == OP_NEGATE) return fold_binary(OP_SUB, node->type->scalar, 0, a, bits);
        *bits = node->op == OP_NOT ? a == 0 : node->op == OP_COMPLEMENT ? ~a : a;
        return true;
    case NODE_BINARY:
        return fold_as_used(node->left, &a) && fold_as_used(node->right, &b) &&
               fold_binary(node->op, node->left->used_as->scalar, a, b, bits);
    case NODE_CONDITIONAL:
        if (!node_constant(node->cond, &cond) || !fold_as_used(node->then, &a) || !fold_as_used(node->otherwise, &b))
            return false;
        *bits = cond ? a : b;
        return true;
    default: return false;
    }
}

bool node_constant(const Node *node, uint64_t *bits) {
    if (!type_is_scalar_integer(node->type) || !fold(node, bits)) return false;
    *bits = scalar_wrap(node->type->scalar, *bits);
    return true;
}

/* An object at a fixed place in constant or global memory. */
static bool is_static_object(const Node *node) {
    switch (node->kind) {
    case NODE_VAR: return node->var->space == SPACE_CONSTANT || node->var->space == SPACE_GLOBAL;
    case NODE_MEMBER: return is_static_object(node->operand);
    case NODE_INDEX: return node_is_static_initialiser(node->left) && node_is_static_initialiser(node->right);
    default: return false;
    }
}

bool node_is_static_initialiser(const Node *node) {
    uint64_t bits = 0;
    switch (node->kind) {
    case NODE_LITERAL: return true;
    case NODE_ADDRESS: return is_static_object(node->operand);
    case NODE_VAR:
    case NODE_MEMBER:
    case NODE_INDEX: return node->type->kind == TYPE_ARRAY && is_static_object(node);
    case NODE_BINARY:
        if (node->op == OP_COMMA || (node->type->kind == TYPE_VECTOR && node->op > OP_MUL)) return false;
        if ((node->op == OP_DIV || node->op == OP_REM) && type_is_integer(node->type))
            return node_constant(node, &bits);
        break;
    case NODE_CAST:
        if (node->operand->used_as->kind == TYPE_POINTER && node->type->kind != TYPE_POINTER) return false;
        break;
    case NODE_UNARY:
    case NODE_CONDITIONAL:
    case NODE_VECTOR:
    case NODE_INIT_LIST: break;
    default: return false;
    }
    for (size_t i = 0; i < node_child_count(node); i++)
        if (!node_is_static_initialiser(node_child(node, i))) return false;
    return true;
}
