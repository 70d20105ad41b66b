/* global T *p = a + i;  =>  T *p = a + i;  also for a kernel's parameter, by way of a copy. All that is derived from
 * the pointer becomes generic with it. */
#include "generators/generic/generic.h"
#include "generators/space/move.h"

static bool applies(const Edit *edit, const Node *site) {
    (void)edit;
    if (site->kind != NODE_VAR || !site->var->function || site->type->kind != TYPE_POINTER) return false;
    return site->type->space != SPACE_CONSTANT && site->type->space != SPACE_GENERIC && !site->var->address_taken &&
           site->var->space == SPACE_PRIVATE;
}

static bool apply(Edit *edit, Node *site) {
    Arena *arena = edit->arena;
    Var *var = site->var;
    const Type *generic = generic_type(arena, var->type);
    if (var->declaration || !var->function->is_kernel) {
        var->type = generic;
        space_carry(edit);
        return true;
    }
    Var *copy = var_new(arena, var->name, generic, SPACE_PRIVATE);
    space_move(edit, var, node_var(arena, copy));
    block_insert(arena, var->function->body, 0, node_declare(arena, copy, node_var(arena, var)));
    return true;
}

const Mutation mutation_generic_variable = {
    .name = "generic-variable",
    .summary = "Makes a pointer variable or parameter generic",
    .weight = 10,
    .optional = OPTIONAL_GENERIC,
    .keeps_result = true,
    .applies = applies,
    .apply = apply,
};
