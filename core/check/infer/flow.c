#include "core/check/infer/flow.h"

#include "core/lang/query.h"

Sources flow_parameter(size_t index) {
    size_t last = (size_t)__builtin_clzll(SOURCE_FIRST_PARAMETER);
    return (Sources)SOURCE_FIRST_PARAMETER << (index < last ? index : last);
}

Sources flow_query(const Node *node) {
    if (node_is_builtin(node, BUILTIN_get_local_size)) return SOURCE_LOCAL_SIZE;
    if (node_is_builtin(node, BUILTIN_get_global_size) || node_is_builtin(node, BUILTIN_get_num_groups))
        return SOURCE_GRID_SIZE;
    Sources id = node_is_builtin(node, BUILTIN_get_global_id)  ? SOURCE_GLOBAL_ID
                 : node_is_builtin(node, BUILTIN_get_local_id) ? SOURCE_LOCAL_ID
                 : node_is_builtin(node, BUILTIN_get_group_id) ? SOURCE_GROUP_ID
                                                               : 0;
    uint64_t dimension = 0;
    if (!id || !node_constant(node->items.at[0], &dimension)) return id;
    return dimension < 3 ? id << dimension : 0;
}

Sources flow_address(const Flow *flow, const Node *lvalue) {
    switch (lvalue->kind) {
    case NODE_INDEX: return flow_value(flow, lvalue->left) | flow_value(flow, lvalue->right);
    case NODE_DEREF: return flow_value(flow, lvalue->operand);
    case NODE_MEMBER:
    case NODE_SWIZZLE: return flow_address(flow, lvalue->operand);
    default: return 0;
    }
}

static bool reads_memory(const Node *builtin) {
    BuiltinGroup group = builtin_info(builtin->builtin)->group;
    return group == GROUP_LOAD_STORE || group == GROUP_ATOMIC || group == GROUP_IMAGE;
}

Sources flow_value(const Flow *flow, const Node *node) {
    if (node->type->kind == TYPE_ARRAY) return flow_address(flow, node);
    if (node->kind == NODE_ADDRESS) return flow_address(flow, node->operand);
    if (node->kind == NODE_CALL) return flow->results[node->callee->id];
    if (node->kind == NODE_BUILTIN && reads_memory(node)) return SOURCE_MEMORY;
    if (node_is_lvalue(node)) {
        const Var *var = node_named_var(node);
        if (!var || var->space == SPACE_LOCAL || var->address_taken) return SOURCE_MEMORY;
        return flow->variables[var->id] | flow_address(flow, node);
    }
    Sources sources = flow_query(node);
    for (size_t i = 0; i < node_child_count(node); i++) sources |= flow_value(flow, node_child(node, i));
    return sources;
}

Sources flow_conditions(const Flow *flow, const Node *node) {
    Sources sources = 0;
    for (const Node *above = node->parent; above; node = above, above = above->parent) {
        bool branches = above->kind == NODE_IF || above->kind == NODE_SWITCH || above->kind == NODE_CONDITIONAL;
        bool short_circuits = above->kind == NODE_BINARY && (above->op == OP_LOGICAL_AND || above->op == OP_LOGICAL_OR);
        const Node *condition = branches || node_is_loop(above) ? above->cond : short_circuits ? above->left : NULL;
        if (condition && condition != node) sources |= flow_value(flow, condition);
    }
    return sources;
}

static bool widen(Sources *sources, Sources more) {
    bool grows = (more & ~*sources) != 0;
    *sources |= more;
    return grows;
}

/* Returns whether it learnt anything. */
static bool propagate(const Flow *flow, const Node *node, bool with_conditions) {
    bool grew = false;
    for (size_t i = 0; node->kind == NODE_CALL && i < node->items.count; i++)
        grew |= widen(&flow->variables[node->callee->parameters.at[i]->id], flow_value(flow, node->items.at[i]));

    const Var *changed = node->kind == NODE_DECLARE ? node->var : node_changed_var(node);
    if (!changed && node->kind != NODE_RETURN) return grew;
    Sources sources = with_conditions && node->kind != NODE_DECLARE ? flow_conditions(flow, node) : 0;
    const Node *value = node->kind == NODE_ASSIGN ? node->right : node->operand;
    if (value) sources |= flow_value(flow, value);
    if (node->op != OP_NONE && node_enclosing_loop(node)) sources |= SOURCE_COUNTER;
    return widen(changed ? &flow->variables[changed->id] : &flow->results[node->function->id], sources);
}

Flow flow_read(Arena *arena, const Program *program, const Function *kernel, bool with_conditions) {
    Flow flow = {NEW_ARRAY(arena, Sources, program->vars.count), NEW_ARRAY(arena, Sources, program->functions.count)};
    for (size_t i = 0; i < kernel->parameters.count; i++)
        if (kernel->parameters.at[i]->type->kind != TYPE_POINTER)
            flow.variables[kernel->parameters.at[i]->id] = flow_parameter(i);
    for (bool grew = true; grew;) {
        grew = false;
        for (size_t id = 1; id < program->nodes.count; id++)
            grew |= propagate(&flow, program->nodes.at[id], with_conditions);
    }
    return flow;
}
