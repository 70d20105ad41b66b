/* a[i]  =>  a[i / w * w + i % w],  where w is a constant or an argument */
#include "generators/index/subscript.h"
#include "generators/kit/operand.h"

static bool apply(Edit *edit, Node *site) {
    static const int widths[] = {2, 3, 4, 4, 5, 7, 8, 16};
    Arena *arena = edit->arena;
    Node *width = node_int(arena, RNG_PICK(edit->rng, widths));
    if (rng_one_in(edit->rng, 3)) {
        Kit kit = kit_open(edit, site);
        width = kit_argument(&kit, type_int, width->bits);
        kit_close(&kit);
    }
    site = subscript_name(edit, site);
    Node *row = node_binary(arena, OP_DIV, node_clone(arena, site), node_clone(arena, width));
    Node *column = node_binary(arena, OP_REM, node_clone(arena, site), node_clone(arena, width));
    Node *joined = node_binary(arena, OP_ADD, node_binary(arena, OP_MUL, row, width), column);
    node_replace(site, joined);
    return true;
}

const Mutation mutation_index_split = {
    .name = "index-split",
    .summary = "Splits an index into a row and a column, and joins them again",
    .weight = 6,
    .keeps_result = true,
    .applies = subscript_is_small,
    .apply = apply,
};
