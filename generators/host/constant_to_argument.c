/* x * 16  =>  x * n, with 16 passed for n */
#include "generators/kit/operand.h"
#include "generators/site.h"

static bool applies(const Edit *edit, const Node *site) {
    (void)edit;
    return site->kind == NODE_LITERAL && site_is_value(site) && site->type->scalar != SCALAR_BOOL;
}

static bool apply(Edit *edit, Node *site) {
    Kit kit = kit_open(edit, site);
    /* A kernel cannot take a size_t. */
    node_replace(site, kit_argument(&kit, type_scalar(site->type->scalar), site->bits));
    return kit_close(&kit);
}

const Mutation mutation_host_constant_to_argument = {
    .name = "host-constant-to-argument",
    .summary = "Passes a constant as a kernel argument, so that the optimiser cannot see it",
    .weight = 6,
    .keeps_result = true,
    .applies = applies,
    .apply = apply,
};
