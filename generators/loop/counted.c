/* What the loop mutations share. */
#include "generators/loop/counted.h"

enum { MOST_STRIDE = 256, MOST_LOOP_NODES = 400 };

static bool is_var(const Node *node, const Var *var) {
    return node->kind == NODE_VAR && node->var == var;
}

/* 0 unless the step adds a small constant to the counter. */
static int64_t stride_of(const Node *step, const Var *counter) {
    if (step->kind == NODE_INCREMENT)
        return is_var(step->operand, counter) && (step->op == OP_PRE_INCREMENT || step->op == OP_POST_INCREMENT);
    uint64_t amount = 0;
    if (step->kind != NODE_ASSIGN || step->op != OP_ADD || !is_var(step->left, counter)) return 0;
    return node_constant(step->right, &amount) && amount <= MOST_STRIDE ? (int64_t)amount : 0;
}

static Node *start_of(const Node *init, const Var *counter) {
    if (!init) return NULL;
    bool declares = init->kind == NODE_DECLARE && init->var == counter;
    bool assigns = init->kind == NODE_ASSIGN && init->op == OP_NONE && is_var(init->left, counter);
    Node *start = declares ? init->init : assigns ? init->right : NULL;
    if (!start || !type_is_scalar_integer(start->type) || node_has_effects(start)) return NULL;
    return node_uses(start, counter) ? NULL : start;
}

bool counted_match(const Node *site, Counted *out) {
    if (site->kind != NODE_FOR || !site->cond || !site->step) return false;
    const Node *cond = site->cond;
    if (cond->kind != NODE_BINARY || cond->op != OP_LT || cond->left->kind != NODE_VAR) return false;
    Var *counter = cond->left->var;
    if (!type_is_scalar_integer(counter->type) || counter->type->scalar == SCALAR_BOOL) return false;
    if (counter->space != SPACE_PRIVATE || counter->address_taken || node_may_change(site->body, counter)) return false;
    if (!type_is_scalar_integer(cond->right->type) || node_has_effects(cond->right) || node_uses(cond->right, counter))
        return false;
    *out = (Counted){.loop = (Node *)site, .counter = counter, .bound = cond->right};
    out->start = start_of(site->init, counter);
    out->stride = stride_of(site->step, counter);
    return out->stride > 0 && loop_is_plain(site);
}

bool counted_has_start(const Edit *edit, const Node *site) {
    (void)edit;
    Counted counted;
    return counted_match(site, &counted) && counted.start;
}

Counted counted_loop(const Node *site) {
    Counted counted = {0};
    counted_match(site, &counted);
    return counted;
}

bool counted_is_regular(const Counted *counted) {
    return !loop_has_jump(counted->loop, NODE_BREAK) && !loop_has_jump(counted->loop, NODE_CONTINUE) &&
           loop_keeps_value(counted->loop, counted->bound);
}

Node *counted_after(Arena *arena, const Counted *counted, Node *trips) {
    if (trips->kind == NODE_LITERAL) return site_plus(arena, counted->start, (int64_t)trips->bits * counted->stride);
    if (counted->stride > 1) trips = node_binary(arena, OP_MUL, trips, node_int(arena, (int)counted->stride));
    uint64_t start = 0;
    if (node_constant(counted->start, &start) && start == 0) return trips;
    return node_binary(arena, OP_ADD, node_clone(arena, counted->start), trips);
}

void counted_depend_on(Edit *edit, const Counted *counted, Node *small) {
    Arena *arena = edit->arena;
    Node *after = counted_after(arena, counted, small);
    switch (rng_below(edit->rng, 5)) {
    case 0: node_replace(counted->start, after); break;
    case 1: {
        const Type *type = counted->loop->cond->left->used_as;
        NodeList both =
            NODES(arena, node_coerce(arena, type, node_clone(arena, counted->bound)), node_coerce(arena, type, after));
        node_replace(counted->bound, node_builtin(arena, BUILTIN_min, both));
        break;
    }
    case 2: node_replace(counted->bound, site_plus(arena, after, counted->stride)); break;
    default: node_replace(counted->bound, after); break;
    }
}

Node *counted_step(Arena *arena, Var *counter, int64_t amount) {
    if (amount == 1) return node_unary(arena, OP_POST_INCREMENT, node_var(arena, counter));
    return node_assign(arena, OP_ADD, node_var(arena, counter), node_int(arena, (int)amount));
}

Node *counted_body_at(Arena *arena, const Counted *counted, Node *value) {
    Node *body = node_clone(arena, counted->loop->body);
    node_substitute(arena, body, counted->counter, node_coerce(arena, counted->counter->type, value));
    return body;
}

Node *counted_add_wide_loop(Edit *edit, const Counted *counted, unsigned factor) {
    Arena *arena = edit->arena;
    int64_t reach = (factor - 1) * counted->stride, low = 0, high = 0;
    Node *counter = node_var(arena, counted->counter), *cond = NULL;
    /* Subtracting from the bound is the usual spelling, but it wraps if the bound is small. */
    if (site_range(edit, counted->bound, &low, &high) && low >= reach && !rng_one_in(edit->rng, 3))
        cond = node_binary(arena, OP_LT, counter, site_plus(arena, counted->bound, -reach));
    else
        cond = node_binary(arena, OP_LT, site_plus(arena, counter, reach), node_clone(arena, counted->bound));
    Node *step = counted_step(arena, counted->counter, factor * counted->stride);
    Node *wide = node_for(arena, NULL, cond, step, node_block(arena, (NodeList){0}));
    loop_lift_init(arena, counted->loop);
    node_insert_before(arena, counted->loop, wide);
    return wide->body;
}

static bool is_entry_point(const Node *node, const void *loop) {
    if (node->kind == NODE_GOTO) return node_is_within(node->target, loop) && !node_is_within(node, loop);
    bool is_case = node->kind == NODE_CASE || node->kind == NODE_DEFAULT;
    return is_case && node_is_within(node, loop) && !node_is_within(node->target, loop);
}

bool loop_is_plain(const Node *site) {
    return node_is_loop(site) && node_count(site) <= MOST_LOOP_NODES &&
           !node_find(site->function->body, is_entry_point, site);
}

static bool is_break_of(const Node *node, const void *loop) {
    return node->kind == NODE_BREAK && node->target == loop;
}

static bool is_continue_of(const Node *node, const void *loop) {
    return node->kind == NODE_CONTINUE && node->target == loop;
}

bool loop_has_jump(const Node *loop, NodeKind break_or_continue) {
    return node_find(loop, break_or_continue == NODE_BREAK ? is_break_of : is_continue_of, loop) != NULL;
}

/* A variable, or a part of one, that no pointer and no other work-item can reach. */
static bool is_unshared(const Node *lvalue) {
    const Var *var = node_named_var(lvalue);
    return var && var->space == SPACE_PRIVATE && !var->address_taken;
}

static bool takes_pointer(const Node *call) {
    for (size_t i = 0; i < call->items.count; i++)
        if (call->items.at[i]->used_as->kind == TYPE_POINTER) return true;
    return false;
}

static bool reads_memory(const Node *node, const void *context) {
    (void)context;
    if (node->kind == NODE_BUILTIN) return takes_pointer(node);
    return node_is_lvalue(node) && !is_unshared(node) && node_space(node) != SPACE_CONSTANT;
}

static bool writes_memory(const Node *node, const void *context) {
    (void)context;
    if (node->kind == NODE_ASSIGN || node->kind == NODE_INCREMENT) return !is_unshared(node->operand);
    if (node->kind != NODE_BUILTIN || node->builtin == BUILTIN_vload) return false;
    return takes_pointer(node) || node->builtin == BUILTIN_barrier;
}

static bool changes_in_loop(const Node *node, const void *context) {
    const Node *loop = context;
    if (node->kind != NODE_VAR) return false;
    return node_may_change(loop, node->var) || (node->var->declaration && node_is_within(node->var->declaration, loop));
}

bool loop_keeps_value(const Node *loop, const Node *expression) {
    if (node_has_effects(expression) || node_find(expression, changes_in_loop, loop)) return false;
    return !node_find(expression, reads_memory, NULL) || !node_find_reachable(loop, writes_memory, NULL);
}

uint64_t loop_trips(const Edit *edit, const Node *loop) {
    uint64_t entries = edit_trace(edit, loop)->runs;
    return entries ? edit_trace(edit, loop->body)->runs / entries : 0;
}

Node *loop_lift_init(Arena *arena, Node *loop) {
    Node *block = node_block(arena, (NodeList){0});
    node_replace(loop, block);
    if (loop->init) block_insert(arena, block, 0, loop->init);
    loop->init = NULL;
    block_insert(arena, block, block->items.count, loop);
    return block;
}

void block_append_flat(Arena *arena, Node *block, Node *statement) {
    bool flat = statement->kind == NODE_BLOCK;
    for (size_t i = 0; flat && i < statement->items.count; i++) flat = statement->items.at[i]->kind != NODE_DECLARE;
    NodeList added = flat ? statement->items : NODES(arena, statement);
    for (size_t i = 0; i < added.count; i++) block_insert(arena, block, block->items.count, added.at[i]);
}
