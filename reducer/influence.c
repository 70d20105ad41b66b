/* A backward slice by variables: a statement matters if it has an effect of its own, or sets a variable that a
 * statement that matters reads. */
#include "reducer/influence.h"

#include "core/lang/query.h"

static bool is_store(const Node *node) {
    return node->kind == NODE_ASSIGN || node->kind == NODE_INCREMENT;
}

typedef struct {
    bool *matters; /* by node id */
    bool *read;    /* by variable id */
} Slice;

static bool builtin_has_effect(const Node *call) {
    if (call->type->kind == TYPE_VOID) return true;
    if (builtin_info(call->builtin)->group == GROUP_LOAD_STORE) return false;
    for (size_t i = 0; i < call->items.count; i++)
        if (call->items.at[i]->used_as->kind == TYPE_POINTER) return true;
    return false;
}

static bool has_effect(const Slice *slice, const Node *node) {
    const Var *var = node_changed_var(node);
    switch (node->kind) {
    case NODE_ASSIGN:
    case NODE_INCREMENT: return !var || var->address_taken || slice->read[var->id];
    case NODE_DECLARE: return slice->read[node->var->id];
    case NODE_BUILTIN: return builtin_has_effect(node);
    case NODE_BREAK:
    case NODE_CONTINUE:
    case NODE_CASE:
    case NODE_DEFAULT: return slice->matters[node->target->id];
    case NODE_CALL:
    case NODE_GOTO:
    case NODE_LABEL:
    case NODE_RETURN: return true;
    default: return false;
    }
}

/* Marks the node with its operands and headers, but not the statements in its blocks. */
static void mark_with_operands(Slice *slice, const Node *node) {
    slice->matters[node->id] = true;
    if (node->kind == NODE_VAR) slice->read[node->var->id] = true;
    if (node->kind == NODE_BLOCK && !(node->parent && node->parent->kind == NODE_STATEMENT_VALUE)) return;
    for (size_t i = 0, count = node_child_count(node); i < count; i++) mark_with_operands(slice, node_child(node, i));
}

const bool *influence_find(Arena *arena, const Program *program) {
    Slice slice = {.matters = NEW_ARRAY(arena, bool, program->nodes.count),
                   .read = NEW_ARRAY(arena, bool, program->vars.count)};
    for (bool grew = true; grew;) {
        grew = false;
        for (size_t id = program->nodes.count; id-- > 1;) {
            const Node *node = program->nodes.at[id];
            if (slice.matters[id] || !has_effect(&slice, node)) continue;
            for (; node; node = node->parent) mark_with_operands(&slice, node);
            grew = true;
        }
    }
    return slice.matters;
}

bool function_is_launched(const Case *c, const Function *function) {
    for (size_t i = 0; function->is_kernel && i < c->launches.count; i++)
        if (string_equal(c->launches.at[i].kernel, function->name)) return true;
    return false;
}

static bool is_trivial(const Node *node, unsigned depth) {
    if (depth == 0) return false;
    switch (node->kind) {
    case NODE_LITERAL: return true;
    case NODE_BUILTIN: return builtin_info(node->builtin)->group == GROUP_WORK_ITEM;
    case NODE_VAR: {
        const Node *declaration = node->var->declaration;
        if (node->var->assigned || node->var->address_taken) return false;
        return !declaration || (declaration->init && is_trivial(declaration->init, depth - 1));
    }
    case NODE_CAST:
    case NODE_UNARY: return is_trivial(node->operand, depth - 1);
    case NODE_INDEX:
    case NODE_BINARY: return is_trivial(node->left, depth - 1) && is_trivial(node->right, depth - 1);
    default: return false;
    }
}

static bool may_be_global(Space space) {
    return space == SPACE_GLOBAL || space == SPACE_GENERIC;
}

static bool may_store_output(const Node *call) {
    if (call->builtin == BUILTIN_printf) return true;
    if (builtin_info(call->builtin)->group == GROUP_IMAGE) return call->type->kind == TYPE_VOID;
    for (size_t i = 0; i < call->items.count; i++) {
        const Type *type = call->items.at[i]->used_as;
        if (type->kind == TYPE_POINTER && may_be_global(type->space)) return builtin_has_effect(call);
    }
    return false;
}

Output influence_output(const Case *c) {
    const Program *program = c->program;
    enum { TRIVIAL_DEPTH = 4 };
    if (c->commands.count > 0) return OUTPUT_COMPUTED;
    Output output = OUTPUT_NONE;
    for (size_t id = 1; id < program->nodes.count; id++) {
        const Node *node = program->nodes.at[id];
        if (!node->function || (!node->function->calls && !function_is_launched(c, node->function))) continue;
        if (node->kind == NODE_BUILTIN && may_store_output(node)) return OUTPUT_COMPUTED;
        if (!is_store(node) || !may_be_global(node_space(node->left))) continue;
        bool unconditional = node->function->is_kernel && node->parent == node->function->body;
        if (!unconditional || node->op != OP_NONE || !is_trivial(node->right, TRIVIAL_DEPTH)) return OUTPUT_COMPUTED;
        output = OUTPUT_TRIVIAL;
    }
    return output;
}
