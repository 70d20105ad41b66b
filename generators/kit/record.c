/* Random structs and unions. Members of mixed sizes bring padding; a union is only used through its first member. */
#include "generators/kit/record.h"

#include "generators/kit/expression.h"
#include "generators/kit/sink.h"

enum { DEEPEST = 2 };

static const Type *record_type(Kit *kit, bool pointers, unsigned depth);

static const Type *member_type(Kit *kit, bool pointers, unsigned depth) {
    size_t choice = rng_below(kit->rng, 12);
    if (choice < 2 && depth < DEEPEST) return record_type(kit, pointers, depth + 1);
    if (choice < 5 && depth <= DEEPEST) {
        const Type *element = member_type(kit, pointers, depth + 1);
        return type_array(kit->arena, element, 1 + rng_below(kit->rng, type_is_numeric(element) ? 8 : 3));
    }
    const Type *type = kit_type(kit);
    if (rng_one_in(kit->rng, 2)) type = type_scalar(type->scalar);
    if (choice < 8 && pointers)
        return type_pointer(kit->arena, type, rng_one_in(kit->rng, 3) ? SPACE_GLOBAL : SPACE_PRIVATE, 0);
    return type;
}

static const Type *record_type(Kit *kit, bool pointers, unsigned depth) {
    Record *record = NEW(kit->arena, Record);
    record->is_union = depth > 0 && rng_one_in(kit->rng, 4);
    record->name = record->is_union ? "U" : "S";
    size_t count = 1 + rng_below(kit->rng, depth ? 3 : 5);
    for (size_t i = 0; i < count; i++) {
        const Type *type = member_type(kit, pointers && !record->is_union, depth);
        Field *field = record_add_field(kit->arena, record, string_format(kit->arena, "%c", (int)('a' + i)), type);
        if (type_is_numeric(type) && rng_one_in(kit->rng, 24)) field->qualifiers = QUAL_VOLATILE;
        if (rng_one_in(kit->rng, 30)) field->aligned = type_alignment(type) < 64 ? 2 * type_alignment(type) : 0;
    }
    /* Packed members cannot be pointed at, which indexing an array of them would do. */
    record->packed = rng_one_in(kit->rng, 6);
    for (size_t i = 0; i < count; i++) record->packed &= record->fields.at[i]->type->kind == TYPE_SCALAR;
    record_lay_out(record);
    return type_record(kit->arena, record);
}

const Type *kit_record_type(Kit *kit, bool pointers) {
    enum { LARGEST = 512 };
    const Type *type;
    do type = record_type(kit, pointers, 0);
    while (type_size(type) > LARGEST);
    return type;
}

static size_t part_count(const Type *type) {
    if (type->kind == TYPE_ARRAY) return type->length;
    return type->record->is_union ? 1 : type->record->fields.count;
}

static const Type *part_type(const Type *type, size_t index) {
    return type->kind == TYPE_ARRAY ? type->target : type->record->fields.at[index]->type;
}

static bool is_aggregate(const Type *type) {
    return type->kind == TYPE_ARRAY || type->kind == TYPE_RECORD;
}

static bool holds_pointer(const Type *type) {
    if (!is_aggregate(type)) return type->kind == TYPE_POINTER;
    for (size_t i = 0; i < part_count(type); i++)
        if (holds_pointer(part_type(type, i))) return true;
    return false;
}

/* Compilers turn runs of zeros into a fill, and of constants into a copy, so each part has a style of its own. */
typedef enum { FILL_ZERO, FILL_CONSTANT, FILL_RUN_TIME } Fill;

static Node *initialiser(Kit *kit, const Type *type, Fill fill, Fill most) {
    Arena *arena = kit->arena;
    if (type->kind == TYPE_POINTER) {
        if (type->space == SPACE_GLOBAL) return node_address(arena, kit_slot(kit, type->target));
        return node_address(arena, node_var(arena, kit_variable(kit, type->target, MAY_VARY)));
    }
    if (!is_aggregate(type)) {
        if (fill == FILL_RUN_TIME) return kit_operand(kit, type, MAY_VARY);
        return fill == FILL_ZERO ? node_zero(arena, type) : kit_constant(kit, type, kit_exact_range(type));
    }
    size_t count = part_count(type);
    if (!holds_pointer(type) && rng_one_in(kit->rng, 4)) count = 1 + rng_below(kit->rng, count);
    NodeList items = {0};
    for (size_t i = 0; i < count; i++) {
        bool changes = rng_one_in(kit->rng, type->kind == TYPE_ARRAY ? 12 : 2);
        Fill own = changes ? (Fill)rng_below(kit->rng, (size_t)most + 1) : fill;
        list_push(arena, &items, initialiser(kit, part_type(type, i), own, most));
    }
    return node_init_list(arena, items);
}

Node *kit_initialiser(Kit *kit, const Type *type, bool constant) {
    if (constant) return initialiser(kit, type, FILL_CONSTANT, FILL_CONSTANT);
    return initialiser(kit, type, (Fill)rng_below(kit->rng, FILL_RUN_TIME + 1), FILL_RUN_TIME);
}

Node *kit_object(Kit *kit, const char *name, const Type *type) {
    Var *var = var_new(kit->arena, name, type, SPACE_PRIVATE);
    kit_emit(kit, node_declare(kit->arena, var, kit_initialiser(kit, type, false)));
    return node_var(kit->arena, var);
}

Var *kit_own_row(Kit *kit, const Type *type, Space space, size_t length) {
    Arena *arena = kit->arena;
    if (space == SPACE_PRIVATE) return kit_object(kit, "array", type_array(arena, type, length))->var;
    bool is_local = space == SPACE_LOCAL;
    Var *memory = is_local ? kit_local_memory(kit, "rows", type, length * kit_member_bound(kit))
                           : kit_buffer(kit, "rows", type, length * kit_item_bound(kit), space, 0).pointer;
    Node *start = node_binary(arena, OP_MUL, is_local ? kit_member(kit) : kit_item(kit), node_int(arena, (int)length));
    Var *row = kit_let(kit, "row", node_binary(arena, OP_ADD, node_var(arena, memory), start), MAY_VARY);
    for (int i = 0; is_local && i < (int)length; i++) {
        Node *element = node_index(arena, node_var(arena, row), node_int(arena, i));
        kit_emit(kit, node_assign(arena, OP_NONE, element, node_number(arena, type, i)));
    }
    return row;
}

static Node *part_of(Kit *kit, const Node *object, size_t index) {
    Arena *arena = kit->arena;
    Node *copy = node_clone(arena, object);
    if (object->type->kind == TYPE_ARRAY) return node_index(arena, copy, node_int(arena, (int)index));
    return node_member(arena, copy, object->type->record->fields.at[index]);
}

static void collect_leaves(Kit *kit, Node *object, NodeList *leaves) {
    if (is_aggregate(object->type))
        for (size_t i = 0; i < part_count(object->type); i++) collect_leaves(kit, part_of(kit, object, i), leaves);
    else
        list_push(kit->arena, leaves, object->type->kind == TYPE_POINTER ? node_deref(kit->arena, object) : object);
}

NodeList kit_leaves(Kit *kit, const Node *object) {
    NodeList leaves = {0};
    collect_leaves(kit, node_clone(kit->arena, object), &leaves);
    return leaves;
}

Node *kit_leaf(Kit *kit, const Node *object) {
    Node *leaf = node_clone(kit->arena, object);
    while (is_aggregate(leaf->type)) {
        size_t count = part_count(leaf->type);
        if (leaf->type->kind == TYPE_ARRAY && rng_one_in(kit->rng, 2))
            leaf = node_index(kit->arena, leaf, kit_small(kit, count - 1, MAY_VARY));
        else
            leaf = part_of(kit, leaf, rng_below(kit->rng, count));
    }
    return leaf->type->kind == TYPE_POINTER ? node_deref(kit->arena, leaf) : leaf;
}

void kit_update(Kit *kit, const Node *object) {
    for (size_t count = 1 + rng_below(kit->rng, 3); count > 0; count--) {
        Node *leaf = kit_leaf(kit, object), *value = kit_expression(kit, leaf->type, MAY_VARY, 1);
        if (rng_one_in(kit->rng, 2)) value = kit_operate(kit, OP_ADD, node_clone(kit->arena, leaf), value);
        Node *update = node_assign(kit->arena, OP_NONE, leaf, value);
        if (rng_one_in(kit->rng, 4)) update = node_if(kit->arena, kit_condition(kit, TRUTH_DIVERGENT), update, NULL);
        kit_emit(kit, update);
    }
}

static void fill_object(Rng *rng, const Type *type, uint8_t *bytes) {
    if (!is_aggregate(type)) {
        ValueRange range = kit_exact_range(type);
        for (size_t i = 0; i < type->lanes; i++)
            scalar_store(type->scalar, bytes + i * scalar_size(type->scalar), kit_bits(rng, type->scalar, range));
        return;
    }
    for (size_t i = 0; i < part_count(type); i++) {
        size_t offset = type->kind == TYPE_ARRAY ? i * type_size(type->target) : type->record->fields.at[i]->offset;
        fill_object(rng, part_type(type, i), bytes + offset);
    }
}

uint8_t *kit_object_bytes(Kit *kit, const Type *type) {
    uint8_t *bytes = NEW_ARRAY(kit->arena, uint8_t, type_size(type));
    fill_object(kit->rng, type, bytes);
    return bytes;
}
