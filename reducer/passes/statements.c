/* Passes that remove statements, or the statements around them. */
#include "reducer/passes/toolkit.h"

static bool is_droppable(const Node *node) {
    return node_is_statement(node) && node->kind != NODE_DECLARE;
}

static bool drop_node(const Site *site) {
    node_replace(site->node, NULL);
    return true;
}

/* drop-dead: the outermost statements that cannot reach an output. */

static void list_dead(Listing *listing, const Node *node) {
    if (!is_droppable(node) || listing->matters[node->id]) return;
    const Node *around = node_statement(node->parent);
    if (!around || listing->matters[around->id])
        listing_add(listing, (Reduction){.node = node, .chance = 0.95, .erases = true});
}

const Pass pass_drop_dead = {"drop-dead", "drop a statement that has no effect", TIER_BULK, .list_at = list_dead,
                             .apply = drop_node};

/* drop-statement: any other. Dead code is the likelier to go, but many bugs are about code that never runs. */

static void list_statement(Listing *listing, const Node *node) {
    if (!is_droppable(node)) return;
    const Node *around = node_statement(node->parent);
    if (!listing->matters[node->id] && (!around || listing->matters[around->id])) return;
    double needed = listing->check->trace[node->id].runs == 0 ? 3 : 6;
    listing_add(
        listing,
        (Reduction){.node = node, .chance = listing_chance(listing, size_of_node(node), needed), .erases = true});
}

const Pass pass_drop_statement = {"drop-statement", "drop a statement", TIER_STATEMENT, .list_at = list_statement,
                                  .apply = drop_node};

/* unwrap: if (c) A else B  =>  A, or B;  for (I; c; s) A  =>  I; A;  { A }  =>  A;  a switch  =>  one of its cases. */

static bool is_case_label(const Node *node) {
    return node->kind == NODE_CASE || node->kind == NODE_DEFAULT;
}

static void offer_arm(Listing *listing, const Node *statement, uint64_t choice, const Node *kept, double chance) {
    if (kept->kind == NODE_BLOCK && kept->items.count == 0) return;
    uint64_t gain = size_of_node(statement) - size_of_node(kept);
    listing_add(listing, (Reduction){.node = statement,
                                     .choice = choice,
                                     .gain = gain,
                                     .chance = chance * listing_chance(listing, gain, 4)});
}

static void list_unwrap(Listing *listing, const Node *node) {
    if (!node_is_statement(node)) return;
    if (node->kind == NODE_BLOCK) offer_arm(listing, node, 0, node, 0.99);
    if (node_is_loop(node)) offer_arm(listing, node, 0, node->body, 0.6);
    if (node->kind == NODE_IF) offer_arm(listing, node, 0, node->then, 0.7);
    if (node->kind == NODE_IF && node->otherwise) offer_arm(listing, node, 1, node->otherwise, 0.7);
    for (size_t i = 0; node->kind == NODE_SWITCH && i < node->body->items.count; i++) {
        const Node *label = node->body->items.at[i];
        if (is_case_label(label))
            listing_add(listing, (Reduction){.node = node, .choice = label->line, .chance = 0.35});
    }
}

/* Drops the labels, breaks and continues that would be left with no loop or switch of their own. */
static void drop_jumps(Arena *arena, const Node *statement) {
    NodeList nodes = node_list_all(arena, statement->body);
    for (size_t i = 0; i < nodes.count; i++)
        if (nodes.at[i]->target == statement) node_replace(nodes.at[i], NULL);
}

static bool keep_one_case(const Site *site) {
    NodeList items = site->node->body->items, kept = {0};
    size_t i = 0;
    while (i < items.count && items.at[i]->line != site->choice) i++;
    for (; i < items.count && items.at[i]->kind != NODE_BREAK; i++) list_push(site->arena, &kept, items.at[i]);
    site->node->body->items = kept;
    return kept.count > 0;
}

static bool unwrap(const Site *site) {
    Node *node = site->node;
    if (!node_is_statement(node)) return false;
    if (node->kind == NODE_BLOCK || node->kind == NODE_IF) {
        statement_splice(site->arena, node,
                         node->kind == NODE_BLOCK ? node
                         : site->choice           ? node->otherwise
                                                  : node->then);
        return true;
    }
    if (node->kind == NODE_SWITCH && !keep_one_case(site)) return false;
    drop_jumps(site->arena, node);
    Node *init = node->kind == NODE_FOR ? node->init : NULL;
    if (init && init->kind == NODE_DECLARE && init->init && !node_may_change(node->body, init->var)) {
        node_substitute(site->arena, node->body, init->var, node_coerce(site->arena, init->var->type, init->init));
    } else if (init) {
        block_insert(site->arena, node->body, 0, init);
    }
    statement_splice(site->arena, node, node->body);
    return true;
}

const Pass pass_unwrap = {"unwrap", "replace a branch or loop by its body", TIER_STATEMENT, .list_at = list_unwrap,
                          .apply = unwrap};

/* drop-part: an arm of an `if`, or a declaration's initialiser. */

enum { PART_ELSE, PART_THEN, PART_INITIALISER };

static void list_part(Listing *listing, const Node *node) {
    if (node->kind == NODE_IF && node->otherwise) {
        for (uint64_t part = PART_ELSE; part <= PART_THEN; part++) {
            const Node *arm = part == PART_ELSE ? node->otherwise : node->then;
            listing_add(
                listing,
                (Reduction){.node = arm, .choice = part, .chance = listing_chance(listing, size_of_node(arm), 6)});
        }
    }
    bool may_be_overwritten = node->kind == NODE_DECLARE && (node->var->assigned || node->var->address_taken);
    if (may_be_overwritten && node->init && node->init->kind == NODE_INIT_LIST)
        listing_add(listing, (Reduction){.node = node->init, .choice = PART_INITIALISER, .chance = 0.6});
}

/* The opposite condition, without a `!` where the operator can say it. */
static Node *negate(Arena *arena, Node *cond) {
    static const Op opposite[OP_COUNT] = {
        [OP_EQ] = OP_NE, [OP_NE] = OP_EQ, [OP_LT] = OP_GE, [OP_GE] = OP_LT, [OP_GT] = OP_LE, [OP_LE] = OP_GT};
    if (cond->kind == NODE_UNARY && cond->op == OP_NOT) return cond->operand;
    if (cond->kind == NODE_BINARY && op_is_comparison(cond->op))
        return node_binary(arena, opposite[cond->op], cond->left, cond->right);
    return node_unary(arena, OP_NOT, cond);
}

static bool drop_part(const Site *site) {
    Node *holder = site->node->parent;
    if (site->choice != PART_THEN) return site->node != holder->then && drop_node(site);
    if (holder->kind != NODE_IF || !holder->otherwise) return false;
    holder->cond = negate(site->arena, holder->cond);
    holder->then = holder->otherwise;
    holder->otherwise = NULL;
    return true;
}

const Pass pass_drop_part = {"drop-part", "drop a branch or an initialiser", TIER_STATEMENT, .list_at = list_part,
                             .apply = drop_part};

/* forward-store: x = E; out = x + 1;  =>  out = E + 1;  and  int x = E; x += F;  =>  int x = E + F; */

static bool equals(const Node *node, const void *other) {
    return node_equal(node, other);
}

static Node *stored_place(Arena *arena, const Node *statement) {
    if (statement->kind == NODE_ASSIGN) return statement->left;
    bool declares_value = statement->kind == NODE_DECLARE && statement->init && statement->init->kind != NODE_INIT_LIST;
    return declares_value ? node_var(arena, statement->var) : NULL;
}

/* The next statement of the block that mentions the place, unless that one has statements of its own. */
static Node *next_user(const Node *statement, const Node *place) {
    NodeList items = statement->parent->items;
    for (size_t i = node_index_in_parent(statement) + 1; i < items.count; i++) {
        Node *next = items.at[i];
        if (!node_find(next, equals, place)) continue;
        if (statement->kind != NODE_DECLARE) return node_has_kind(next, NODE_BLOCK) ? NULL : next;
        return next->kind == NODE_ASSIGN && node_equal(next->left, place) ? next : NULL;
    }
    return NULL;
}

static void list_forward(Listing *listing, const Node *node) {
    const Node *place = node_is_statement(node) ? stored_place(listing->arena, node) : NULL;
    if (place && next_user(node, place)) listing_add(listing, (Reduction){.node = node, .chance = 0.75, .gain = 40});
}

static Node *stored_value(Arena *arena, const Node *statement) {
    if (statement->kind == NODE_DECLARE) return statement->init;
    if (statement->op == OP_NONE) return statement->right;
    return node_binary(arena, statement->op, node_clone(arena, statement->left), statement->right);
}

static bool forward_store(const Site *site) {
    Arena *arena = site->arena;
    Node *store = site->node, *place = node_is_statement(store) ? stored_place(arena, store) : NULL;
    Node *next = place ? next_user(store, place) : NULL;
    if (!next) return false;
    Node *value = node_coerce(arena, place->type, stored_value(arena, store));
    NodeList nodes = node_list_all(arena, next);
    for (size_t i = nodes.count; i-- > 1;)
        if (node_equal(nodes.at[i], place) && node_is_read(nodes.at[i]) &&
            !(next->kind == NODE_ASSIGN && nodes.at[i] == next->left))
            node_replace(nodes.at[i], node_clone(arena, value));
    if (next->kind == NODE_ASSIGN && next->op != OP_NONE && node_equal(next->left, place)) {
        next->right = node_binary(arena, next->op, value, next->right);
        next->op = OP_NONE;
    }
    if (store->kind == NODE_DECLARE) node_replace(next, node_declare(arena, store->var, next->right));
    return drop_node(site);
}

const Pass pass_forward_store = {"forward-store", "use a stored value directly", TIER_EXPRESSION,
                                 .list_at = list_forward, .apply = forward_store};
