/* Adds a nest of loops and branches, in which work-items part and meet again, with sub-group functions where they are
 * together. */
#include "generators/subgroup/probe.h"

static void guest(Kit *kit, void *probes) {
    probe_emit(kit, probes);
}

static bool apply(Edit *edit, Node *site) {
    Probes probes;
    Kit kit = probes_open(edit, site, &probes);
    kit_nest_around(&kit, (Guest){guest, &probes, .needs_convergence = true});
    return probes_close(&kit, &probes);
}

const Mutation mutation_subgroup_nest = {
    .name = "subgroup-nest",
    .summary = "Adds sub-group functions among loops, branches and jumps",
    .weight = 20,
    .optional = OPTIONAL_SUB_GROUPS,
    .applies = kit_convergent_nest_site,
    .apply = apply,
};
