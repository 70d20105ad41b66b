/* run k(uint(8))  =>  run k(uint(7)) */
#include "generators/host/inputs.h"
#include "generators/site.h"

static bool applies(const Edit *edit, const Node *site) {
    (void)edit;
    return site_is_kernel_parameter(site) && type_is_numeric(site->type);
}

static bool apply(Edit *edit, Node *site) {
    (void)site;
    return inputs_change_argument(edit->arena, edit->c, edit->rng);
}

const Mutation mutation_host_argument_value = {
    .name = "host-argument-value",
    .summary = "Passes another value for a scalar or vector argument",
    .weight = 3,
    .applies = applies,
    .apply = apply,
};
