/* Adds a __constant array at program scope, or in a kernel's outermost block, with run-time indices into it. */
#include "generators/kit/record.h"
#include "generators/kit/statement.h"

static bool apply(Edit *edit, Node *site) {
    Kit kit = kit_open(edit, site);
    Arena *arena = kit.arena;
    const Type *type = rng_one_in(kit.rng, 3) ? kit_record_type(&kit, false) : kit_type(&kit);
    if (type_is_numeric(type) && rng_one_in(kit.rng, 3)) type = type_array(arena, type, 1 + rng_below(kit.rng, 3));
    size_t length = 1 + rng_below(kit.rng, type_size(type) > 32 ? 3 : 9);
    Var *table = var_new(arena, "table", type_array(arena, type, length), SPACE_CONSTANT);
    Node *declaration = node_declare(arena, table, kit_initialiser(&kit, table->type, true));
    if (kit.function->is_kernel && rng_one_in(kit.rng, 3))
        block_insert(arena, kit.function->body, 0, declaration);
    else
        list_push(arena, &edit->c->program->globals, declaration);
    for (int i = 0; i < 3; i++) kit_sink(&kit, kit_leaf(&kit, node_var(arena, table)));
    if (type->kind == TYPE_RECORD)
        kit_sink(&kit, node_var(arena, kit_let(&kit, "row", kit_access(&kit, table, MAY_VARY), MAY_VARY)));
    return kit_close_beside(&kit);
}

const Mutation mutation_data_table = {
    .name = "data-table",
    .summary = "Adds a __constant table of numbers, vectors or structs, and looks values up in it",
    .weight = 8,
    .keeps_result = true,
    .applies = kit_site,
    .apply = apply,
};
