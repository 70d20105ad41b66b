/* Questions that mutations ask about a site, and about the launches that reach it. */
#include "generators/site.h"

bool site_is_kernel(const Edit *edit, const Node *site) {
    (void)edit;
    return site->function && site->function->is_kernel && site == site->function->body;
}

static bool wants_constant(const Node *node) {
    if (node->kind == NODE_DECLARE) return node->var->space == SPACE_CONSTANT;
    if (node->kind != NODE_BUILTIN) return false;
    BuiltinGroup group = builtin_info(node->builtin)->group;
    return group == GROUP_SYNC || group == GROUP_WORK_ITEM;
}

bool site_is_value(const Node *site) {
    if (!site->function || !node_is_expression(site) || !type_is_numeric(site->type) || !node_is_read(site))
        return false;
    if (!type_is_numeric(site->used_as)) return false; /* a null pointer constant */
    for (const Node *above = site->parent; above; above = above->parent)
        if (wants_constant(above)) return false;
    return true;
}

static bool sequences_operands(const Node *node) {
    return node->kind == NODE_CONDITIONAL || node->kind == NODE_STATEMENT_VALUE ||
           (node->kind == NODE_BINARY &&
            (node->op == OP_LOGICAL_AND || node->op == OP_LOGICAL_OR || node->op == OP_COMMA));
}

bool site_can_hoist(const Node *site) {
    const Node *statement = node_statement(site);
    if (!statement || statement == site || node_is_loop(statement) || node_has_effects(site)) return false;
    if (statement->kind == NODE_DECLARE && node_uses(site, statement->var)) return false;
    for (const Node *above = site->parent; above != statement->parent; above = above->parent)
        if (sequences_operands(above)) return false;
    return true;
}

bool site_range(const Edit *edit, const Node *site, int64_t *low, int64_t *high) {
    const NodeTrace *trace = edit_trace(edit, site);
    if (!type_is_scalar_integer(site->type) || !trace->has_value) return false;
    const int64_t most = 1 << 30;
    *low = (int64_t)trace->low;
    *high = (int64_t)trace->high;
    if (!scalar_is_signed(site->type->scalar) && trace->high > (uint64_t)most) return false;
    return *low >= -most && *high <= most;
}

bool site_is_access(const Node *site) {
    if (!site->function || !type_is_numeric(site->type) || site->type->scalar == SCALAR_BOOL) return false;
    return site->kind == NODE_DEREF || (site->kind == NODE_INDEX && site->left->type->kind != TYPE_VECTOR);
}

bool site_is_store(const Node *site) {
    if (site->kind != NODE_ASSIGN || site->op != OP_NONE || !node_is_statement(site)) return false;
    return !site->parent->parent || site->parent->parent->kind != NODE_STATEMENT_VALUE;
}

Node *site_plus(Arena *arena, const Node *node, int64_t amount) {
    Node *copy = node_clone(arena, node);
    if (amount == 0) return copy;
    bool small_literal = node->kind == NODE_LITERAL && type_is_scalar_integer(node->type) && node->bits < 1U << 20;
    if (small_literal && scalar_size(node->type->scalar) >= 4 && (int64_t)node->bits + amount >= 0)
        return node_number(arena, node->type, (int64_t)node->bits + amount);
    return node_binary(arena, amount > 0 ? OP_ADD : OP_SUB, copy,
                       node_int(arena, (int)(amount > 0 ? amount : -amount)));
}

NodeList function_reachable_nodes(Arena *arena, const Function *function) {
    NodeList nodes = node_list_all(arena, function->body);
    for (size_t i = 0; i < nodes.count; i++) {
        if (nodes.at[i]->kind != NODE_CALL) continue;
        const Node *body = nodes.at[i]->callee->body;
        bool listed = false;
        for (size_t j = 0; j < nodes.count; j++) listed |= nodes.at[j] == body;
        if (listed) continue;
        NodeList more = node_list_all(arena, body);
        for (size_t j = 0; j < more.count; j++) list_push(arena, &nodes, more.at[j]);
    }
    return nodes;
}

LaunchList kernel_launches(const Edit *edit, const Function *kernel) {
    LaunchList launches = {0};
    for (size_t i = 0; i < edit->c->launches.count; i++)
        if (string_equal(edit->c->launches.at[i].kernel, kernel->name))
            list_push(edit->arena, &launches, &edit->c->launches.at[i]);
    return launches;
}

bool site_is_kernel_parameter(const Node *site) {
    if (site->kind != NODE_VAR || site->var->declaration || !site->var->function) return false;
    return site->var->function->is_kernel && site->var->function->calls == 0;
}

Buffer *parameter_buffer(const Edit *edit, const Var *parameter) {
    LaunchList launches = kernel_launches(edit, parameter->function);
    Buffer *buffer = NULL;
    for (size_t i = 0; i < launches.count; i++) {
        const Argument *argument = &launches.at[i]->arguments.at[parameter_index(parameter)];
        if (argument->kind != ARGUMENT_BUFFER) return NULL;
        if (buffer && buffer != &edit->c->buffers.at[argument->buffer]) return NULL;
        buffer = &edit->c->buffers.at[argument->buffer];
    }
    return buffer;
}

void parameter_remove(Edit *edit, const Var *parameter) {
    size_t index = parameter_index(parameter);
    LaunchList launches = kernel_launches(edit, parameter->function);
    for (size_t i = 0; i < launches.count; i++) list_remove(&launches.at[i]->arguments, index);
    list_remove(&parameter->function->parameters, index);
}

bool buffer_is_written(const Case *c, const Check *check, const Buffer *buffer) {
    return allowed_is_written(&check->allowed[buffer - c->buffers.at]);
}

static bool add_part(Arena *arena, NodeList *parts, const Type *type, const uint8_t *bytes) {
    Node *part = initialiser_from_bytes(arena, type, bytes);
    if (part) list_push(arena, parts, part);
    return part != NULL;
}

Node *initialiser_from_bytes(Arena *arena, const Type *type, const uint8_t *bytes) {
    NodeList parts = {0};
    switch (type->kind) {
    case TYPE_SCALAR:
        if (type->scalar == SCALAR_BOOL || type->scalar == SCALAR_HALF) return NULL;
        return node_literal(arena, type, scalar_load(type->scalar, bytes));
    case TYPE_VECTOR:
        for (size_t i = 0; i < type->lanes; i++)
            if (!add_part(arena, &parts, type_scalar(type->scalar), bytes + i * scalar_size(type->scalar))) return NULL;
        return node_vector(arena, type, parts);
    case TYPE_ARRAY:
        for (size_t i = 0; i < type->length; i++)
            if (!add_part(arena, &parts, type->target, bytes + i * type_size(type->target))) return NULL;
        return node_init_list(arena, parts);
    case TYPE_RECORD:
        if (type->record->is_union) return NULL;
        for (size_t i = 0; i < type->record->fields.count; i++) {
            const Field *field = type->record->fields.at[i];
            if (!add_part(arena, &parts, field->type, bytes + field->offset)) return NULL;
        }
        return node_init_list(arena, parts);
    default: return NULL;
    }
}
