/* ... p[x] ...  =>  T own[N];  for (i = 0; i < N; i++) own[i] = p[i];  ... own[x] ... */
#include "generators/space/move.h"

enum { MOST_BYTES = 256 };

static bool applies(const Edit *edit, const Node *site) {
    return space_copy_length(edit, site, MOST_BYTES) > 0;
}

static bool apply(Edit *edit, Node *site) {
    Arena *arena = edit->arena;
    Var *parameter = site->var;
    Node *body = site->function->body;
    size_t count = space_copy_length(edit, site, MOST_BYTES);
    Var *own = var_new(arena, "own", type_array(arena, site->type->target, count), SPACE_PRIVATE);
    space_move(edit, parameter, node_var(arena, own));
    block_insert(arena, body, 0, node_declare(arena, own, NULL));
    block_insert(arena, body, 1, space_copy_loop(arena, own, parameter, count, node_int(arena, 0), node_int(arena, 1)));
    return true;
}

const Mutation mutation_space_stage_private = {
    .name = "space-stage-private",
    .summary = "Has each work-item copy a small input to a private array, and read it there",
    .weight = 3,
    .keeps_result = true,
    .applies = applies,
    .apply = apply,
};
