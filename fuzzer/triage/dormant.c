#include "fuzzer/triage/dormant.h"

#include "core/lang/build.h"

static bool is_launched(const Case *c, const Function *function) {
    for (size_t i = 0; i < c->launches.count; i++)
        if (program_function(c->program, c->launches.at[i].kernel) == function) return true;
    return false;
}

Case *dormant_case(Arena *arena, const Case *c) {
    Case *dormant = case_derive(arena, c);
    dormant->path = c->path;
    for (size_t i = 0; i < dormant->program->functions.count; i++) {
        Function *kernel = dormant->program->functions.at[i];
        if (!is_launched(dormant, kernel)) continue;
        Var *wanted = var_new(arena, "wanted", type_int, SPACE_PRIVATE);
        case_add_parameter(arena, dormant, kernel, wanted, argument_value(arena, type_int, (uint64_t[]){0}));
        Node *is_unwanted = node_unary(arena, OP_NOT, node_var(arena, wanted));
        block_insert(arena, kernel->body, 0, node_if(arena, is_unwanted, node_return(arena, NULL), NULL));
    }
    /* A kernel that another one calls no longer fits that call. */
    return case_resolve(arena, dormant, NULL) == STATUS_OK ? dormant : NULL;
}
