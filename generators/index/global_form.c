/* get_group_id(d) * size + get_local_id(d)  =>  get_global_id(d)
 * get_local_id(d)                           =>  get_global_id(d) % get_local_size(d)
 * get_group_id(d)                           =>  get_global_id(d) / get_local_size(d)
 * get_global_size(d)                        =>  get_num_groups(d) * get_local_size(d) */
#include "generators/site.h"

static bool is_query(const Node *node, Builtin builtin, unsigned d) {
    uint64_t asked = 0;
    return node_is_builtin(node, builtin) && node_constant(node->items.at[0], &asked) && asked == d;
}

/* The call, or anything that always had the value of every launch's local size. */
static bool is_local_size(const Edit *edit, const Node *node, unsigned d) {
    const NodeTrace *trace = edit_trace(edit, node);
    bool equal = trace->constant && type_is_scalar_integer(node->type) && !node_has_effects(node);
    for (size_t i = 0; equal && i < edit->c->launches.count; i++)
        equal = !edit->c->launches.at[i].driver_picks_local && edit->c->launches.at[i].local[d] == trace->low;
    return equal || is_query(node, BUILTIN_get_local_size, d);
}

static bool is_group_start(const Edit *edit, const Node *node, unsigned d) {
    if (node->kind != NODE_BINARY || node->op != OP_MUL) return false;
    return (is_query(node->left, BUILTIN_get_group_id, d) && is_local_size(edit, node->right, d)) ||
           (is_query(node->right, BUILTIN_get_group_id, d) && is_local_size(edit, node->left, d));
}

static bool is_sum_form(const Edit *edit, const Node *node, unsigned d) {
    if (node->kind != NODE_BINARY || node->op != OP_ADD) return false;
    return (is_group_start(edit, node->left, d) && is_query(node->right, BUILTIN_get_local_id, d)) ||
           (is_group_start(edit, node->right, d) && is_query(node->left, BUILTIN_get_local_id, d));
}

/* The dimension that the site is about, or 3 if it is none of the forms. */
static unsigned dimension_of(const Edit *edit, const Node *site) {
    unsigned d = 0;
    while (d < 3 && !is_sum_form(edit, site, d) && !is_query(site, BUILTIN_get_local_id, d) &&
           !is_query(site, BUILTIN_get_group_id, d) && !is_query(site, BUILTIN_get_global_size, d))
        d++;
    return d;
}

static bool applies(const Edit *edit, const Node *site) {
    return dimension_of(edit, site) < 3;
}

static Node *position(const Edit *edit, unsigned d) {
    Node *id = node_work_item(edit->arena, BUILTIN_get_global_id, d);
    for (size_t i = 0; i < edit->c->launches.count; i++)
        if (edit->c->launches.at[i].offset[d])
            return node_binary(edit->arena, OP_SUB, id, node_work_item(edit->arena, BUILTIN_get_global_offset, d));
    return id;
}

static bool apply(Edit *edit, Node *site) {
    Arena *arena = edit->arena;
    unsigned d = dimension_of(edit, site);
    Node *size = node_work_item(arena, BUILTIN_get_local_size, d), *value = position(edit, d);
    if (node_is_builtin(site, BUILTIN_get_local_id)) value = node_binary(arena, OP_REM, value, size);
    if (node_is_builtin(site, BUILTIN_get_group_id)) value = node_binary(arena, OP_DIV, value, size);
    if (node_is_builtin(site, BUILTIN_get_global_size))
        value = node_binary(arena, OP_MUL, node_work_item(arena, BUILTIN_get_num_groups, d), size);
    node_replace(site, value);
    return true;
}

const Mutation mutation_index_global_form = {
    .name = "index-global-form",
    .summary = "Derives a local or group id, or their sum, from the global id",
    .weight = 6,
    .keeps_result = true,
    .applies = applies,
    .apply = apply,
};
