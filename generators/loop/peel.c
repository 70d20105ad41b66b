/* for (i = 0; i < n; i++) S(i)  =>  S(0); for (i = 1; i < n; i++) S(i)
 *                               or  for (i = 0; i + 1 < n; i++) S(i); if (i < n) S(i)
 * Any other loop:  while (c) S  =>  if (c) { S; while (c) S } */
#include "generators/loop/counted.h"

static bool applies(const Edit *edit, const Node *site) {
    (void)edit;
    return loop_is_plain(site) && site->cond && !loop_has_jump(site, NODE_BREAK) && !loop_has_jump(site, NODE_CONTINUE);
}

/* Small bounds, all above the start, also rule out that start + stride wraps. */
static bool always_enters(const Edit *edit, const Counted *counted) {
    uint64_t start = 0;
    int64_t low = 0, high = 0;
    return counted->start && node_constant(counted->start, &start) && start < 100 &&
           site_range(edit, counted->bound, &low, &high) && (int64_t)start < low;
}

static void peel_first_counted(Arena *arena, const Counted *counted) {
    Node *loop = counted->loop, *peeled = node_block(arena, (NodeList){0});
    block_append_flat(arena, peeled, counted_body_at(arena, counted, node_clone(arena, counted->start)));
    node_replace(counted->start, site_plus(arena, counted->start, counted->stride));
    for (size_t i = 0; i < peeled->items.count; i++) node_insert_before(arena, loop, peeled->items.at[i]);
}

static void peel_last_counted(Arena *arena, const Counted *counted) {
    Node *loop = counted->loop, *last = node_block(arena, (NodeList){0});
    block_append_flat(arena, last, node_clone(arena, loop->body));
    block_append_flat(arena, last, node_clone(arena, loop->step));
    Node *guarded = node_if(arena, node_clone(arena, loop->cond), last, NULL);
    node_replace(loop->cond->left, site_plus(arena, loop->cond->left, counted->stride));
    block_append_flat(arena, loop_lift_init(arena, loop), guarded);
}

static void peel_first(Arena *arena, Node *loop) {
    Node *first = node_block(arena, (NodeList){0});
    block_append_flat(arena, first, node_clone(arena, loop->body));
    if (loop->kind == NODE_FOR && loop->step) block_append_flat(arena, first, node_clone(arena, loop->step));
    if (loop->init) loop_lift_init(arena, loop);
    if (loop->kind == NODE_DO) {
        loop->kind = NODE_WHILE;
        node_insert_before(arena, loop, first);
        return;
    }
    node_replace(loop, node_if(arena, node_clone(arena, loop->cond), first, NULL));
    block_append_flat(arena, first, loop);
}

static bool apply(Edit *edit, Node *site) {
    Counted counted;
    bool is_counted = counted_match(site, &counted);
    size_t way = rng_below(edit->rng, 6);
    if (is_counted && way == 0 && counted_is_regular(&counted))
        peel_last_counted(edit->arena, &counted);
    else if (is_counted && way > 1 && site->init && site->init->kind == NODE_DECLARE && always_enters(edit, &counted))
        peel_first_counted(edit->arena, &counted);
    else
        peel_first(edit->arena, site);
    return true;
}

const Mutation mutation_loop_peel = {
    .name = "loop-peel",
    .summary = "Takes the first or the last trip out of a loop",
    .weight = 16,
    .keeps_result = true,
    .applies = applies,
    .apply = apply,
};
