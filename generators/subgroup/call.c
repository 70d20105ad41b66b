/* Adds calls of sub-group functions in straight code, each with a check of what it gives. */
#include "generators/subgroup/probe.h"

static bool apply(Edit *edit, Node *site) {
    Probes probes;
    Kit kit = probes_open(edit, site, &probes);
    for (size_t count = 1 + rng_below(kit.rng, 2); count > 0; count--) probe_emit(&kit, &probes);
    return probes_close(&kit, &probes);
}

const Mutation mutation_subgroup_call = {
    .name = "subgroup-call",
    .summary = "Adds sub-group functions, and checks what they give",
    .weight = 20,
    .optional = OPTIONAL_SUB_GROUPS,
    .applies = kit_convergent_site,
    .apply = apply,
};
