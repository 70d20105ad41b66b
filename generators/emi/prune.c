/* Equivalence modulo inputs: what these inputs never reach can go, and the compiler sees another program. */
#include "generators/kit/kit.h"

static bool applies(const Edit *edit, const Node *site) {
    (void)edit;
    return node_is_statement(site) && site->kind != NODE_DECLARE && site->kind != NODE_LABEL &&
           site->kind != NODE_CASE && site->kind != NODE_DEFAULT;
}

static bool apply(Edit *edit, Node *site) {
    (void)edit;
    node_replace(site, NULL);
    return true;
}

const Mutation mutation_emi_prune = {
    .name = "emi-prune",
    .summary = "Removes a statement that did not run",
    .weight = 6,
    .keeps_result = true,
    .on_dead_code = true,
    .applies = applies,
    .apply = apply,
};
