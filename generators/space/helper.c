/* a[i]  =>  *element(a, i),  with  global T *element(global T *base, size_t at) { return base + at; }
 *       or  load(a, i),      with  T load(global T *base, size_t at) { return base[at]; } */
#include "generators/site.h"

static bool applies(const Edit *edit, const Node *site) {
    (void)edit;
    return site->kind == NODE_INDEX && site->function && site->left->used_as->kind == TYPE_POINTER &&
           site->type->kind != TYPE_ARRAY && site->parent->kind != NODE_ADDRESS;
}

static bool apply(Edit *edit, Node *site) {
    static const unsigned attributes[] = {0, 0, FUNCTION_STATIC, FUNCTION_NOINLINE};
    Arena *arena = edit->arena;
    const Type *pointer = site->left->used_as;
    bool loads = node_is_read(site) && rng_one_in(edit->rng, 2);
    Function *helper = function_add(arena, edit->c->program, loads ? "load" : "element", loads ? site->type : pointer);
    helper->attributes = RNG_PICK(edit->rng, attributes);
    Var *base = var_new(arena, "base", pointer, SPACE_PRIVATE),
        *at = var_new(arena, "at", site->right->type, SPACE_PRIVATE);
    list_push(arena, &helper->parameters, base);
    list_push(arena, &helper->parameters, at);
    Node *result = loads ? node_index(arena, node_var(arena, base), node_var(arena, at))
                         : node_binary(arena, OP_ADD, node_var(arena, base), node_var(arena, at));
    block_insert(arena, helper->body, 0, node_return(arena, result));

    Node *call = node_call(arena, helper, NODES(arena, site->left, site->right));
    node_replace(site, loads ? call : node_deref(arena, call));
    return true;
}

const Mutation mutation_space_helper = {
    .name = "space-helper",
    .summary = "Reaches memory through a helper that takes a pointer into its address space",
    .weight = 6,
    .keeps_result = true,
    .applies = applies,
    .apply = apply,
};
