/* S  =>  helper(a, &b).  A variable that S only reads is passed by value, and any other by its address. */
#include "core/base/map.h"
#include "generators/kit/kit.h"

static VarList free_variables(Arena *arena, const Node *root) {
    NodeList all = node_list_all(arena, root);
    VarList found = {0};
    Map seen = {0};
    for (size_t i = 0; i < all.count; i++) {
        Var *var = all.at[i]->var;
        if (all.at[i]->kind != NODE_VAR && all.at[i]->kind != NODE_DECLARE) continue;
        if (map_add(arena, &seen, (uintptr_t)var) && all.at[i]->kind == NODE_VAR && var->function)
            list_push(arena, &found, var);
    }
    return found;
}

/* Returns the argument. */
static Node *pass(Edit *edit, Function *helper, Var *var) {
    Arena *arena = edit->arena;
    const Type *type = var->type;
    bool is_array = type->kind == TYPE_ARRAY, is_handle = type->kind == TYPE_IMAGE || type->kind == TYPE_SAMPLER;
    bool may_be_unset = var->declaration && !var->declaration->init;
    bool by_address = !is_array && !is_handle &&
                      (var->space != SPACE_PRIVATE || var->address_taken || may_be_unset ||
                       node_may_change(helper->body, var) || rng_one_in(edit->rng, 8));
    if (is_array || by_address) type = type_pointer(arena, is_array ? type->target : type, var->space, var->qualifiers);
    Var *parameter = var_new(arena, var->name, type, SPACE_PRIVATE);
    list_push(arena, &helper->parameters, parameter);
    Node *inside = node_var(arena, parameter), *outside = node_var(arena, var);
    node_substitute(arena, helper->body, var, by_address ? node_deref(arena, inside) : inside);
    return by_address ? node_address(arena, outside) : outside;
}

static bool apply(Edit *edit, Node *site) {
    Arena *arena = edit->arena;
    Node *block = kit_gather(edit, site, 4), *call = node_new(arena, NODE_CALL);
    if (node_has_outside_jump(block)) return false;
    node_replace(block, call);
    Function *helper = function_add(arena, edit->c->program, "outlined", type_void);
    helper->attributes = rng_one_in(edit->rng, 2) ? FUNCTION_NOINLINE : 0;
    helper->body = block;
    block->parent = NULL;
    call->callee = helper;
    VarList used = free_variables(arena, block);
    for (size_t i = 0; i < used.count; i++) list_push(arena, &call->items, pass(edit, helper, used.at[i]));
    return true;
}

const Mutation mutation_call_outline = {
    .name = "call-outline",
    .summary = "Moves statements into a new helper",
    .weight = 12,
    .keeps_result = true,
    .applies = kit_enclosable_site,
    .apply = apply,
};
