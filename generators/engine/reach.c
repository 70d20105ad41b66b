/* A backward slice from the stores to buffers. It ignores the order of statements and takes a store through a
 * pointer to matter, which is roughly what an optimiser can tell too: what is outside the slice, it deletes. */
#include "generators/engine/reach.h"

#include "core/lang/query.h"

typedef struct {
    const NodeTrace *trace;
    bool *nodes, *vars, *functions; /* by id */
    bool grew;
} Slice;

static void mark(Slice *slice, bool *flag) {
    slice->grew |= !*flag;
    *flag = true;
}

static void mark_expression(Slice *slice, const Node *node) {
    if (!node || !slice->trace[node->id].runs) return;
    mark(slice, &slice->nodes[node->id]);
    if (node->kind == NODE_VAR) mark(slice, &slice->vars[node->var->id]);
    if (node->kind == NODE_CALL) mark(slice, &slice->functions[node->callee->id]);
    for (size_t i = 0; i < node_child_count(node); i++) mark_expression(slice, node_child(node, i));
}

/* With the conditions that decide whether it runs. */
static void mark_effect(Slice *slice, const Node *effect) {
    mark_expression(slice, effect);
    for (const Node *above = effect->parent; above && !slice->nodes[above->id]; above = above->parent) {
        mark(slice, &slice->nodes[above->id]);
        bool branches = above->kind == NODE_IF || above->kind == NODE_SWITCH || above->kind == NODE_CONDITIONAL;
        if (branches || node_is_loop(above)) mark_expression(slice, above->cond);
    }
    if (effect->function) mark(slice, &slice->functions[effect->function->id]);
}

static bool store_matters(const Slice *slice, const Node *target) {
    const Var *var = node_base_var(target);
    if (!var || slice->vars[var->id]) return true;
    return target->kind != NODE_VAR && (var->type->kind == TYPE_POINTER || var->type->kind == TYPE_RECORD);
}

static bool builtin_matters(const Node *call) {
    return builtin_info(call->builtin)->group == GROUP_ATOMIC || call->builtin == BUILTIN_printf ||
           call->type->kind == TYPE_VOID || call->type->kind == TYPE_EVENT;
}

static bool matters(const Slice *slice, const Node *node) {
    switch (node->kind) {
    case NODE_ASSIGN:
    case NODE_INCREMENT: return store_matters(slice, node->operand);
    case NODE_DECLARE: return slice->vars[node->var->id];
    case NODE_BUILTIN: return builtin_matters(node);
    case NODE_CALL: return slice->functions[node->callee->id];
    case NODE_BREAK:
    case NODE_CONTINUE: return slice->nodes[node->target->id];
    case NODE_GOTO:
    case NODE_RETURN: return slice->functions[node->function->id];
    default: return false;
    }
}

bool *reach_outputs(Arena *arena, const Case *c, const Check *check) {
    const Program *program = c->program;
    Slice slice = {.trace = check->trace,
                   .nodes = NEW_ARRAY(arena, bool, program->nodes.count),
                   .vars = NEW_ARRAY(arena, bool, program->vars.count),
                   .functions = NEW_ARRAY(arena, bool, program->functions.count)};
    do {
        slice.grew = false;
        for (size_t id = program->nodes.count; id-- > 1;) {
            const Node *node = program->nodes.at[id];
            if (!slice.nodes[id] && slice.trace[id].runs && matters(&slice, node)) mark_effect(&slice, node);
        }
    } while (slice.grew);
    return slice.nodes;
}
