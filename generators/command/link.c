/* x + 1  =>  pass(x + 1), with `pass` compiled apart and linked. Or the same for a helper that the program has. */
#include "generators/site.h"

static bool applies(const Edit *edit, const Node *site) {
    (void)edit;
    return site_is_value(site) && !(site->function->attributes & FUNCTION_LINKED);
}

static Function *wrap_in_helper(Arena *arena, Program *program, Node *value) {
    Function *helper = function_add_identity(arena, program, value->type);
    node_replace(value, node_call(arena, helper, NODES(arena, node_clone(arena, value))));
    return helper;
}

static bool apply(Edit *edit, Node *site) {
    Function *helper = site->function->is_kernel ? wrap_in_helper(edit->arena, edit->c->program, site) : site->function;
    helper->attributes = FUNCTION_LINKED | (rng_one_in(edit->rng, 8) ? FUNCTION_LINKED_INLINE : 0);
    return true;
}

const Mutation mutation_command_link = {
    .name = "command-link",
    .summary = "Moves a function to a file of its own, which is compiled apart and linked",
    .weight = 1,
    .stands_alone = true, /* its program is built alone, and further links would only hide which one fails */
    .applies = applies,
    .apply = apply,
};
