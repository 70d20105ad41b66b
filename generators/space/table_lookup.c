/* x, which ran from 2 to 5  =>  table[5 - x],  with  constant uchar table[] = {5, 4, 3, 2} */
#include "generators/index/subscript.h"

enum { MOST_ENTRIES = 40 };

static bool applies(const Edit *edit, const Node *site) {
    int64_t low = 0, high = 0;
    if (!site_is_value(site) || !site_range(edit, site, &low, &high) || site->type->scalar == SCALAR_BOOL) return false;
    return low < high && high - low < MOST_ENTRIES;
}

static bool apply(Edit *edit, Node *site) {
    Arena *arena = edit->arena;
    int64_t low = 0, high = 0;
    site_range(edit, site, &low, &high);
    const Type *type = site->type, *entry = subscript_other_type(edit->rng, type, low, high);
    bool descends = rng_one_in(edit->rng, 2);
    NodeList entries = {0};
    for (int64_t i = 0; i <= high - low; i++)
        list_push(arena, &entries, node_int(arena, (int)(descends ? high - i : low + i)));
    Var *table = var_new(arena, "table", type_array(arena, entry, entries.count), SPACE_CONSTANT);
    list_push(arena, &edit->c->program->globals, node_declare(arena, table, node_init_list(arena, entries)));

    Node *index =
        descends ? node_binary(arena, OP_SUB, node_int(arena, (int)high), site) : site_plus(arena, site, -low);
    node_replace(site, node_cast(arena, type, node_index(arena, node_var(arena, table), index)));
    return true;
}

const Mutation mutation_space_table_lookup = {
    .name = "space-table-lookup",
    .summary = "Looks a small integer up in a __constant table that gives it back",
    .weight = 5,
    .keeps_result = true,
    .applies = applies,
    .apply = apply,
};
