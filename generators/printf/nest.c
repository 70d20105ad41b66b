/* Adds a nest of loops, branches and barriers with calls of printf in it, by one work-item or by all. */
#include "generators/printf/call.h"

enum { MOST_PRINTING_RUNS = 64 };

static void guest(Kit *kit, void *by_all) {
    Node *call = printf_call(kit, true);
    kit_emit(kit, *(const bool *)by_all ? call : printf_by_one(kit, call));
}

static bool apply(Edit *edit, Node *site) {
    Kit kit = kit_open(edit, site);
    bool by_all = kit.control.runs <= MOST_PRINTING_RUNS && rng_one_in(kit.rng, 2);
    kit_nest_around(&kit, (Guest){guest, &by_all, .needs_convergence = false});
    return kit_close_beside(&kit);
}

const Mutation mutation_printf_nest = {
    .name = "printf-nest",
    .summary = "Adds calls of printf among loops, branches and barriers",
    .weight = 10,
    .optional = OPTIONAL_PRINTF,
    .applies = kit_nest_site,
    .apply = apply,
};
