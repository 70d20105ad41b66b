/* New contents for some of the case's buffers. */
#include "generators/host/inputs.h"
#include "generators/site.h"

static bool apply(Edit *edit, Node *site) {
    (void)site;
    return inputs_change_buffers(edit->arena, edit->c, edit->check, 2, edit->rng) ||
           inputs_change_buffers(edit->arena, edit->c, edit->check, 1, edit->rng);
}

const Mutation mutation_host_data = {
    .name = "host-data",
    .summary = "Fills buffers with other data, rich in boundary values",
    .weight = 4,
    .applies = site_is_kernel,
    .apply = apply,
};
