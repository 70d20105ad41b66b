/* kernel void k(global T *p) { ... p[i] ... }  =>  constant T table[] = {...};  kernel void k() { ... table[i] ... } */
#include "generators/space/move.h"

enum { MOST_BYTES = 256 };

static bool applies(const Edit *edit, const Node *site) {
    return space_copy_length(edit, site, MOST_BYTES) > 0;
}

static bool apply(Edit *edit, Node *site) {
    Arena *arena = edit->arena;
    Var *parameter = site->var;
    const Type *type = type_array(arena, site->type->target, space_copy_length(edit, site, MOST_BYTES));
    Node *contents = initialiser_from_bytes(arena, type, parameter_buffer(edit, parameter)->data);
    if (!contents) return false;
    Var *table = var_new(arena, string_format(arena, "%s_table", parameter->name), type, SPACE_CONSTANT);
    list_push(arena, &edit->c->program->globals, node_declare(arena, table, contents));
    parameter_remove(edit, parameter);
    space_move(edit, parameter, node_var(arena, table));
    return true;
}

const Mutation mutation_space_table_buffer = {
    .name = "space-table-buffer",
    .summary = "Writes a small input into the program, as a __constant table",
    .weight = 4,
    .keeps_result = true,
    .applies = applies,
    .apply = apply,
};
