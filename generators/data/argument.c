/* Adds a few arguments of mixed sizes and alignments, and stores what arrived. */
#include "generators/kit/record.h"
#include "generators/kit/statement.h"

/* OpenCL 1.2, table 4.3: every device takes 1,024 bytes of arguments. The rest is for pointers. */
enum { MOST_BYTES = 512 };

static size_t value_bytes(const Function *function) {
    size_t total = 0;
    for (size_t i = 0; i < function->parameters.count; i++)
        if (function->parameters.at[i]->type->kind != TYPE_POINTER)
            total += type_size(function->parameters.at[i]->type);
    return total;
}

static bool apply(Edit *edit, Node *site) {
    Kit kit = kit_open(edit, site);
    size_t added = 0;
    for (size_t count = 1 + rng_below(kit.rng, 4); count > 0; count--) {
        bool is_record = rng_one_in(kit.rng, 2);
        const Type *type = is_record ? kit_record_type(&kit, false) : kit_type(&kit);
        if (value_bytes(kit.function) + type_size(type) > MOST_BYTES) continue;
        Argument argument = {.kind = is_record ? ARGUMENT_BYTES : ARGUMENT_VALUE,
                             .type = is_record ? NULL : type,
                             .bytes = kit_object_bytes(&kit, type),
                             .size = type_size(type)};
        Node *object = node_var(kit.arena, kit_parameter(&kit, "given", type, argument));
        /* Each work-item has a copy of its own to change. */
        if (rng_one_in(kit.rng, 3)) kit_update(&kit, object);
        if (rng_one_in(kit.rng, 3)) kit_filler(&kit);
        if (is_record) kit_sink(&kit, kit_leaf(&kit, object));
        kit_sink(&kit, object);
        added++;
    }
    return added && kit_close_beside(&kit);
}

const Mutation mutation_data_argument = {
    .name = "data-argument",
    .summary = "Adds kernel arguments by value: structs, vectors and narrow scalars",
    .weight = 14,
    .applies = kit_site,
    .apply = apply,
};
