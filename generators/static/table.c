/* Adds small variables in global memory that nothing changes, side by side, so that their layout and their initialisers
 * show. */
#include "generators/kit/record.h"
#include "generators/kit/statement.h"
#include "generators/static/static.h"

static bool apply(Edit *edit, Node *site) {
    Kit kit = kit_open(edit, site);
    for (size_t count = 2 + rng_below(kit.rng, 2); count > 0; count--) {
        const Type *type = rng_one_in(kit.rng, 4) ? kit_record_type(&kit, false) : kit_type(&kit);
        if (type_is_numeric(type) && rng_one_in(kit.rng, 3))
            type = type_array(kit.arena, type, 1 + rng_below(kit.rng, 3));
        Node *init = rng_one_in(kit.rng, 5) ? NULL : kit_initialiser(&kit, type, true);
        Var *var = static_declare(&kit, "setting", type, init, rng_one_in(kit.rng, 2));
        if (init && rng_one_in(kit.rng, 3)) var->qualifiers = rng_one_in(kit.rng, 2) ? QUAL_CONST : QUAL_VOLATILE;
        kit_sink(&kit, kit_leaf(&kit, node_var(kit.arena, var)));
    }
    return kit_close_beside(&kit);
}

const Mutation mutation_static_table = {
    .name = "static-table",
    .summary = "Adds program-scope variables with initialisers, and reads them",
    .weight = 12,
    .optional = OPTIONAL_PROGRAM_VARIABLES,
    .keeps_result = true,
    .applies = kit_site,
    .apply = apply,
};
