/* local T tile[N]; ... tile[i] ...  =>  T tile; ... tile ...   if every subscript is the same, and else  T tile[N].
 * The result stays the same where no work-item reads what another stored. */
#include "generators/space/move.h"

enum { MOST_BYTES = 4096 };

/* The __local memory that the site names, as an array; NULL if it names none. */
static const Type *local_array(const Edit *edit, const Node *site) {
    if (site->kind != NODE_VAR) return NULL;
    if (site->var->space == SPACE_LOCAL) return site->type->kind == TYPE_ARRAY ? site->type : NULL;
    if (!site_is_kernel_parameter(site) || site->var->assigned) return NULL;
    size_t length = space_local_length(edit, site->var);
    return length ? type_array(edit->arena, site->type->target, length) : NULL;
}

/* Atomics and async copies take no private memory. */
static bool is_unfit_use(const Node *node, const void *var) {
    if (node->kind != NODE_VAR || node->var != var) return false;
    const Node *above = node->parent;
    if (above->kind == NODE_INDEX && above->parent->kind == NODE_ADDRESS) above = above->parent;
    while (above->type->kind == TYPE_POINTER) above = above->parent;
    return above->kind == NODE_BUILTIN && builtin_info(above->builtin)->group != GROUP_LOAD_STORE;
}

static bool applies(const Edit *edit, const Node *site) {
    const Type *array = local_array(edit, site);
    return array && type_size(array) <= MOST_BYTES && !node_find(site->function->body, is_unfit_use, site->var);
}

/* The accesses, if all uses are accesses with one subscript. */
static NodeList like_accesses(Arena *arena, const Var *var) {
    NodeList nodes = node_list_all(arena, var->function->body), accesses = {0};
    for (size_t i = 0; i < nodes.count; i++) {
        if (nodes.at[i]->kind != NODE_VAR || nodes.at[i]->var != var) continue;
        Node *access = nodes.at[i]->parent;
        if (access->kind != NODE_INDEX || access->parent->kind == NODE_ADDRESS) return (NodeList){0};
        if (accesses.count && !node_equal(access, accesses.at[0])) return (NodeList){0};
        list_push(arena, &accesses, access);
    }
    return accesses;
}

static bool apply(Edit *edit, Node *site) {
    Arena *arena = edit->arena;
    Var *var = site->var;
    const Type *array = local_array(edit, site);
    NodeList accesses = like_accesses(arena, var);
    if (!var->declaration) {
        parameter_remove(edit, var);
        block_insert(arena, var->function->body, 0, node_declare(arena, var, NULL));
    }
    var->space = SPACE_PRIVATE;
    var->qualifiers &= QUAL_VOLATILE;
    var->type = accesses.count ? array->target : array;
    for (size_t i = 0; i < accesses.count; i++) node_replace(accesses.at[i], node_var(arena, var));
    space_carry(edit);
    return true;
}

const Mutation mutation_space_local_to_private = {
    .name = "space-local-to-private",
    .summary = "Gives each work-item a private copy of __local memory",
    .weight = 3,
    .applies = applies,
    .apply = apply,
};
