/* Lvalues: where they are, and how they are read and written.
 *
 * Some lanes of a vector are written the way compilers do it: the whole vector is loaded, changed and stored. */
#include "core/check/lower/lower.h"

static Place *new_place(Lowering *l, const Node *node, const Type *type, Register where, bool in_memory) {
    Place *place = NEW(l->arena, Place);
    *place = (Place){.node = node, .where = where, .in_memory = in_memory};
    place->access = (Access){.type = type, .size = type_size(type), .alignment = (uint32_t)type_alignment(type)};
    return place;
}

Place *place_of_object(Lowering *l, const Node *node, const Type *type, Register pointer) {
    Place *place = new_place(l, node, type, pointer, true);
    place->access.named = true;
    return place;
}

Place *place_of_variable(Lowering *l, const Node *node, const Var *var) {
    const Storage *storage = storage_of(l, var);
    Place *place = new_place(l, node, var->type, storage->where, storage->in_memory);
    place->access.named = var->space == SPACE_PRIVATE;
    if (!storage->in_memory) place->var = var;
    return place;
}

/* A place inside another, from which it inherits how it was reached. */
static Place *place_within(Lowering *l, const Node *node, Place *whole, const Type *type, Register pointer) {
    Place *place = new_place(l, node, type, pointer, true);
    place->whole = whole;
    place->access.view = whole->access.view;
    place->access.field = whole->access.field;
    place->access.named = whole->access.named;
    place->access.untyped = whole->access.untyped;
    place->access.initialises = whole->access.initialises;
    if (whole->access.alignment < place->access.alignment) place->access.alignment = whole->access.alignment;
    return place;
}

static Register emit_part(Lowering *l, const Node *node, const Place *whole, size_t offset, size_t size) {
    Part *part = NEW(l->arena, Part);
    *part = (Part){.whole = whole->access.size, .offset = offset, .size = size, .alignment = whole->access.alignment};
    return emit_value(l, I_PART, node, whole->access.type, (Instruction){.a = whole->where, .part = part});
}

Place *place_of_member(Lowering *l, const Node *node, Place *whole, const Field *field) {
    const Record *record = whole->access.type->record;
    Register pointer = emit_part(l, node, whole, field->offset, type_size(field->type));
    Place *place = place_within(l, node, whole, field->type, pointer);
    place->field = field;
    place->access.field = type_element(field->type)->record ? NULL : field;
    if (record->packed || field->packed) place->access.alignment = 1;
    if (record->is_union) place->access.untyped = true;
    if (!place->access.view) place->access.view = record;
    return place;
}

Place *place_of_elements(Lowering *l, Place *array, size_t first, const Type *type) {
    size_t offset = first * type_size(array->access.type->target);
    return place_within(l, array->node, array, type, emit_part(l, array->node, array, offset, type_size(type)));
}

Register place_address(Lowering *l, const Place *place) {
    bool bounded = place->node->kind == NODE_VAR || place->field;
    /* C99 6.5.6: a row of a matrix is an array of its own, and a pointer into it may not leave it. */
    if (place->access.type->kind == TYPE_ARRAY && !bounded)
        return emit_part(l, place->node, place, 0, place->access.size);
    return place->where;
}

static Place *place_of_swizzle(Lowering *l, const Node *node) {
    Place *place = new_place(l, node, node->type, 0, false);
    place->whole = lower_place(l, node->operand);
    LaneMove *move = NEW(l->arena, LaneMove);
    move->count = move->to_lanes = (uint8_t)node->lanes;
    move->from_lanes = (uint8_t)node->operand->type->lanes;
    for (uint8_t i = 0; i < move->count; i++) {
        move->from[i] = node->lane[i];
        move->to[i] = i;
    }
    place->lanes = move;
    return place;
}

static Place *place_of_subscript(Lowering *l, const Node *node) {
    const Type *base = node->left->type;
    Sequence sequence = sequence_begin(l, node);
    Place *whole = base->kind == TYPE_POINTER ? NULL : lower_place(l, node->left);
    Register pointer = whole ? place_address(l, whole) : lower_value(l, node->left);
    sequence_next(l, sequence);
    Register index = lower_operand(l, node->right);
    sequence_next(l, sequence);
    sequence_end(l, sequence);

    if (base->kind == TYPE_VECTOR) {
        Place *place = new_place(l, node, node->type, 0, false);
        place->whole = whole;
        place->lane = index;
        return place;
    }
    Register element = emit_offset(l, node, OP_ADD, node->type, pointer, index, node->right->used_as);
    return whole ? place_within(l, node, whole, node->type, element) : new_place(l, node, node->type, element, true);
}

static Place *place_of_literal(Lowering *l, const Node *node) {
    Place *place = place_of_object(l, node, node->type, register_object(l, NULL, node->type));
    l->code->objects.at[l->code->objects.count - 1].is_const = node->is_const;
    /* C99 6.5.2.5: it lives until the end of the block. */
    if (l->scope) list_push(l->arena, &l->scope->members, (Local){.object = place->where});
    lower_initialiser(l, place, node->operand);
    return place;
}

Place *lower_place(Lowering *l, const Node *node) {
    trace_reached(l, node);
    switch (node->kind) {
    case NODE_VAR: return place_of_variable(l, node, node->var);
    case NODE_DEREF: return new_place(l, node, node->type, lower_value(l, node->operand), true);
    case NODE_INDEX: return place_of_subscript(l, node);
    case NODE_MEMBER: return place_of_member(l, node, lower_place(l, node->operand), node->field);
    case NODE_SWIZZLE: return place_of_swizzle(l, node);
    case NODE_COMPOUND_LITERAL: return place_of_literal(l, node);
    default: break;
    }
    Register value = lower_value(l, node);
    if (node->type->kind == TYPE_RECORD) return place_of_object(l, node, node->type, value);
    return new_place(l, node, node->type, value, false);
}

static bool selects_lanes(const Node *node) {
    return node->kind == NODE_SWIZZLE || (node->kind == NODE_INDEX && node->left->type->kind == TYPE_VECTOR);
}

/* From lanes of the expression's own value to lanes of the vector at its bottom. */
static unsigned lanes_below(const Node *node, unsigned lanes) {
    if (!selects_lanes(node)) return lanes;
    unsigned below = 0;
    uint64_t index = 0;
    if (node->kind == NODE_SWIZZLE) {
        for (unsigned i = 0; i < node->lanes; i++) below |= (lanes >> i & 1) << node->lane[i];
    } else {
        below = node_constant(node->right, &index) && index < MAX_LANES ? 1U << index : UINT16_MAX;
    }
    return lanes_below(node->operand, below);
}

uint16_t selected_lanes(const Node *expression) {
    return selects_lanes(expression) ? (uint16_t)lanes_below(expression, UINT16_MAX) : 0;
}

/* `node` is the whole lvalue, which may be only some lanes of the place. */
static Access *access_of(Lowering *l, const Place *place, const Node *node) {
    Access *access = arena_copy(l->arena, &place->access, sizeof place->access);
    access->lanes = node == place->node ? 0 : selected_lanes(node);
    access->unlogged = access->named && !l->logging;
    access->is_volatile = !access->named && node_is_lvalue(place->node) && node_qualifiers(place->node) & QUAL_VOLATILE;
    if (!access->view) access->view = access->type->record;
    return access;
}

static void log_variable(Lowering *l, const Place *place, const Node *node, bool writes) {
    if (!l->logging || !place->var) return;
    emit(l, I_LOG_VARIABLE, node, (Instruction){.op = writes, .a = place->where, .access = access_of(l, place, node)});
}

static bool is_plain_integer(const Access *access) {
    return type_is_scalar_integer(access->type) && access->type->scalar != SCALAR_BOOL && !access->untyped;
}

static Register read_variable(Lowering *l, const Place *place, const Node *node) {
    if (!place->var) return place->where;
    Register is_set = storage_of(l, place->var)->is_set;
    if (is_set) emit(l, I_REQUIRE_SET, node, (Instruction){.a = is_set});
    if (place->access.type->kind == TYPE_VECTOR && node == place->node)
        emit(l, I_REQUIRE_LANE, node, (Instruction){.a = place->where, .lanes = (uint8_t)place->access.type->lanes});
    return place->where;
}

/* `to_write`: the value is only needed so that some lanes of it can be replaced. */
static Register read_for(Lowering *l, const Place *place, const Node *node, bool to_write) {
    const Type *type = place->access.type;
    if (place->lanes || place->lane) {
        Instruction in = {.scalar = (uint8_t)type->scalar, .a = read_for(l, place->whole, node, to_write)};
        in.lanes = (uint8_t)place->whole->access.type->lanes;
        in.b = place->lane;
        if (place->lane) return emit_value(l, I_GET_LANE, place->node, type, in);
        LaneMove *move = arena_copy(l->arena, place->lanes, sizeof *move);
        move->lenient = to_write;
        in.lane_move = move;
        return emit_value(l, I_MOVE_LANES, place->node, type, in);
    }
    if (!place->in_memory) {
        if (!to_write) log_variable(l, place, node, false);
        return read_variable(l, place, node);
    }
    Access *access = access_of(l, place, node);
    access->unlogged |= to_write;
    access->for_store = to_write;
    return emit_value(l, is_plain_integer(access) ? I_LOAD_INTEGER : I_LOAD, node, type,
                      (Instruction){.scalar = (uint8_t)type->scalar, .a = place->where, .access = access});
}

Register place_read(Lowering *l, const Place *place) {
    const Type *type = place->access.type;
    if (type->kind == TYPE_ARRAY && !node_is_lvalue(place->node)) /* C99 6.5.2.2: it does not live to be used */
        emit_refusal(l, place->node, CHECK_UNSUPPORTED, "unsupported", "a pointer into a temporary struct");
    if (type->kind == TYPE_ARRAY) return place_address(l, place);
    if (type->kind == TYPE_VOID) return 0;
    if (type->kind != TYPE_RECORD) return read_for(l, place, place->node, false);
    Place *copy = place_of_object(l, place->node, type, register_object(l, NULL, type));
    place_copy(l, copy, place);
    return copy->where;
}

static bool leaves_bytes_unspecified(const Record *record, const Field *field) {
    if (record->is_union) return type_size(field->type) < record->size;
    size_t filled = 0;
    for (size_t i = 0; i < record->fields.count; i++) filled += type_size(record->fields.at[i]->type);
    return filled < record->size;
}

/* C99 6.2.6.1: a store to a member leaves the padding, or the rest of the union, with unspecified values. */
static void spoil_around(Lowering *l, const Place *place) {
    for (; place->whole; place = place->whole) {
        const Record *record = place->whole->access.type->record;
        if (!place->field || !leaves_bytes_unspecified(record, place->field)) continue;
        Member *member = NEW(l->arena, Member);
        *member = (Member){record, place->field};
        emit(l, I_SPOIL, place->node, (Instruction){.a = place->whole->where, .member = member});
    }
}

static Register with_lanes_replaced(Lowering *l, const Place *place, const Node *node, Register value) {
    Instruction in = {.scalar = (uint8_t)place->access.type->scalar, .a = value, .b = place->lane};
    in.lanes = (uint8_t)place->whole->access.type->lanes;
    in.to = read_for(l, place->whole, node, true);
    if (place->lane) {
        emit(l, I_SET_LANE, place->node, in);
        return in.to;
    }
    LaneMove *back = NEW(l->arena, LaneMove);
    *back = (LaneMove){.count = place->lanes->count, .from_lanes = place->lanes->to_lanes, .to_lanes = in.lanes};
    for (uint8_t i = 0; i < back->count; i++) {
        back->from[i] = i;
        back->to[i] = place->lanes->from[i];
    }
    in.lane_move = back;
    emit(l, I_MOVE_LANES, place->node, in);
    return in.to;
}

static void write_for(Lowering *l, const Place *place, const Node *node, Register value) {
    const Type *type = place->access.type;
    if (place->lanes || place->lane) {
        write_for(l, place->whole, node, with_lanes_replaced(l, place, node, value));
    } else if (place->in_memory) {
        Access *access = access_of(l, place, node);
        emit(l, is_plain_integer(access) ? I_STORE_INTEGER : I_STORE, node,
             (Instruction){.scalar = (uint8_t)type->scalar, .a = place->where, .b = value, .access = access});
        spoil_around(l, place);
    } else {
        log_variable(l, place, node, true);
        emit_move(l, type, place->where, value);
        Register is_set = place->var ? storage_of(l, place->var)->is_set : 0;
        if (is_set) emit_move(l, type_int, is_set, register_integer(l, 1));
    }
}

void place_write(Lowering *l, const Place *place, Register value) {
    const Type *type = place->access.type;
    if (type->kind == TYPE_RECORD)
        place_copy(l, place, place_of_object(l, place->node, type, value));
    else
        write_for(l, place, place->node, value);
}

void place_copy(Lowering *l, const Place *to, const Place *from) {
    emit(l, I_COPY, to->node,
         (Instruction){.a = to->where,
                       .b = from->where,
                       .access = access_of(l, to, to->node),
                       .source = access_of(l, from, from->node)});
    spoil_around(l, to);
}

void place_zero(Lowering *l, const Place *place) {
    emit(l, I_ZERO, place->node, (Instruction){.a = place->where, .access = access_of(l, place, place->node)});
    spoil_around(l, place);
}
