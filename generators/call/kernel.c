/* kernel void k(a, b) { ... }  =>  the same, and  kernel void k_outer(a, b) { k(a, b); },  which is launched instead.
 */
#include "generators/kit/kit.h"

static bool declares_outside_private(const Node *node, const void *context) {
    (void)context;
    return node->kind == NODE_DECLARE && node->var->space != SPACE_PRIVATE;
}

/* OpenCL C 1.2, 6.7.1: calling a kernel that declares __local variables is implementation-defined. */
static bool applies(const Edit *edit, const Node *site) {
    (void)edit;
    const Function *kernel = site->function;
    return kernel && kernel->is_kernel && site == kernel->body && !kernel->calls &&
           !node_find(site, declares_outside_private, NULL);
}

static bool apply(Edit *edit, Node *site) {
    Arena *arena = edit->arena;
    Function *inner = site->function;
    const char *name = string_format(arena, "%s_outer", inner->name);
    if (program_function(edit->c->program, name)) return false;
    Function *outer = function_add(arena, edit->c->program, name, type_void);
    outer->is_kernel = true;
    NodeList arguments = {0};
    for (size_t i = 0; i < inner->parameters.count; i++) {
        const Var *model = inner->parameters.at[i];
        Var *parameter = var_new(arena, model->name, model->type, model->space);
        list_push(arena, &outer->parameters, parameter);
        list_push(arena, &arguments, node_var(arena, parameter));
    }
    block_insert(arena, outer->body, 0, node_call(arena, inner, arguments));
    for (size_t i = 0; i < edit->c->launches.count; i++) {
        Launch *launch = &edit->c->launches.at[i];
        if (string_equal(launch->kernel, inner->name)) launch->kernel = name;
    }
    return true;
}

const Mutation mutation_call_kernel = {
    .name = "call-kernel",
    .summary = "Launchs a new kernel that calls the old one",
    .weight = 3,
    .keeps_result = true,
    .applies = applies,
    .apply = apply,
};
