/* Adds a series of any atomic operations on a word that no other work-item touches, so that each old value is fixed. */
#include "generators/kit/statement.h"

static Node *own_word(Kit *kit, const Type *type) {
    if (rng_one_in(kit->rng, 2)) return kit_slot(kit, type);
    Var *words = kit_local_memory(kit, "words", type, kit_member_bound(kit));
    return node_index(kit->arena, node_var(kit->arena, words), kit_member(kit));
}

static Node *operation(Kit *kit, const Node *word) {
    Arena *arena = kit->arena;
    const Type *type = word->type;
    /* The operations that could overflow a signed word come first in the list, or have no operand. */
    Builtin first = scalar_is_signed(type->scalar) ? BUILTIN_atomic_min : BUILTIN_atomic_add;
    Builtin builtin = (Builtin)rng_between(kit->rng, first, BUILTIN_atomic_cmpxchg);
    bool counts = builtin == BUILTIN_atomic_inc || builtin == BUILTIN_atomic_dec;
    if (type_is_floating(type) || (counts && scalar_is_signed(type->scalar))) {
        builtin = BUILTIN_atomic_xchg;
        counts = false;
    }
    Node *expected = NULL;
    if (builtin == BUILTIN_atomic_cmpxchg)
        expected =
            kit_operate(kit, OP_XOR, node_clone(arena, word), node_coerce(arena, type, kit_small(kit, 1, MAY_VARY)));
    Node *operand = counts ? NULL : kit_operand(kit, type, MAY_VARY);
    return node_builtin(arena, builtin, NODES(arena, node_address(arena, node_clone(arena, word)), expected, operand));
}

static bool apply(Edit *edit, Node *site) {
    Kit kit = kit_open(edit, site);
    const Type *types[] = {type_int, type_int, type_uint, type_uint, type_float};
    const Type *type = RNG_PICK(kit.rng, types);
    Node *word = own_word(&kit, type);
    kit_emit(&kit, node_assign(kit.arena, OP_NONE, word, kit_input(&kit, type, MAY_VARY, kit_exact_range(type))));
    for (size_t count = 2 + rng_below(kit.rng, 4); count > 0; count--) kit_sink(&kit, operation(&kit, word));
    kit_sink(&kit, node_clone(kit.arena, word));
    return kit_close_beside(&kit);
}

const Mutation mutation_atomic_own = {
    .name = "atomic-own",
    .summary = "Adds atomic operations on a work-item's own word, and uses what they return",
    .weight = 6,
    .keeps_result = true,
    .applies = kit_site,
    .apply = apply,
};
