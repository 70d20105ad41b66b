/* for (a; c; s) S  =>  a; while (c) { S; s }
 *                  or  a; if (c) do { S; s } while (c)
 *                  or  for (a;; s) { if (!c) break; S }
 * and a while or do loop likewise. */
#include "generators/loop/counted.h"

static bool applies(const Edit *edit, const Node *site) {
    (void)edit;
    return loop_is_plain(site) && site->cond && !node_has_kind(site->cond, NODE_STATEMENT_VALUE);
}

static void test_inside(Arena *arena, Node *loop) {
    Node *leave = node_if(arena, node_unary(arena, OP_NOT, loop->cond), node_new(arena, NODE_BREAK), NULL);
    block_insert(arena, loop->body, loop->kind == NODE_DO ? loop->body->items.count : 0, leave);
    loop->kind = NODE_FOR;
    loop->cond = NULL;
}

static void make_while(Arena *arena, Node *loop) {
    if (loop->init) loop_lift_init(arena, loop);
    if (loop->step) block_append_flat(arena, loop->body, loop->step);
    loop->step = NULL;
    loop->kind = NODE_WHILE;
}

static void make_guarded_do(Arena *arena, Node *loop) {
    make_while(arena, loop);
    loop->kind = NODE_DO;
    node_replace(loop, node_if(arena, node_clone(arena, loop->cond), loop, NULL));
}

static void make_for(Node *loop) {
    NodeList *items = &loop->body->items;
    loop->kind = NODE_FOR;
    Node *last = items->count ? items->at[items->count - 1] : NULL;
    if (!last || last->kind != NODE_INCREMENT || last->operand->kind != NODE_VAR) return;
    const Node *declaration = last->operand->var->declaration;
    if (loop_has_jump(loop, NODE_CONTINUE) || (declaration && node_is_within(declaration, loop))) return;
    items->count--;
    loop->step = last;
}

static bool apply(Edit *edit, Node *site) {
    /* A continue would skip whatever moves to the end of the body. */
    bool continues = loop_has_jump(site, NODE_CONTINUE);
    if (site->kind == NODE_DO && continues) return false;
    size_t way = site->kind == NODE_DO || (continues && site->step) ? 0 : rng_below(edit->rng, 3);
    if (way == 0)
        test_inside(edit->arena, site);
    else if (way == 1)
        make_guarded_do(edit->arena, site);
    else if (site->kind == NODE_FOR)
        make_while(edit->arena, site);
    else
        make_for(site);
    return true;
}

const Mutation mutation_loop_form = {
    .name = "loop-form",
    .summary = "Spells a loop as for, while, do, or an endless loop with a break",
    .weight = 7,
    .keeps_result = true,
    .applies = applies,
    .apply = apply,
};
