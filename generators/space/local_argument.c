/* kernel void k() { local T tile[N]; }  <=>  kernel void k(local T *tile),  run with local(N * sizeof(T)) */
#include "generators/space/move.h"

static bool applies(const Edit *edit, const Node *site) {
    if (site->kind != NODE_VAR || !site->function || site->function->calls) return false;
    const Var *var = site->var;
    if (var->space == SPACE_LOCAL)
        return var->type->kind == TYPE_ARRAY && !var->aligned && space_is_plain_data(var->type);
    return site_is_kernel_parameter(site) && !var->assigned && !var->address_taken && space_local_length(edit, var);
}

static bool apply(Edit *edit, Node *site) {
    Arena *arena = edit->arena;
    Var *var = site->var;
    const Type *old = var->type;
    if (var->space == SPACE_LOCAL) {
        node_replace(var->declaration, NULL);
        var->type = type_pointer(arena, old->target, SPACE_LOCAL, var->qualifiers);
        var->space = SPACE_PRIVATE;
        var->qualifiers = 0;
        case_add_parameter(arena, edit->c, site->function, var,
                           (Argument){.kind = ARGUMENT_LOCAL, .size = type_size(old)});
    } else {
        size_t length = space_local_length(edit, var);
        parameter_remove(edit, var);
        var->type = type_array(arena, old->target, length);
        var->space = SPACE_LOCAL;
        var->qualifiers = old->qualifiers & QUAL_VOLATILE;
        block_insert(arena, site->function->body, 0, node_declare(arena, var, NULL));
    }
    return true;
}

const Mutation mutation_space_local_argument = {
    .name = "space-local-argument",
    .summary = "Turns a __local array into an argument, or a __local argument into an array",
    .weight = 4,
    .keeps_result = true,
    .applies = applies,
    .apply = apply,
};
