/* Assignments, increments and initialisers. */
#include "core/check/lower/lower.h"

static bool is_private_byte_by_pointer(const Node *node) {
    bool by_pointer = node->kind == NODE_DEREF || (node->kind == NODE_INDEX && node->left->type->kind == TYPE_POINTER);
    bool is_byte =
        type_is_scalar_integer(node->type) && type_size(node->type) == 1 && node->type->scalar != SCALAR_BOOL;
    return by_pointer && is_byte && (node_space(node) == SPACE_PRIVATE || node_space(node) == SPACE_GENERIC);
}

/* C99 6.2.6.1: any object may be copied byte by byte, its padding and its pointers too. In the results, though,
 * a byte has to have a value. */
static bool copies_byte(const Node *node) {
    return is_private_byte_by_pointer(node->left) && is_private_byte_by_pointer(node->right);
}

/* The new value of `old op= operand`. */
static Register updated(Lowering *l, const Node *node, Op op, Register old, Register operand,
                        const Type *operand_type) {
    const Type *type = node->type;
    if (type->kind == TYPE_POINTER) return emit_offset(l, node, op, type->target, old, operand, operand_type);
    Register a = emit_conversion(l, node, old, type, node->computed);
    Register b = emit_conversion(l, node, operand, operand_type, node->computed);
    return emit_conversion(l, node, emit_arithmetic(l, node, op, node->computed, a, b), node->computed, type);
}

static Register read_target(Lowering *l, const Place *place) {
    Register old = place_read(l, place);
    emit_enum_limits(l, place->node, old);
    trace_value(l, place->node, old);
    return old;
}

/* Only a restrict pointer that is a variable of its own, and has no address, can be watched. */
static void refuse_restrict_in_memory(Lowering *l, const Place *place, Qualifiers qualifiers) {
    if (place->in_memory && place->access.type->kind == TYPE_POINTER && qualifiers & QUAL_RESTRICT)
        emit_refusal(l, place->node, CHECK_UNSUPPORTED, "unsupported",
                     "a restrict pointer that is a member or an element, or whose address is taken");
}

Register lower_assignment(Lowering *l, const Node *node, bool wanted) {
    Sequence sequence = sequence_begin(l, node);
    bool compound = node->op != OP_NONE;
    if (!compound && !wanted && !sequence.marks && (node->type->kind == TYPE_RECORD || copies_byte(node))) {
        const Place *from = lower_place(l, node->right);
        place_copy(l, lower_place(l, node->left), from);
        return 0;
    }
    Register value = compound ? lower_operand(l, node->right) : lower_as(l, node->right, node->type);
    sequence_next(l, sequence);
    const Place *place = lower_place(l, node->left);
    if (compound) value = updated(l, node, node->op, read_target(l, place), value, node->right->used_as);
    sequence_next(l, sequence);
    if (wanted && node->type->kind != TYPE_RECORD) { /* the store may change the register that it came from */
        Register copy = register_temporary(l, node->type);
        emit_move(l, node->type, copy, value);
        value = copy;
    }
    refuse_restrict_in_memory(l, place, node_qualifiers(node->left));
    place_write(l, place, value);
    if (place->var && !compound) lower_restriction(l, node, place->var, place->where);
    sequence_store(l, sequence);
    sequence_end(l, sequence);
    return value;
}

Register lower_increment(Lowering *l, const Node *node, bool wanted) {
    bool gives_old = wanted && (node->op == OP_POST_INCREMENT || node->op == OP_POST_DECREMENT);
    Op op = node->op == OP_PRE_INCREMENT || node->op == OP_POST_INCREMENT ? OP_ADD : OP_SUB;
    Sequence sequence = sequence_begin(l, node);
    const Place *place = lower_place(l, node->operand);
    Register old = read_target(l, place), kept = gives_old ? register_temporary(l, node->type) : 0;
    if (gives_old) emit_move(l, node->type, kept, old);
    sequence_next(l, sequence);
    const Type *one = type_is_scalar_integer(node->type) ? node->computed : type_int;
    Register value = updated(l, node, op, old, register_integer(l, 1), one);
    place_write(l, place, value);
    sequence_store(l, sequence);
    sequence_end(l, sequence);
    return gives_old ? kept : value;
}

static Place *place_of_item(Lowering *l, Place *whole, const Node *list, size_t index) {
    const Type *type = whole->access.type;
    if (type->kind == TYPE_ARRAY) return place_of_elements(l, whole, index, type->target);
    const Field *field = type->record->is_union && list->field ? list->field : type->record->fields.at[index];
    return place_of_member(l, whole->node, whole, field);
}

/* C99 6.7.8: what the list leaves out is zero. */
static void zero_the_rest(Lowering *l, Place *place, const Node *list) {
    const Type *type = place->access.type;
    size_t given = list->items.count;
    if (type->kind == TYPE_ARRAY) {
        if (given == type->length) return;
        place_zero(l, place_of_elements(l, place, given, type_array(l->arena, type->target, type->length - given)));
    } else if (!type->record->is_union) {
        for (size_t i = given; i < type->record->fields.count; i++) place_zero(l, place_of_item(l, place, list, i));
    }
}

static void lower_list(Lowering *l, Place *place, const Node *list) {
    Sequence sequence = sequence_begin_list(l, list);
    for (size_t i = 0; i < list->items.count; i++) {
        Height height = l->height;
        lower_initialiser(l, place_of_item(l, place, list, i), list->items.at[i]);
        sequence_next(l, sequence);
        l->height = height;
    }
    zero_the_rest(l, place, list);
    sequence_next(l, sequence);
    sequence_end(l, sequence);
}

void lower_initialiser(Lowering *l, Place *place, const Node *value) {
    const Type *type = place->access.type;
    place->access.initialises = true;
    if (value->kind == NODE_INIT_LIST) {
        trace_reached(l, value);
        lower_list(l, place, value);
    } else if (type->kind == TYPE_RECORD) {
        place_copy(l, place, lower_place(l, value));
    } else {
        const Place *whole = place;
        while (!whole->field && whole->whole) whole = whole->whole;
        bool declares = whole->node->kind == NODE_DECLARE;
        refuse_restrict_in_memory(l, place,
                                  whole->field ? whole->field->qualifiers
                                  : declares   ? whole->node->var->qualifiers
                                               : 0);
        place_write(l, place, lower_as(l, value, type));
    }
}
