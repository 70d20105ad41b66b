/* Finds the initialised variables at a site, which of them are uniform, and how large they got. The answers need only
 * be right most of the time, because the checker has the last word. */
#include "generators/kit/scope.h"

#include "generators/kit/sink.h"
#include "generators/site.h"

enum { DEEPEST_DEFINITION = 8 };

static bool var_is_uniform(const Edit *edit, const Var *var, unsigned depth);

static bool is_uniform(const Edit *edit, const Node *node, unsigned depth) {
    if (!node || edit_trace(edit, node)->constant) return true;
    switch (node->kind) {
    case NODE_VAR: return var_is_uniform(edit, node->var, depth);
    case NODE_CALL: return false;
    case NODE_BUILTIN:
        if (node->builtin == BUILTIN_get_global_id || node->builtin == BUILTIN_get_local_id) return false;
        if (builtin_info(node->builtin)->group == GROUP_ATOMIC || builtin_info(node->builtin)->feature != FEATURE_CL12)
            return false;
        break;
    default: break;
    }
    for (size_t i = 0; i < node_child_count(node); i++)
        if (!is_uniform(edit, node_child(node, i), depth)) return false;
    return true;
}

static bool var_is_uniform(const Edit *edit, const Var *var, unsigned depth) {
    if (var->space == SPACE_CONSTANT) return true;
    if (var->space == SPACE_GLOBAL) return !var->assigned && !var->address_taken;
    if (var->address_taken || depth > DEEPEST_DEFINITION) return false;
    const Node *declaration = var->declaration;
    if (!declaration) return !var->assigned && var->function->is_kernel && !var->function->calls;
    if (!declaration->init || !is_uniform(edit, declaration->init, depth + 1)) return false;
    if (!var->assigned) return true;
    const Node *loop = declaration->parent;
    return loop->kind == NODE_FOR && !node_may_change(loop->body, var) && edit_trace(edit, loop->body)->convergent;
}

static bool is_sub_group_call(const Node *node, const void *context) {
    (void)context;
    return node->kind == NODE_BUILTIN && builtin_uses_sub_groups(node->builtin);
}

/* What a sub-group function gives differs from device to device, and must not reach an output. */
static bool is_of_sub_groups(const Var *var) {
    const Node *declaration = var->declaration;
    if (!declaration || !declaration->parent) return false;
    if (var->assigned && !kit_is_accumulator(var)) return node_find(declaration->parent, is_sub_group_call, NULL);
    return node_find(declaration, is_sub_group_call, NULL);
}

static bool is_initialised(const Var *var) {
    if (var->space == SPACE_LOCAL) return false;
    if (var->space == SPACE_GLOBAL) return !var->assigned && !var->address_taken; /* else reading it may race */
    return var->declaration ? var->declaration->init != NULL : true;
}

static bool holds_numbers(const Type *type) {
    if (type->kind == TYPE_ARRAY) type = type->target;
    return type_is_numeric(type);
}

/* The bound comes from the values that the variable was given and read with. */
static void find_bound(const Edit *edit, KitValue *value) {
    const Var *var = value->var;
    if (!type_is_scalar_integer(var->type)) return;
    const NodeList *nodes = &edit->c->program->nodes;
    for (size_t id = 1; id < nodes->count; id++) {
        const Node *node = nodes->at[id];
        bool is_use = node->kind == NODE_VAR && node->var == var;
        bool is_only_value = !var->assigned && var->declaration && var->declaration->init == node;
        const NodeTrace *trace = edit_trace(edit, node);
        if ((!is_use && !is_only_value) || !trace->has_value || !type_is_integer(node->type)) continue;
        value->bounded = trace->low <= INT32_MAX && trace->high <= INT32_MAX;
        if (!value->bounded) return;
        if (trace->high > value->high) value->high = trace->high;
    }
    bool is_counter = var->declaration && var->declaration->parent && var->declaration->parent->kind == NODE_FOR;
    if ((var->assigned && !is_counter) || var->address_taken) value->bounded = false;
}

/* Integer inputs that an earlier step added serve again, which keeps the list of arguments short. */
static void find_inputs(Kit *kit) {
    const Function *kernel = kit->function;
    if (!kernel->is_kernel || kernel->calls) return;
    for (size_t i = 0; i < kernel->parameters.count; i++) {
        Var *var = kernel->parameters.at[i];
        if (var->type->kind != TYPE_POINTER || !type_is_integer(var->type->target) || var->assigned) continue;
        const Buffer *buffer = parameter_buffer(kit->edit, var);
        if (buffer && buffer->readonly && buffer_size(buffer) == KIT_INPUT_ELEMENTS * type_size(var->type->target))
            list_push(kit->arena, &kit->inputs, (KitInput){.pointer = var});
    }
}

void kit_scan_scope(Kit *kit) {
    find_inputs(kit);
    VarList scope = node_scope(kit->arena, kit->edit->c->program, kit->site);
    for (size_t i = scope.count; i-- > 0;) {
        Var *var = scope.at[i];
        if (!holds_numbers(var->type) || !is_initialised(var)) continue;
        if (kit->edit->c->program->language >= 300 && is_of_sub_groups(var)) continue;
        KitValue value = {.var = var, .writable = kit_is_accumulator(var)};
        if (!value.writable) {
            value.uniform = var_is_uniform(kit->edit, var, 0);
            find_bound(kit->edit, &value);
        }
        list_push(kit->arena, &kit->values, value);
    }
}
