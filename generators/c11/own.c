/* Adds any atomic operations of C11 on a word that no other work-item touches, so that each old value is fixed. */
#include "generators/c11/c11.h"

typedef struct {
    AtomicStyle style;
    Var *word; /* points at it */
} Own;

static Node *on_word(Kit *kit, const Own *own, Builtin builtin, Node *first, Node *second) {
    return c11_call(kit, &own->style, builtin, NODES(kit->arena, node_var(kit->arena, own->word), first, second));
}

/* It expects the word's value, or now and then another. */
static void compare_exchange(Kit *kit, const Own *own) {
    Arena *arena = kit->arena;
    const Type *type = own->style.type;
    Node *now = on_word(kit, own, BUILTIN_atomic_load_explicit, NULL, NULL);
    Node *error = node_coerce(arena, type, kit_small(kit, 1, MAY_VARY)), *desired = kit_operand(kit, type, MAY_VARY);
    Var *expected = kit_let(kit, "expected", node_binary(arena, OP_XOR, now, error), MAY_VARY);
    Node *call = on_word(kit, own, BUILTIN_atomic_compare_exchange_strong_explicit,
                         node_address(arena, node_var(arena, expected)), desired);
    kit_consume(kit, node_var(arena, kit_let(kit, "swapped", node_cast(arena, type_uint, call), MAY_VARY)));
    kit_consume(kit, node_var(arena, expected));
}

static void guest(Kit *kit, void *context) {
    const Own *own = context;
    size_t choice = rng_below(kit->rng, 8);
    c11_maybe_fence(kit, &own->style);
    if (choice == 0) {
        compare_exchange(kit, own);
        return;
    }
    Builtin builtin = choice == 1   ? BUILTIN_atomic_store_explicit
                      : choice == 2 ? BUILTIN_atomic_exchange_explicit
                                    : c11_pick_fetch(kit);
    Node *call = on_word(kit, own, builtin, kit_operand(kit, own->style.type, MAY_VARY), NULL);
    if (call->type->kind == TYPE_VOID || rng_one_in(kit->rng, 4))
        kit_emit(kit, call);
    else
        kit_consume(kit, node_var(kit->arena, kit_let(kit, "old", call, MAY_VARY)));
}

static bool apply(Edit *edit, Node *site) {
    Kit kit = kit_open(edit, site);
    Arena *arena = kit.arena;
    Own own = {.style = c11_style(&kit)};
    bool is_local = rng_one_in(kit.rng, 2);
    Var *words = is_local ? kit_local_memory(&kit, "words", type_atomic(own.style.type->scalar), kit_member_bound(&kit))
                          : c11_buffer(&kit, &own.style, kit_item_bound(&kit));
    Node *address = node_binary(arena, OP_ADD, node_var(arena, words), is_local ? kit_member(&kit) : kit_item(&kit));
    own.word = kit_let(&kit, "word", address, MAY_VARY);
    if (is_local) {
        Node *first = kit_operand(&kit, own.style.type, MAY_VARY);
        kit_emit(&kit, node_builtin(arena, BUILTIN_atomic_init, NODES(arena, node_var(arena, own.word), first)));
    }
    kit_nest_around(&kit, (Guest){guest, &own, .needs_convergence = false});
    kit_sink(&kit, on_word(&kit, &own, BUILTIN_atomic_load_explicit, NULL, NULL));
    return kit_close_beside(&kit);
}

const Mutation mutation_c11_own = {
    .name = "c11-own",
    .summary = "Adds C11 atomics on a work-item's own word, and uses what they return",
    .weight = 15,
    .optional = OPTIONAL_C11,
    .applies = kit_nest_site,
    .apply = apply,
};
