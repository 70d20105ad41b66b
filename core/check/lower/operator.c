/* Picks the instruction for an operator or a conversion, from the types of its operands. */
#include "core/check/lower/lower.h"

static Instruction on_lanes(const Type *type, Op op, Register a, Register b) {
    return (Instruction){
        .op = (uint8_t)op, .scalar = (uint8_t)type->scalar, .lanes = (uint8_t)type->lanes, .a = a, .b = b};
}

void emit_note_wide(Lowering *l, const Node *node, const Type *type, Register value) {
    if (!type->address_sized) return;
    emit(l, I_NOTE_WIDE, node,
         (Instruction){.a = value, .scalar = scalar_is_signed(type->scalar) ? SCALAR_INT : SCALAR_UINT});
}

Register emit_truth(Lowering *l, const Node *node, Register value, const Type *type) {
    if (type->kind == TYPE_POINTER) return emit_value(l, I_IS_POINTER, node, type_int, (Instruction){.a = value});
    if (type_is_floating(type)) return emit_value(l, I_TRUTH, node, type_int, on_lanes(type, OP_NONE, value, 0));
    return emit_value(l, I_NOT_EQUAL, node, type_int, (Instruction){.a = value, .b = register_integer(l, 0)});
}

/* Whether every value of one integer type travels as the same 64 bits in the other. */
static bool keeps_bits(Scalar from, Scalar to) {
    if (from == to || from == SCALAR_BOOL || scalar_size(to) == sizeof(uint64_t)) return true;
    return scalar_size(from) < scalar_size(to) && (scalar_is_signed(to) || !scalar_is_signed(from));
}

static Register convert_lanes(Lowering *l, const Node *node, Register value, const Type *from, const Type *to) {
    if (from->scalar == to->scalar) return value;
    if (to->scalar == SCALAR_BOOL) return emit_truth(l, node, value, from);
    if (!type_is_scalar_integer(from) || !type_is_scalar_integer(to)) {
        Instruction convert = on_lanes(from, OP_NONE, value, 0);
        convert.number = to->scalar;
        return emit_value(l, I_CONVERT, node, to, convert);
    }
    if (keeps_bits(from->scalar, to->scalar)) return value;
    return emit_value(l, scalar_is_signed(to->scalar) ? I_WRAP_SIGNED : I_WRAP, node, to,
                      (Instruction){.a = value, .number = scalar_max(to->scalar)});
}

static Register splat(Lowering *l, const Node *node, Register value, const Type *from, const Type *to) {
    Register element = convert_lanes(l, node, value, from, type_scalar(to->scalar));
    LaneMove *move = NEW(l->arena, LaneMove);
    *move = (LaneMove){.count = (uint8_t)to->lanes, .from_lanes = 1, .to_lanes = (uint8_t)to->lanes};
    for (uint8_t i = 0; i < move->count; i++) move->to[i] = i;
    return emit_value(l, I_MOVE_LANES, node, to,
                      (Instruction){.a = element, .scalar = (uint8_t)to->scalar, .lane_move = move});
}

Register emit_address_bits(Lowering *l, const Node *node, Register pointer, Space space, uint64_t mask) {
    return emit_value(l, I_ADDRESS_BITS, node, type_ulong,
                      (Instruction){.op = null_is_zero_in(space), .a = pointer, .b = register_integer(l, mask)});
}

static Register convert_pointer(Lowering *l, const Node *node, Register value, const Type *from, const Type *to) {
    if (to->kind == TYPE_POINTER) {
        l->code->drops_const |= from->qualifiers & ~to->qualifiers & QUAL_CONST;
        if (from->space == SPACE_GENERIC && to->space != SPACE_GENERIC)
            emit(l, I_REQUIRE_SPACE, node, (Instruction){.a = value, .number = to->space});
        bool was_void = from->target->kind == TYPE_VOID;
        if (to->target->kind != TYPE_VOID && !holds_short_pointer(to->target) &&
            (was_void || holds_short_pointer(from->target)))
            emit(l, I_REQUIRE_LAYOUT, node, (Instruction){.op = !was_void, .a = value});
        size_t alignment = type_alignment(to->target);
        if (alignment > 1 && (was_void || alignment > type_alignment(from->target)))
            emit(l, I_REQUIRE_ALIGNED, node, (Instruction){.a = value, .number = alignment});
        /* C99 6.7.2.1: a pointer to a first member may become one to the struct. */
        bool widens = to->target->kind == TYPE_RECORD && !type_equal(from->target, to->target);
        if (!widens) return value;
        return emit_value(l, I_WIDEN, node, to, (Instruction){.a = value, .number = type_size(to->target)});
    }
    if (to->scalar == SCALAR_BOOL) return emit_truth(l, node, value, from);
    return emit_address_bits(l, node, value, from->space, UINT64_MAX);
}

/* C99 6.3.2.3: only a constant 0 is sure to give a null pointer. */
static Register pointer_from_integer(Lowering *l, const Node *node, Register value, const Type *to) {
    uint64_t bits = 0;
    bool is_constant = node_constant(node->kind == NODE_CAST && node->type == to ? node->operand : node, &bits);
    return emit_value(l, I_FROM_INTEGER, node, to,
                      (Instruction){.op = is_constant || null_is_zero_in(to->space), .a = value});
}

Register emit_conversion(Lowering *l, const Node *node, Register value, const Type *from, const Type *to) {
    if (from == to || to->kind == TYPE_VOID) return value;
    if (from->kind == TYPE_ARRAY) from = type_pointer(l->arena, from->target, SPACE_PRIVATE, 0);
    if (from->kind == TYPE_POINTER) return convert_pointer(l, node, value, from, to);
    if (to->kind == TYPE_POINTER) return pointer_from_integer(l, node, value, to);
    if (!type_is_numeric(from) || !type_is_numeric(to)) return value;
    if (from->lanes != to->lanes) return splat(l, node, value, from, to);
    Register converted = convert_lanes(l, node, value, from, to);
    if (from->scalar != SCALAR_UINT || scalar_is_signed(to->scalar)) emit_note_wide(l, node, to, converted);
    return converted;
}

static Opcode integer_shortcut(Op op, Scalar scalar) {
    bool is_int = scalar == SCALAR_INT, is_unsigned = scalar == SCALAR_UINT || scalar == SCALAR_ULONG;
    switch (op) {
    case OP_ADD: return is_int ? I_ADD_INT : is_unsigned ? I_ADD_UNSIGNED : I_ARITHMETIC;
    case OP_SUB: return is_int ? I_SUB_INT : is_unsigned ? I_SUB_UNSIGNED : I_ARITHMETIC;
    case OP_MUL: return is_int ? I_MUL_INT : is_unsigned ? I_MUL_UNSIGNED : I_ARITHMETIC;
    case OP_SHL: return is_unsigned ? I_SHL_UNSIGNED : I_ARITHMETIC;
    case OP_SHR: return is_unsigned ? I_SHR_UNSIGNED : I_ARITHMETIC;
    case OP_DIV: return I_DIV_NATURAL;
    case OP_REM: return I_REM_NATURAL;
    case OP_AND: return I_AND;
    case OP_OR: return I_OR;
    case OP_XOR: return I_XOR;
    default: return I_ARITHMETIC;
    }
}

Register emit_arithmetic(Lowering *l, const Node *node, Op op, const Type *type, Register a, Register b) {
    Instruction in = on_lanes(type, op, a, b);
    if (!type_is_scalar_integer(type)) return emit_value(l, I_ARITHMETIC, node, type, in);
    in.number = scalar_max(type->scalar);
    if (type->address_sized && (op == OP_SHL || op == OP_SHR)) {
        /* A 32-bit size_t would take the count modulo 32. */
        Instruction sixth_bit = {.a = b, .b = register_integer(l, 32)};
        sixth_bit.a = emit_value(l, I_AND, node, type_ulong, sixth_bit);
        sixth_bit.b = register_integer(l, UINT32_MAX);
        sixth_bit.number = UINT64_MAX;
        emit_note_wide(l, node, type, emit_value(l, I_MUL_UNSIGNED, node, type_ulong, sixth_bit));
    }
    Register result = emit_value(l, integer_shortcut(op, type->scalar), node, type, in);
    if (op == OP_ADD || op == OP_SUB || op == OP_MUL || op == OP_SHL) emit_note_wide(l, node, type, result);
    return result;
}

Register emit_comparison(Lowering *l, const Node *node, Op op, const Type *type, Register a, Register b) {
    if (type->kind == TYPE_POINTER)
        return emit_value(l, I_COMPARE_POINTERS, node, type_int, (Instruction){.op = (uint8_t)op, .a = a, .b = b});
    if (type->kind == TYPE_VECTOR) return emit_value(l, I_COMPARE, node, type, on_lanes(type, op, a, b));
    if (type_is_floating(type)) return emit_value(l, I_COMPARE, node, type_int, on_lanes(type, op, a, b));

    bool swapped = op == OP_GT || op == OP_GE;
    Opcode opcode = op == OP_EQ                  ? I_EQUAL
                    : op == OP_NE                ? I_NOT_EQUAL
                    : op == OP_LT || op == OP_GT ? I_LESS
                                                 : I_LESS_EQUAL;
    uint64_t sign = scalar_is_signed(type->scalar) ? UINT64_C(1) << 63 : 0;
    return emit_value(l, opcode, node, type_int,
                      (Instruction){.a = swapped ? b : a, .b = swapped ? a : b, .number = sign});
}

Register emit_offset(Lowering *l, const Node *node, Op op, const Type *element, Register pointer, Register index,
                     const Type *index_type) {
    Instruction in = on_lanes(index_type, op, pointer, index);
    in.number = type_size(element);
    return emit_value(l, I_OFFSET, node, type_pointer(l->arena, element, SPACE_PRIVATE, 0), in);
}
