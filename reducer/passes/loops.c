/* Passes that turn the rarer control constructs into `for` and `if`. */
#include "reducer/passes/toolkit.h"

/* plain-loop: any loop  =>  for (int i = 0; i < N; i++), with the same or a constant bound. */

enum { LOOP_AS_FOR, LOOP_OWNS_COUNTER, LOOP_COUNTED, LOOP_TO_BOUND };

/* The variable that the loop's step changes. */
static Var *counter_of(const Node *loop) {
    return loop->kind == NODE_FOR && loop->step ? node_changed_var(loop->step) : NULL;
}

/* The side of the loop's comparison that is not the counter's. */
static Node *bound_of(const Node *loop) {
    const Var *counter = counter_of(loop);
    const Node *cond = loop->cond;
    if (!counter || !cond || cond->kind != NODE_BINARY || !op_is_comparison(cond->op)) return NULL;
    Node *bound = node_uses(cond->left, counter) ? cond->right : cond->left;
    if (value_is_literal(bound) && loop->init && loop->init->kind == NODE_DECLARE && loop->init->init &&
        !value_is_literal(loop->init->init))
        return loop->init->init;
    return node_uses(bound, counter) || !type_is_scalar_integer(bound->type) ? NULL : bound;
}

static void list_loop(Listing *listing, const Node *node) {
    if (!node_is_loop(node) || size_is_plain_loop(node)) return;
    const Var *counter = counter_of(node);
    if (node->kind != NODE_FOR)
        listing_add(listing, (Reduction){.node = node, .choice = LOOP_AS_FOR, .chance = 0.8, .gain = 60});
    if (counter && counter->declaration && counter->declaration != node->init)
        listing_add(listing, (Reduction){.node = node, .choice = LOOP_OWNS_COUNTER, .chance = 0.9, .gain = 50});
    if (bound_of(node))
        listing_add(listing, (Reduction){.node = node, .choice = LOOP_TO_BOUND, .chance = 0.6, .gain = 40});
    listing_add(listing, (Reduction){.node = node, .choice = LOOP_COUNTED, .chance = 0.35, .gain = 40});
}

/* The last statement of the body that changes a variable of the condition, taken out to be the step. */
static Node *take_step(const Node *loop) {
    for (size_t i = loop->body->items.count; i-- > 0;) {
        Node *item = loop->body->items.at[i];
        const Var *var = node_changed_var(item);
        if (!var || !node_uses(loop->cond, var)) continue;
        node_replace(item, NULL);
        return item;
    }
    return NULL;
}

static bool own_counter(const Site *site) {
    Node *loop = site->node;
    Var *counter = counter_of(loop);
    if (!counter || !counter->declaration || !node_is_statement(counter->declaration)) return false;
    NodeList uses = variable_uses(site->arena, site->c->program, counter);
    for (size_t i = 0; i < uses.count; i++)
        if (!node_is_within(uses.at[i], loop)) return false;
    if (loop->init && (node_changed_var(loop->init) != counter || loop->init->op != OP_NONE)) return false;
    node_replace(counter->declaration, NULL);
    loop->init = node_declare(site->arena, counter, loop->init ? loop->init->right : counter->declaration->init);
    return true;
}

static bool count_up_to(const Site *site, Node *bound) {
    if (!bound) return false;
    Arena *arena = site->arena;
    Node *loop = site->node;
    Var *old = loop->kind == NODE_FOR && loop->init && loop->init->kind == NODE_DECLARE ? loop->init->var : NULL;
    Var *counter = var_new(arena, "i", type_int, SPACE_PRIVATE);
    if (old) node_substitute(arena, loop->body, old, node_var(arena, counter));
    node_replace(loop, node_for(arena, node_declare(arena, counter, node_int(arena, 0)),
                                node_binary(arena, OP_LT, node_var(arena, counter), bound),
                                node_unary(arena, OP_POST_INCREMENT, node_var(arena, counter)), loop->body));
    return true;
}

static int usual_trips(const Site *site) {
    uint64_t entries = site->check->trace[site->node->id].runs, trips = site->check->trace[site->node->body->id].runs;
    uint64_t usual = entries ? (trips + entries - 1) / entries : 0;
    return usual < 2 || usual > INT32_MAX ? 2 : (int)usual;
}

static bool plain_loop(const Site *site) {
    Node *loop = site->node;
    switch (site->choice) {
    case LOOP_AS_FOR: {
        Node *step = take_step(loop);
        node_replace(loop, node_for(site->arena, NULL, loop->cond, step, loop->body));
        return true;
    }
    case LOOP_OWNS_COUNTER: return own_counter(site);
    case LOOP_TO_BOUND: return count_up_to(site, bound_of(loop));
    default: return count_up_to(site, node_int(site->arena, usual_trips(site)));
    }
}

const Pass pass_plain_loop = {"plain-loop", "write a loop as a plain counting `for`", TIER_EXPRESSION,
                              .list_at = list_loop, .apply = plain_loop};

/* plain-branch: a switch  =>  if;  if (c) goto L; A; L:  =>  if (!c) A;  L: A; if (c) goto L;  =>  do A while (c);
 * any other goto  =>  break, continue or return. */

static bool switch_to_if(const Site *site) {
    Arena *arena = site->arena;
    Node *node = site->node, *cond = NULL;
    NodeList arms[2] = {0};
    size_t arm = 0;
    for (size_t i = 0; i < node->body->items.count; i++) {
        Node *item = node->body->items.at[i];
        if (item->kind == NODE_CASE && !cond) {
            cond = node_binary(arena, OP_EQ, node->cond, node_literal(arena, node->cond->used_as, item->bits));
            arm = 0;
        } else if (item->kind == NODE_CASE || item->kind == NODE_DEFAULT) {
            arm = 1;
        } else if (item->kind != NODE_BREAK) {
            list_push(arena, &arms[arm], item);
        }
    }
    if (!cond) return false;
    node_replace(node,
                 node_if(arena, cond, node_block(arena, arms[0]), arms[1].count ? node_block(arena, arms[1]) : NULL));
    return true;
}

/* The `if` that holds nothing but this goto, if its label is in the same block as that `if`. */
static Node *guard_of(const Node *jump) {
    Node *guard = jump->parent->parent;
    if (!guard || guard->kind != NODE_IF || guard->otherwise || jump->parent->items.count != 1) return NULL;
    return guard->parent == jump->target->parent ? guard : NULL;
}

static bool goto_to_structure(const Site *site) {
    Arena *arena = site->arena;
    Node *guard = guard_of(site->node), *label = site->node->target;
    if (!guard) return false;
    Node *block = guard->parent;
    size_t from = node_index_in_parent(guard), to = node_index_in_parent(label);
    size_t first = (from < to ? from : to) + 1, end = from < to ? to : from;
    Node *between = node_block(arena, nodes_from(arena, block->items.at + first, end - first));
    for (size_t i = first; i < end; i++) list_remove(&block->items, first);
    node_replace(label, NULL);
    node_replace(guard, from < to ? node_if(arena, node_unary(arena, OP_NOT, guard->cond), between, NULL)
                                  : node_loop(arena, NODE_DO, guard->cond, between));
    return true;
}

enum { JUMP_STRUCTURED, JUMP_BREAK, JUMP_CONTINUE, JUMP_RETURN, JUMP_FORMS };

static void list_branch(Listing *listing, const Node *node) {
    if (node->kind == NODE_SWITCH) listing_add(listing, (Reduction){.node = node, .chance = 0.6, .gain = 90});
    if (node->kind == NODE_GOTO)
        listing_add(listing, (Reduction){.node = node, .forms = JUMP_FORMS, .chance = 0.6, .gain = 90});
}

static bool plain_branch(const Site *site) {
    static const NodeKind jumps[] = {
        [JUMP_BREAK] = NODE_BREAK, [JUMP_CONTINUE] = NODE_CONTINUE, [JUMP_RETURN] = NODE_RETURN};
    Node *node = site->node;
    if (node->kind == NODE_SWITCH) return switch_to_if(site);
    if (site->form == JUMP_STRUCTURED) return goto_to_structure(site);
    const Node *loop = node_enclosing_loop(node);
    if (site->form == JUMP_BREAK && loop && node_is_within(node->target, loop)) return false;
    node_replace(node, node_new(site->arena, jumps[site->form]));
    return true;
}

const Pass pass_plain_branch = {"plain-branch", "write a switch or goto as a plainer statement", TIER_EXPRESSION,
                                .list_at = list_branch, .apply = plain_branch};
