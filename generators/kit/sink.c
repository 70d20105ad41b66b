/* Outputs for new values. A kit adds one buffer for each type that it stores, with a row for each work-item. */
#include "generators/kit/sink.h"

#include "generators/kit/expression.h"
#include "generators/kit/record.h"

enum { MOST_OUTPUTS = 6, MOST_LEAVES = 24 };

static const char accumulator_name[] = "acc";

static KitBuffer *find_output(Kit *kit, const Type *type) {
    for (size_t i = 0; i < kit->outputs.count; i++)
        if (type_equal(kit->outputs.at[i].type, type)) return &kit->outputs.at[i];
    return NULL;
}

Node *kit_slot(Kit *kit, const Type *type) {
    type = type_vector(type->scalar, type->lanes);
    if (!find_output(kit, type)) list_push(kit->arena, &kit->outputs, kit_buffer(kit, "out", type, 1, SPACE_GLOBAL, 0));
    KitBuffer *output = find_output(kit, type);
    /* The length of a row is not known yet, so the index names a variable that is declared on closing. */
    if (!output->row) output->row = var_new(kit->arena, "row", type_size_t, SPACE_PRIVATE);
    Node *index = node_var(kit->arena, output->row);
    if (output->slots) index = node_binary(kit->arena, OP_ADD, index, node_int(kit->arena, (int)output->slots));
    output->slots++;
    return node_index(kit->arena, node_var(kit->arena, output->pointer), index);
}

void kit_lay_out_slots(Kit *kit) {
    Arena *arena = kit->arena;
    for (size_t i = 0; i < kit->outputs.count; i++) {
        const KitBuffer *output = &kit->outputs.at[i];
        Buffer *buffer = &kit->edit->c->buffers.at[output->buffer];
        buffer_resize(arena, buffer, buffer->count * output->slots * kit_item_bound(kit));
        Node *row = kit_item(kit);
        if (output->slots > 1) row = node_binary(arena, OP_MUL, row, node_int(arena, (int)output->slots));
        list_push(arena, &kit->preamble, node_declare(arena, output->row, row));
    }
}

/* `target = target * 31 + value`, or something cheaper that still loses little. */
static Node *fold(Kit *kit, Node *target, Node *value) {
    Arena *arena = kit->arena;
    const Type *type = target->type;
    if (type_is_floating(type)) return node_assign(arena, OP_ADD, target, value);
    size_t choice = rng_below(kit->rng, 4);
    if (choice == 0) return node_assign(arena, OP_XOR, target, value);
    if (choice == 1 && !scalar_is_signed(type->scalar)) return node_assign(arena, OP_ADD, target, value);
    Node *scaled = kit_wrap(kit, OP_MUL, node_clone(arena, target), node_number(arena, type, 31));
    return node_assign(arena, OP_NONE, target, kit_wrap(kit, OP_ADD, scaled, value));
}

static void sink_number(Kit *kit, Node *value) {
    if (value->type->scalar == SCALAR_BOOL) value = node_cast(kit->arena, type_uint, value);
    if (kit->outputs.count >= MOST_OUTPUTS && !find_output(kit, value->type))
        value = kit_reshape(kit, type_is_floating(value->type) ? type_scalar(value->type->scalar) : type_ulong, value);
    Node *slot = kit_slot(kit, value->type);
    bool folds = kit->control.repeats && type_is_integer(value->type);
    kit_emit(kit, folds ? fold(kit, slot, value) : node_assign(kit->arena, OP_NONE, slot, value));
}

void kit_sink(Kit *kit, Node *value) {
    if (type_is_numeric(value->type)) {
        sink_number(kit, value);
        return;
    }
    NodeList leaves = kit_leaves(kit, value);
    for (size_t i = 0; i < leaves.count; i++) {
        if (rng_below(kit->rng, leaves.count) >= MOST_LEAVES) continue;
        const Type *type = leaves.at[i]->type;
        bool widens = value->type->kind == TYPE_RECORD && type_is_scalar_integer(type);
        sink_number(kit, widens ? node_coerce(kit->arena, type_long, leaves.at[i]) : leaves.at[i]);
    }
}

static bool can_take(const KitValue *value, const void *type) {
    const Type *held = type_element(value->var->type);
    return value->writable && !value->uniform &&
           (type_equal(held, type) || (type_is_integer(held) && type_is_scalar_integer(type)));
}

void kit_consume(Kit *kit, Node *value) {
    const KitValue *target = kit_pick_value(kit, can_take, value->type);
    if (!target) {
        kit_sink(kit, value);
        return;
    }
    Node *place = kit_access(kit, target->var, MAY_VARY);
    value = kit_reshape(kit, place->type, value);
    kit_emit(kit, fold(kit, place, value));
}

Var *kit_variable(Kit *kit, const Type *type, Uniformity uniformity) {
    bool is_array = type->kind == TYPE_ARRAY;
    Node *init = is_array                  ? kit_initialiser(kit, type, uniformity == UNIFORM)
                 : rng_one_in(kit->rng, 3) ? node_zero(kit->arena, type)
                                           : kit_operand(kit, type, uniformity);
    const char *name = is_array ? "array" : uniformity == UNIFORM ? "common" : "v";
    Var *var = var_new(kit->arena, name, type, SPACE_PRIVATE);
    kit_emit(kit, node_declare(kit->arena, var, init));
    list_push(kit->arena, &kit->values,
              (KitValue){.var = var, .uniform = uniformity == UNIFORM, .writable = true, .observed = true});
    return var;
}

void kit_sink_observed(Kit *kit, size_t first_value) {
    for (size_t i = first_value; i < kit->values.count; i++)
        if (kit->values.at[i].observed) kit_sink(kit, node_var(kit->arena, kit->values.at[i].var));
}

bool kit_is_accumulator(const Var *var) {
    return var->declaration && var->space == SPACE_PRIVATE && type_equal(var->type, type_uint) &&
           !(var->qualifiers & QUAL_CONST) && string_starts_with(var->name, accumulator_name);
}

Var *kit_accumulator(Kit *kit) {
    Arena *arena = kit->arena;
    Node *body = kit->function->body;
    Var *var = var_new(arena, accumulator_name, type_uint, SPACE_PRIVATE);
    Node *start = rng_one_in(kit->rng, 2) ? kit_uint(kit, 0) : node_cast(arena, type_uint, kit_item_in_full(kit));
    block_insert(arena, body, 0, node_declare(arena, var, start));

    Var *total = kit_buffer(kit, "total", type_uint, kit_item_bound(kit), SPACE_GLOBAL, 0).pointer;
    Node *slot = node_index(arena, node_var(arena, total), kit_item_in_full(kit));
    size_t end = body->items.count - (body->items.at[body->items.count - 1]->kind == NODE_RETURN);
    Node *store = node_assign(arena, kit->function->calls ? OP_ADD : OP_NONE, slot, node_var(arena, var));
    block_insert(arena, body, end, store);
    /* New code goes before this store, even if the site is the function's last return. */
    if (kit->site->parent == body && node_index_in_parent(kit->site) > end) kit->site = store;
    list_push(arena, &kit->values, (KitValue){.var = var, .writable = true});
    return var;
}
