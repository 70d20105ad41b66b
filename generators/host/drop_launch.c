/* run a(); run b()  =>  run a().  What is dropped no longer has to be compiled, in all descendants. */
#include "generators/site.h"

static bool applies(const Edit *edit, const Node *site) {
    return site_is_kernel(edit, site) && edit->c->launches.count > 1 && kernel_launches(edit, site->function).count > 0;
}

static void remove_unused_functions(Edit *edit) {
    Program *program = edit->c->program;
    bool *used = NEW_ARRAY(edit->arena, bool, program->functions.count);
    for (size_t i = 0; i < edit->c->launches.count; i++) {
        const Function *kernel = program_function(program, edit->c->launches.at[i].kernel);
        NodeList nodes = function_reachable_nodes(edit->arena, kernel);
        for (size_t n = 0; n < nodes.count; n++) used[nodes.at[n]->function->id] = true;
    }
    for (size_t i = program->functions.count; i-- > 0;)
        if (!used[i]) list_remove(&program->functions, i);
}

static bool is_passed(const Case *c, size_t buffer) {
    for (size_t i = 0; i < c->launches.count; i++)
        for (size_t a = 0; a < c->launches.at[i].arguments.count; a++) {
            const Argument *argument = &c->launches.at[i].arguments.at[a];
            if (argument->kind == ARGUMENT_BUFFER && argument->buffer == buffer) return true;
        }
    return false;
}

static bool apply(Edit *edit, Node *site) {
    Case *c = edit->c;
    LaunchList launches = kernel_launches(edit, site->function);
    size_t dropped = (size_t)(launches.at[rng_below(edit->rng, launches.count)] - c->launches.at);
    list_remove(&c->launches, dropped);
    remove_unused_functions(edit);
    for (size_t i = c->buffers.count; i-- > 0;)
        if (!is_passed(c, i)) case_remove_buffer(c, i);
    return true;
}

const Mutation mutation_host_drop_launch = {
    .name = "host-drop-launch",
    .summary = "Removes a launch, with the functions and buffers that only it needed",
    .weight = 4,
    .makes_cheaper = true,
    .applies = applies,
    .apply = apply,
};
