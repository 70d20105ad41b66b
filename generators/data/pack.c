/* int x = e; ... x ...  =>  struct S s = {0, e}; ... s.b ...   and likewise with a[2], or with *p. */
#include "generators/kit/operand.h"
#include "generators/kit/record.h"

static bool applies(const Edit *edit, const Node *site) {
    if (site->kind != NODE_DECLARE || !kit_site(edit, site)) return false;
    const Var *var = site->var;
    return (type_is_numeric(var->type) || var->type->kind == TYPE_POINTER) && var->space == SPACE_PRIVATE &&
           site->init && site->init->kind != NODE_INIT_LIST && var->uses && !var->qualifiers;
}

static Node *in_record(Kit *kit, Node *declaration) {
    Arena *arena = kit->arena;
    Record *record = NEW(arena, Record);
    *record = (Record){.name = "Holder", .is_union = rng_one_in(kit->rng, 5)};
    size_t count = 1 + rng_below(kit->rng, 3), place = record->is_union ? 0 : rng_below(kit->rng, count);
    NodeList items = {0};
    for (size_t i = 0; i < count; i++) {
        const Type *type = i == place ? declaration->var->type : kit_integer_type(kit);
        if (i != place && rng_one_in(kit->rng, 2)) type = type_array(arena, type, 1 + rng_below(kit->rng, 8));
        record_add_field(arena, record, string_format(arena, "%c", (int)('a' + i)), type);
        if (i == place || !record->is_union)
            list_push(arena, &items, i == place ? declaration->init : node_zero(arena, type));
    }
    record_lay_out(record);
    declaration->var = var_new(arena, "holder", type_record(arena, record), SPACE_PRIVATE);
    declaration->init = node_init_list(arena, items);
    return node_member(arena, node_var(arena, declaration->var), record->fields.at[place]);
}

static Node *in_array(Kit *kit, Node *declaration) {
    Arena *arena = kit->arena;
    const Type *type = declaration->var->type;
    size_t place = rng_below(kit->rng, 3);
    NodeList items = {0};
    for (size_t i = 0; i <= place; i++)
        list_push(arena, &items, i == place ? declaration->init : node_zero(arena, type));
    declaration->var = var_new(arena, "array", type_array(arena, type, 3), SPACE_PRIVATE);
    declaration->init = node_init_list(arena, items);
    /* With an index that it cannot know, a compiler has to keep the array in memory. */
    return node_index(arena, node_var(arena, declaration->var), kit_argument(kit, type_uint, place));
}

static Node *behind_pointer(Kit *kit, Node *declaration) {
    Arena *arena = kit->arena;
    declaration->var = var_new(arena, declaration->var->name, declaration->var->type, SPACE_PRIVATE);
    Node *address = node_address(arena, node_var(arena, declaration->var));
    Var *pointer = var_new(arena, "p", address->type, SPACE_PRIVATE);
    pointer->qualifiers = rng_one_in(kit->rng, 2) ? QUAL_VOLATILE : 0;
    node_insert_after(arena, declaration, node_declare(arena, pointer, address));
    return node_deref(arena, node_var(arena, pointer));
}

static bool apply(Edit *edit, Node *site) {
    Node *(*const moves[])(Kit *, Node *) = {in_record, in_record, in_array, behind_pointer};
    Kit kit = kit_open(edit, site);
    const Var *old = site->var;
    Node *(*move)(Kit *, Node *) = RNG_PICK(kit.rng, moves);
    node_substitute(kit.arena, site->parent, old, move(&kit, site));
    return kit_close(&kit);
}

const Mutation mutation_data_pack = {
    .name = "data-pack",
    .summary = "Moves a variable into a struct, a union or an array, or behind a pointer",
    .weight = 8,
    .keeps_result = true,
    .applies = applies,
    .apply = apply,
};
