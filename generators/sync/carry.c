/* Adds stages of straight-line arithmetic with barriers between them. Later stages reuse the values of earlier ones,
 * so a compiler has to save each across the barrier, or compute it again. */
#include "generators/kit/statement.h"

static void stage(Kit *kit, const Type *type, size_t first_value) {
    for (size_t count = 2 + rng_below(kit->rng, 3); count > 0; count--)
        kit_let(kit, "t", kit_expression(kit, type, MAY_VARY, 1), MAY_VARY);
    for (size_t i = first_value; i < kit->values.count; i++) {
        Node *value = node_var(kit->arena, kit->values.at[i].var);
        if (!type_equal(value->type, type) || rng_one_in(kit->rng, 2)) continue;
        if (rng_one_in(kit->rng, 2)) value = kit_operate(kit, OP_MUL, value, kit_operand(kit, type, MAY_VARY));
        kit_sink(kit, value);
    }
}

static bool apply(Edit *edit, Node *site) {
    Kit kit = kit_open(edit, site);
    const Type *type = rng_one_in(kit.rng, 2) ? kit_floating_type(&kit) : kit_integer_type(&kit);
    size_t first_value = kit.values.count;
    for (int i = 0; i < 2; i++) kit_let(&kit, "x", kit_input(&kit, type, MAY_VARY, kit_exact_range(type)), MAY_VARY);
    stage(&kit, type, first_value);
    for (size_t barriers = 1 + rng_below(kit.rng, 2); barriers > 0; barriers--) {
        kit_barrier(&kit, 0);
        stage(&kit, type, first_value);
    }
    return kit_close_beside(&kit);
}

const Mutation mutation_sync_carry = {
    .name = "sync-carry",
    .summary = "Computes values before a barrier, and uses them on both sides of it",
    .weight = 10,
    .keeps_result = true,
    .applies = kit_convergent_site,
    .apply = apply,
};
