/* Equivalence modulo inputs: what these inputs never reach may do anything, such as synchronise or change the
 * variables that live code uses. */
#include "generators/kit/statement.h"

static bool applies(const Edit *edit, const Node *site) {
    return kit_site(edit, site) && site->kind != NODE_LABEL;
}

static bool apply(Edit *edit, Node *site) {
    Kit kit = kit_open(edit, site);
    for (size_t i = 0; i < kit.values.count; i++) {
        KitValue *value = &kit.values.at[i];
        const Var *var = value->var;
        value->writable = var->space == SPACE_PRIVATE && !(var->qualifiers & QUAL_CONST) &&
                          type_element(var->type)->scalar != SCALAR_BOOL;
    }
    kit.control.in_loop = node_enclosing_loop(site) != NULL;
    kit_emit(&kit, kit_dead_block(&kit));
    return kit_close(&kit);
}

const Mutation mutation_emi_fill = {
    .name = "emi-fill",
    .summary = "Adds statements where control never goes",
    .weight = 12,
    .keeps_result = true,
    .on_dead_code = true,
    .applies = applies,
    .apply = apply,
};
