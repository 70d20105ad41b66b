/* for (init; c; step) S  =>  { init; top: if (!c) goto end; S; next: step; goto top; end: }
 * The flow stays reducible, as OpenCL C asks. */
#include "generators/kit/kit.h"

static bool applies(const Edit *edit, const Node *site) {
    return node_is_loop(site) && kit_site(edit, site);
}

static Node *leave_unless(Arena *arena, Node *cond, const char *end) {
    return cond ? node_if(arena, node_unary(arena, OP_NOT, cond), node_label(arena, NODE_GOTO, end), NULL) : NULL;
}

static bool apply(Edit *edit, Node *site) {
    Kit kit = kit_open(edit, site);
    Arena *arena = kit.arena;
    const char *top = kit_label(&kit), *next = kit_label(&kit), *end = kit_label(&kit);
    NodeList all = node_list_all(arena, site->body);
    for (size_t i = 0; i < all.count; i++) {
        Node *jump = all.at[i];
        if ((jump->kind == NODE_BREAK || jump->kind == NODE_CONTINUE) && jump->target == site)
            node_replace(jump, node_label(arena, NODE_GOTO, jump->kind == NODE_BREAK ? end : next));
    }
    Node *test = leave_unless(arena, site->cond, end);
    bool tests_last = site->kind == NODE_DO;
    node_replace(
        site,
        node_block(arena, NODES(arena, site->init, node_label(arena, NODE_LABEL, top), tests_last ? NULL : test,
                                site->body, node_label(arena, NODE_LABEL, next), site->step, tests_last ? test : NULL,
                                node_label(arena, NODE_GOTO, top), node_label(arena, NODE_LABEL, end))));
    return true;
}

const Mutation mutation_flow_goto = {
    .name = "flow-goto",
    .summary = "Spells a loop with labels and gotos",
    .weight = 5,
    .keeps_result = true,
    .applies = applies,
    .apply = apply,
};
