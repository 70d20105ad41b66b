/* The traits of a case's control structure: each construct, what it stands in, what steers it, and how it lies to a
 * barrier, since a driver for CPUs cuts a kernel into pieces there. */
#include "core/lang/query.h"
#include "fuzzer/triage/shape/search.h"

enum { MANY_TRIPS = 1000 };

typedef struct {
    TraitSearch *search;
    bool *from_id; /* by variable id: it may hold something that depends on a work-item's or a group's id */
    NodeList barriers;
    bool has_collective;
} Control;

static bool is_id(const Node *node, const void *context) {
    const Control *control = context;
    if (node->kind == NODE_VAR) return control->from_id[node->var->id];
    return node_is_builtin(node, BUILTIN_get_global_id) || node_is_builtin(node, BUILTIN_get_local_id) ||
           node_is_builtin(node, BUILTIN_get_group_id) || node_is_builtin(node, BUILTIN_get_sub_group_id) ||
           node_is_builtin(node, BUILTIN_get_sub_group_local_id) ||
           node_is_builtin(node, BUILTIN_get_global_linear_id) || node_is_builtin(node, BUILTIN_get_local_linear_id);
}

static bool taint(Control *control, const Var *var, const Node *value) {
    if (!var || control->from_id[var->id] || !node_find_reachable(value, is_id, control)) return false;
    return control->from_id[var->id] = true;
}

static void trace_ids(Control *control) {
    const NodeList *nodes = &control->search->c->program->nodes;
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t id = 1; id < nodes->count; id++) {
            const Node *node = nodes->at[id];
            if (node->kind == NODE_DECLARE) changed |= taint(control, node->var, node->init);
            if (node->kind == NODE_ASSIGN) changed |= taint(control, node_changed_var(node), node->right);
            for (size_t i = 0; node->kind == NODE_CALL && i < node->items.count; i++)
                changed |= taint(control, node->callee->parameters.at[i], node->items.at[i]);
        }
    }
}

static bool is_barrier(const Node *node) {
    return node_is_builtin(node, BUILTIN_barrier) || node_is_builtin(node, BUILTIN_work_group_barrier) ||
           (node->kind == NODE_CALL && node_synchronises(node->callee->body));
}

static bool is_collective(const Node *node) {
    return node_joins_group(node) && builtin_info(node->builtin)->feature >= FEATURE_COLLECTIVES;
}

static bool is_jump_back(const Node *node) {
    return node->kind == NODE_GOTO && node->target->id < node->id;
}

/* NULL for a node that does not steer control. */
static const char *construct_name(const Node *node) {
    if (is_barrier(node)) return "a barrier";
    if (is_collective(node))
        return builtin_uses_sub_groups(node->builtin) ? "a sub-group function" : "a work-group function";
    if (node_is_loop(node) || is_jump_back(node)) return "a loop";
    switch (node->kind) {
    case NODE_IF: return "a branch";
    case NODE_SWITCH: return "a switch";
    case NODE_RETURN: return node->parent == node->function->body ? NULL : "a return";
    case NODE_BREAK: return node->target->kind == NODE_SWITCH ? NULL : "a jump";
    case NODE_GOTO:
    case NODE_CONTINUE: return "a jump";
    default: return NULL;
    }
}

static void add_pair(const Control *control, TraitKind kind, const char *name, const char *relation, const char *other,
                     Node *site) {
    trait_add(control->search, kind, string_format(control->search->arena, "%s %s %s", name, relation, other), site);
}

static bool is_outer_counter(const Node *node, const void *inner_loop) {
    if (node->kind != NODE_VAR) return false;
    for (const Node *outer = node_enclosing_loop(inner_loop); outer; outer = node_enclosing_loop(outer))
        if (node_uses(outer->cond, node->var) && node_may_change(outer, node->var) &&
            !node_may_change(inner_loop, node->var))
            return true;
    return false;
}

static bool has_condition(const Node *node) {
    return node_is_loop(node) || node->kind == NODE_IF || node->kind == NODE_SWITCH;
}

static bool is_steered_by_id(const Control *control, const Node *node) {
    return has_condition(node) && node_find_reachable(node->cond, is_id, control);
}

static bool is_sub_group_id(const Node *node, const void *unused) {
    (void)unused;
    return node_is_builtin(node, BUILTIN_get_sub_group_id);
}

static void note_condition(const Control *control, Node *node, const char *name) {
    if (is_steered_by_id(control, node)) add_pair(control, TRAIT_ORDER, name, "on", "an id", node);
    if (node_is_loop(node) &&
        (node_find(node->cond, is_outer_counter, node) || node_find(node->init, is_outer_counter, node)))
        add_pair(control, TRAIT_NESTING, name, "on", "an outer loop's counter", node);
}

static void note_trips(const Control *control, Node *loop) {
    const Check *check = control->search->check;
    if (check->trace[(loop->kind == NODE_GOTO ? loop : loop->body)->id].runs < MANY_TRIPS) return;
    if (check->longest_work_item >= UINT16_MAX)
        trait_add(control->search, TRAIT_LENGTH, "a loop of more iterations than 16 bits count", loop);
    if (check->longest_work_item >= MANY_TRIPS)
        trait_add(control->search, TRAIT_LENGTH, "a loop of thousands of iterations", loop);
}

/* In the order of the text, and within one function. */
static void note_order(const Control *control, Node *node, const char *name) {
    for (size_t i = 0; i < control->barriers.count; i++) {
        const Node *barrier = control->barriers.at[i];
        if (barrier->function != node->function || node_is_within(barrier, node)) continue;
        bool is_before = node->id < barrier->id;
        if (is_before || !is_barrier(node))
            add_pair(control, TRAIT_ORDER, name, is_before ? "before" : "after", "a barrier", node);
    }
}

static bool synchronises_later(const Node *node, const void *earlier) {
    return node->id > ((const Node *)earlier)->id && (is_barrier(node) || is_collective(node));
}

static void note_construct(const Control *control, Node *node, const char *name) {
    trait_add(control->search, TRAIT_CONSTRUCT, name, node);
    /* A jump or a return always stands in a branch, unless it is dead code. */
    bool leaves = node->kind >= NODE_GOTO;
    for (const Node *above = node->parent; above; above = above->parent) {
        const char *outer = node_is_expression(above) ? NULL : construct_name(above);
        if (outer && !(leaves && above->kind == NODE_IF)) add_pair(control, TRAIT_NESTING, name, "in", outer, node);
        if (node_is_loop(node) && !control->barriers.count && !control->has_collective &&
            is_steered_by_id(control, above))
            trait_add(control->search, TRAIT_CONTEXT, trait_words(TRAIT_GUARDED_LOOP), node);
        if (is_collective(node) && has_condition(above) && node_find_reachable(above->cond, is_sub_group_id, NULL))
            trait_add(control->search, TRAIT_CONTEXT, trait_words(TRAIT_UNEVEN_SUB_GROUPS), node);
    }
    if (node->kind == NODE_CALL) add_pair(control, TRAIT_NESTING, name, "in", "a helper function", node);
    if (node_is_loop(node) || is_jump_back(node)) note_trips(control, node);
    if (has_condition(node)) note_condition(control, node, name);
    note_order(control, node, name);
    if (node->kind == NODE_RETURN && node_find(node->function->body, synchronises_later, node))
        trait_add(control->search, TRAIT_CONTEXT, trait_words(TRAIT_EARLY_RETURN), node);
}

static bool is_local_load(const Node *node, const void *unused) {
    (void)unused;
    return node_is_read(node) && node_is_lvalue(node) && node_space(node) == SPACE_LOCAL;
}

/* In the order of the text: a store to a private variable, then a barrier, then a use of that variable. */
static void note_kept_value(const Control *control, const Node *store, const Var *var, const Node *value) {
    if (!var || !value || var->space != SPACE_PRIVATE || control->barriers.count == 0) return;
    const NodeList *nodes = &control->search->c->program->nodes;
    bool crossed = false;
    for (size_t id = store->id; id < nodes->count && nodes->at[id]->function == store->function; id++) {
        Node *node = nodes->at[id];
        crossed |= node_is_builtin(node, BUILTIN_barrier);
        if (!crossed || node->kind != NODE_VAR || node->var != var) continue;
        Node *load = node_find(value, is_local_load, NULL);
        if (load) trait_add(control->search, TRAIT_NESTING, "a value from local memory kept across a barrier", load);
        trait_add(control->search, TRAIT_CONSTRUCT, "a value kept across a barrier", NULL);
        return;
    }
}

void find_control_traits(TraitSearch *search) {
    const Program *program = search->c->program;
    Control control = {.search = search, .from_id = NEW_ARRAY(search->arena, bool, program->vars.count)};
    trace_ids(&control);
    for (size_t id = 1; id < program->nodes.count; id++) {
        if (is_barrier(program->nodes.at[id])) list_push(search->arena, &control.barriers, program->nodes.at[id]);
        control.has_collective |= is_collective(program->nodes.at[id]);
    }
    for (size_t id = 1; id < program->nodes.count; id++) {
        Node *node = program->nodes.at[id];
        if (node->kind == NODE_DECLARE) note_kept_value(&control, node, node->var, node->init);
        if (node->kind == NODE_ASSIGN) note_kept_value(&control, node, node_changed_var(node), node->right);
        if (node->kind == NODE_CALL) trait_add(search, TRAIT_CONSTRUCT, "a helper function", node);
        if (node_is_builtin(node, BUILTIN_get_group_id)) trait_add(search, TRAIT_CONSTRUCT, "get_group_id", node);
        const char *name = construct_name(node);
        if (name) note_construct(&control, node, name);
    }
}
