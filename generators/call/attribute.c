/* A helper that is `inline` is also `static`: by C99's rules it might otherwise have no definition to link to. */
#include "generators/kit/kit.h"

static bool applies(const Edit *edit, const Node *site) {
    (void)edit;
    return site->kind == NODE_CALL && !site->callee->is_kernel;
}

static bool apply(Edit *edit, Node *site) {
    const unsigned choices[] = {0,
                                FUNCTION_STATIC,
                                FUNCTION_STATIC | FUNCTION_INLINE,
                                FUNCTION_NOINLINE,
                                FUNCTION_STATIC | FUNCTION_NOINLINE,
                                FUNCTION_ALWAYS_INLINE};
    unsigned before = site->callee->attributes;
    site->callee->attributes = RNG_PICK(edit->rng, choices);
    return site->callee->attributes != before;
}

const Mutation mutation_call_attribute = {
    .name = "call-attribute",
    .summary = "Changes how a helper is declared: static, inline, noinline or always_inline",
    .weight = 3,
    .keeps_result = true,
    .applies = applies,
    .apply = apply,
};
