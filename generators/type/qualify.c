/* int x  =>  volatile int x;    int *p  =>  int *restrict p,  or  volatile int *p */
#include "generators/kit/kit.h"

static bool applies(const Edit *edit, const Node *site) {
    (void)edit;
    if (site->kind != NODE_VAR || !site->var->function || site->var->address_taken) return false;
    return type_is_numeric(type_element(site->type)) || site->type->kind == TYPE_POINTER;
}

/* Whether each launch passes this parameter a buffer that it passes no other. */
static bool is_unaliased(const Case *c, const Var *parameter) {
    if (parameter->declaration || !parameter->function->is_kernel || parameter->function->calls) return false;
    for (size_t l = 0; l < c->launches.count; l++) {
        const Launch *launch = &c->launches.at[l];
        for (size_t i = 0; i < launch->arguments.count; i++)
            for (size_t j = 0; j < i; j++) {
                const Argument *a = &launch->arguments.at[i], *b = &launch->arguments.at[j];
                if (a->kind == ARGUMENT_BUFFER && b->kind == ARGUMENT_BUFFER && a->buffer == b->buffer) return false;
            }
    }
    /* Work-items that pass values through memory each do so with a restrict pointer of their own. */
    return !node_synchronises(parameter->function->body) || parameter->type->space == SPACE_CONSTANT ||
           (parameter->type->qualifiers & QUAL_CONST);
}

/* Any other use might pass it where the qualifier is not allowed. */
static bool is_only_indexed(const Program *program, const Var *pointer) {
    for (size_t id = 1; id < program->nodes.count; id++) {
        const Node *node = program->nodes.at[id], *access = node->parent;
        if (node->kind != NODE_VAR || node->var != pointer) continue;
        if (access->kind != NODE_INDEX && access->kind != NODE_DEREF) return false;
        if (!type_is_numeric(access->type) || access->parent->kind == NODE_ADDRESS) return false;
    }
    return true;
}

static bool apply(Edit *edit, Node *site) {
    Var *var = site->var;
    const Type *type = var->type;
    Qualifiers added = !var->assigned && rng_one_in(edit->rng, 4) ? QUAL_CONST : QUAL_VOLATILE;
    if (type->kind == TYPE_POINTER && is_unaliased(edit->c, var) && rng_one_in(edit->rng, 2)) {
        added = QUAL_RESTRICT;
    } else if (type->kind == TYPE_POINTER && type->space != SPACE_CONSTANT && !(type->qualifiers & QUAL_VOLATILE) &&
               is_only_indexed(edit->c->program, var)) {
        var->type = type_pointer(edit->arena, type->target, type->space, type->qualifiers | QUAL_VOLATILE);
        return true;
    }
    if ((var->qualifiers & added) || (added == QUAL_CONST && var->declaration && !var->declaration->init)) return false;
    var->qualifiers |= added;
    return true;
}

const Mutation mutation_type_qualify = {
    .name = "type-qualify",
    .summary = "Makes a variable volatile or const, or a pointer restrict",
    .weight = 6,
    .keeps_result = true,
    .applies = applies,
    .apply = apply,
};
