/* kernel void k(uint n) { ... }  =>  kernel void k() { uint n = 8; ... } */
#include "generators/site.h"

#include <string.h>

/* The value that all launches pass, or NULL. */
static const uint8_t *passed_bytes(const Edit *edit, const Var *parameter) {
    LaunchList launches = kernel_launches(edit, parameter->function);
    const uint8_t *bytes = NULL;
    for (size_t i = 0; i < launches.count; i++) {
        const Argument *argument = &launches.at[i]->arguments.at[parameter_index(parameter)];
        if (argument->kind != ARGUMENT_VALUE && argument->kind != ARGUMENT_BYTES) return NULL;
        if (bytes && memcmp(bytes, argument->bytes, argument->size) != 0) return NULL;
        bytes = argument->bytes;
    }
    return bytes;
}

static bool applies(const Edit *edit, const Node *site) {
    return site_is_kernel_parameter(site) && passed_bytes(edit, site->var);
}

static bool apply(Edit *edit, Node *site) {
    Var *parameter = site->var;
    Node *value = initialiser_from_bytes(edit->arena, parameter->type, passed_bytes(edit, parameter));
    if (!value) return false;
    parameter_remove(edit, parameter);
    block_insert(edit->arena, site->function->body, 0, node_declare(edit->arena, parameter, value));
    return true;
}

const Mutation mutation_host_argument_to_constant = {
    .name = "host-argument-to-constant",
    .summary = "Writes an argument's value into the kernel, so that the optimiser can see it",
    .weight = 6,
    .keeps_result = true,
    .applies = applies,
    .apply = apply,
};
