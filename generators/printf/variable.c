/* Prints a variable of the kernel, as someone who debugs it would. */
#include "generators/printf/call.h"

enum { MOST_PRINTING_RUNS = 128 };

static bool is_printable(const KitValue *value, const void *unused) {
    (void)unused;
    return type_element(value->var->type)->scalar != SCALAR_BOOL;
}

static bool apply(Edit *edit, Node *site) {
    Kit kit = kit_open(edit, site);
    Arena *arena = kit.arena;
    const KitValue *chosen = kit_pick_value(&kit, is_printable, NULL);
    Node *value = chosen ? kit_access(&kit, chosen->var, MAY_VARY) : kit_item(&kit);
    Node *format = node_string(arena, string_format(arena, "%s\n", printf_conversion(arena, value->type)));
    Node *call = node_builtin(arena, BUILTIN_printf, NODES(arena, format, value));
    bool by_all = kit.control.runs <= MOST_PRINTING_RUNS && rng_one_in(kit.rng, 2);
    kit_emit(&kit, by_all ? call : printf_by_one(&kit, call));
    return kit_close(&kit);
}

const Mutation mutation_printf_variable = {
    .name = "printf-variable",
    .summary = "Prints a variable",
    .weight = 6,
    .optional = OPTIONAL_PRINTF,
    .keeps_result = true,
    .applies = kit_site,
    .apply = apply,
};
