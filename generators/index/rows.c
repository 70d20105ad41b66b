/* int a[12]; a[i]  =>  int a[3][4]; a[i / 4][i % 4] */
#include "generators/site.h"

static bool is_other_use(const Node *node, const void *var) {
    if (node->kind != NODE_VAR || node->var != var) return false;
    const Node *access = node->parent;
    return access->kind != NODE_INDEX || access->left != node || node_has_effects(access->right);
}

static bool applies(const Edit *edit, const Node *site) {
    (void)edit;
    if (site->kind != NODE_DECLARE || !site->function || site->init) return false;
    const Var *var = site->var;
    return var->type->kind == TYPE_ARRAY && var->type->length >= 4 && !var->address_taken &&
           !node_find(site->function->body, is_other_use, var);
}

static bool apply(Edit *edit, Node *site) {
    Arena *arena = edit->arena;
    Var *var = site->var;
    size_t columns = 2 + rng_below(edit->rng, 4), rows = (var->type->length + columns - 1) / columns;
    var->type = type_array(arena, type_array(arena, var->type->target, columns), rows);
    NodeList nodes = node_list_all(arena, site->function->body);
    /* Inner accesses first, since an outer one copies its subscript. */
    for (size_t i = nodes.count; i-- > 0;) {
        Node *access = nodes.at[i];
        if (access->kind != NODE_INDEX || access->left->kind != NODE_VAR || access->left->var != var) continue;
        Node *row = node_binary(arena, OP_DIV, node_clone(arena, access->right), node_int(arena, (int)columns));
        Node *column = node_binary(arena, OP_REM, access->right, node_int(arena, (int)columns));
        node_replace(access, node_index(arena, node_index(arena, node_var(arena, var), row), column));
    }
    return true;
}

const Mutation mutation_index_rows = {
    .name = "index-rows",
    .summary = "Turns an array into an array of rows",
    .weight = 4,
    .keeps_result = true,
    .applies = applies,
    .apply = apply,
};
