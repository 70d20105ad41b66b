/* The constructors of build.h. */
#include "core/lang/build.h"

#include "core/lang/query.h"
#include <string.h>

NodeList nodes_from(Arena *arena, Node *const *nodes, size_t count) {
    NodeList list = {0};
    for (size_t i = 0; i < count; i++)
        if (nodes[i]) list_push(arena, &list, nodes[i]);
    return list;
}

static Node *make(Arena *arena, Node node) {
    return node_retype(arena, arena_copy(arena, &node, sizeof node));
}

Node *node_new(Arena *arena, NodeKind kind) {
    Node *node = NEW(arena, Node);
    node->kind = kind;
    node->type = node->used_as = type_void;
    return node;
}

Node *node_literal(Arena *arena, const Type *type, uint64_t bits) {
    if (type->kind == TYPE_SCALAR) bits = scalar_wrap(type->scalar, bits);
    return make(arena, (Node){.kind = NODE_LITERAL, .named_type = type, .bits = bits});
}

static Node *in_every_lane(Arena *arena, const Type *type, uint64_t bits) {
    if (type->kind != TYPE_VECTOR) return node_literal(arena, type, bits);
    return node_vector(arena, type, NODES(arena, node_literal(arena, type_scalar(type->scalar), bits)));
}

Node *node_number(Arena *arena, const Type *type, int64_t value) {
    return type_is_floating(type) ? node_real(arena, type, (double)value) : in_every_lane(arena, type, (uint64_t)value);
}

Node *node_real(Arena *arena, const Type *floating, double value) {
    return in_every_lane(arena, floating, scalar_from_real(floating->scalar, value));
}

Node *node_string(Arena *arena, const char *string) {
    Node *node = node_literal(arena, type_pointer(arena, type_scalar(SCALAR_CHAR), SPACE_CONSTANT, QUAL_CONST), 0);
    node->string = string;
    return node;
}

Node *node_int(Arena *arena, int value) {
    return node_number(arena, type_int, value);
}

Node *node_zero(Arena *arena, const Type *type) {
    if (type->kind != TYPE_ARRAY && type->kind != TYPE_RECORD) return node_number(arena, type, 0);
    if (type->kind == TYPE_RECORD && type->record->fields.count == 0) return node_init_list(arena, (NodeList){0});
    const Type *first = type->kind == TYPE_ARRAY ? type->target : type->record->fields.at[0]->type;
    bool plain = first->kind == TYPE_SCALAR || first->kind == TYPE_POINTER;
    return node_init_list(arena, NODES(arena, plain ? node_int(arena, 0) : node_zero(arena, first)));
}

Node *node_var(Arena *arena, Var *var) {
    return make(arena, (Node){.kind = NODE_VAR, .var = var});
}

Node *node_unary(Arena *arena, Op op, Node *operand) {
    return make(arena,
                (Node){.kind = op >= OP_PRE_INCREMENT ? NODE_INCREMENT : NODE_UNARY, .op = op, .operand = operand});
}

Node *node_binary(Arena *arena, Op op, Node *left, Node *right) {
    return make(arena, (Node){.kind = NODE_BINARY, .op = op, .left = left, .right = right});
}

Node *node_assign(Arena *arena, Op op, Node *left, Node *right) {
    return make(arena, (Node){.kind = NODE_ASSIGN, .op = op, .left = left, .right = right});
}

Node *node_conditional(Arena *arena, Node *cond, Node *then, Node *otherwise) {
    return make(arena, (Node){.kind = NODE_CONDITIONAL, .cond = cond, .then = then, .otherwise = otherwise});
}

Node *node_address(Arena *arena, Node *operand) {
    return make(arena, (Node){.kind = NODE_ADDRESS, .operand = operand});
}

Node *node_deref(Arena *arena, Node *operand) {
    return make(arena, (Node){.kind = NODE_DEREF, .operand = operand});
}

Node *node_index(Arena *arena, Node *base, Node *index) {
    return make(arena, (Node){.kind = NODE_INDEX, .left = base, .right = index});
}

Node *node_member(Arena *arena, Node *operand, Field *field) {
    return make(arena, (Node){.kind = NODE_MEMBER, .operand = operand, .field = field});
}

Node *node_swizzle(Arena *arena, Node *operand, const uint8_t *lane, unsigned lanes) {
    Node node = {.kind = NODE_SWIZZLE, .operand = operand, .lanes = lanes};
    memcpy(node.lane, lane, lanes < MAX_LANES ? lanes : MAX_LANES);
    return make(arena, node);
}

Node *node_lane(Arena *arena, Node *operand, unsigned lane) {
    return node_swizzle(arena, operand, &(uint8_t){(uint8_t)lane}, 1);
}

Node *node_cast(Arena *arena, const Type *type, Node *operand) {
    return make(arena, (Node){.kind = NODE_CAST, .named_type = type, .operand = operand});
}

Node *node_convert(Arena *arena, const Type *type, bool saturate, Rounding rounding, Node *operand) {
    return make(
        arena,
        (Node){
            .kind = NODE_CONVERT, .named_type = type, .saturate = saturate, .rounding = rounding, .operand = operand});
}

Node *node_reinterpret(Arena *arena, const Type *type, Node *operand) {
    return make(arena, (Node){.kind = NODE_REINTERPRET, .named_type = type, .operand = operand});
}

Node *node_vector(Arena *arena, const Type *type, NodeList items) {
    return make(arena, (Node){.kind = NODE_VECTOR, .named_type = type, .items = items});
}

Node *node_call(Arena *arena, Function *callee, NodeList arguments) {
    return make(arena, (Node){.kind = NODE_CALL, .callee = callee, .items = arguments});
}

Node *node_builtin(Arena *arena, Builtin builtin, NodeList arguments) {
    return make(arena, (Node){.kind = NODE_BUILTIN, .builtin = builtin, .lanes = 1, .items = arguments});
}

Node *node_vload(Arena *arena, Builtin builtin, unsigned lanes, Node *offset, Node *pointer) {
    return make(
        arena,
        (Node){.kind = NODE_BUILTIN, .builtin = builtin, .lanes = lanes, .items = NODES(arena, offset, pointer)});
}

Node *node_work_item(Arena *arena, Builtin builtin, unsigned dimension) {
    Node *argument = builtin == BUILTIN_get_work_dim ? NULL : node_int(arena, (int)dimension);
    return node_builtin(arena, builtin, NODES(arena, argument));
}

Node *node_barrier(Arena *arena, unsigned fences) {
    return node_builtin(arena, BUILTIN_barrier, NODES(arena, node_int(arena, (int)fences)));
}

Node *node_init_list(Arena *arena, NodeList items) {
    return make(arena, (Node){.kind = NODE_INIT_LIST, .items = items});
}

Node *node_coerce(Arena *arena, const Type *type, Node *operand) {
    if (type_equal(operand->type, type)) return operand;
    if (operand->type->kind == TYPE_VECTOR) return node_convert(arena, type, false, ROUND_DEFAULT, operand);
    return node_cast(arena, type, operand);
}

Var *var_new(Arena *arena, const char *name, const Type *type, Space space) {
    Var *var = NEW(arena, Var);
    *var = (Var){.name = name, .type = type, .space = space};
    return var;
}

Node *node_block(Arena *arena, NodeList items) {
    return make(arena, (Node){.kind = NODE_BLOCK, .items = items});
}

Node *node_as_block(Arena *arena, Node *body) {
    return body && body->kind == NODE_BLOCK ? body : node_block(arena, NODES(arena, body));
}

Node *node_declare(Arena *arena, Var *var, Node *init) {
    return make(arena, (Node){.kind = NODE_DECLARE, .var = var, .init = init});
}

Node *node_if(Arena *arena, Node *cond, Node *then, Node *otherwise) {
    if (otherwise) otherwise = node_as_block(arena, otherwise);
    return make(arena,
                (Node){.kind = NODE_IF, .cond = cond, .then = node_as_block(arena, then), .otherwise = otherwise});
}

Node *node_for(Arena *arena, Node *init, Node *cond, Node *step, Node *body) {
    return make(arena,
                (Node){.kind = NODE_FOR, .init = init, .cond = cond, .step = step, .body = node_as_block(arena, body)});
}

Node *node_loop(Arena *arena, NodeKind while_or_do, Node *cond, Node *body) {
    return make(arena, (Node){.kind = while_or_do, .cond = cond, .body = node_as_block(arena, body)});
}

Node *node_switch(Arena *arena, Node *cond, Node *body) {
    return make(arena, (Node){.kind = NODE_SWITCH, .cond = cond, .body = node_as_block(arena, body)});
}

Node *node_case(Arena *arena, uint64_t value) {
    return make(arena, (Node){.kind = NODE_CASE, .bits = value});
}

Node *node_label(Arena *arena, NodeKind label_or_goto, const char *label) {
    return make(arena, (Node){.kind = label_or_goto, .label = label});
}

Node *node_return(Arena *arena, Node *operand) {
    return make(arena, (Node){.kind = NODE_RETURN, .operand = operand});
}

Function *function_add(Arena *arena, Program *program, const char *name, const Type *result) {
    Function *function = NEW(arena, Function);
    *function = (Function){
        .name = name, .result = result, .body = node_as_block(arena, NULL), .id = (uint32_t)program->functions.count};
    function->body->function = function;
    list_push(arena, &program->functions, function);
    return function;
}

Function *function_add_identity(Arena *arena, Program *program, const Type *type) {
    Function *helper = function_add(arena, program, "pass", type);
    Var *parameter = var_new(arena, "value", type, SPACE_PRIVATE);
    list_push(arena, &helper->parameters, parameter);
    block_insert(arena, helper->body, 0, node_return(arena, node_var(arena, parameter)));
    return helper;
}

/* The tree edits of build.h. */

static void adopt(Node *node, Node *parent, Function *function) {
    node->parent = parent;
    node->function = function;
    for (size_t i = 0; i < node_child_count(node); i++) adopt(node_child(node, i), node, function);
}

void node_replace(Node *node, Node *replacement) {
    Node *parent = node->parent;
    Function *function = node->function;
    if (!parent) {
        if (function && function->body == node) function->body = replacement;
    } else {
        size_t index = node_index_in_parent(node);
        if (index < parent->items.count && replacement) parent->items.at[index] = replacement;
        if (index < parent->items.count && !replacement) list_remove(&parent->items, index);
        for (size_t i = 0; i < NODE_PARTS; i++)
            if (parent->part[i] == node) parent->part[i] = replacement;
    }
    if (replacement) adopt(replacement, parent, function);
}

void block_insert(Arena *arena, Node *block, size_t index, Node *added) {
    list_insert(arena, &block->items, index < block->items.count ? index : block->items.count, added);
    adopt(added, block, block->function);
}

void node_insert_before(Arena *arena, Node *statement, Node *added) {
    block_insert(arena, statement->parent, node_index_in_parent(statement), added);
}

void node_insert_after(Arena *arena, Node *statement, Node *added) {
    block_insert(arena, statement->parent, node_index_in_parent(statement) + 1, added);
}

void node_replace_with_all(Arena *arena, Node *statement, NodeList replacements) {
    Node *block = statement->parent;
    size_t index = node_index_in_parent(statement);
    node_replace(statement, NULL);
    for (size_t i = 0; i < replacements.count; i++) block_insert(arena, block, index + i, replacements.at[i]);
}

void node_substitute(Arena *arena, Node *root, const Var *var, const Node *value) {
    if (!root) return;
    if (root->kind == NODE_VAR && root->var == var) {
        Node *parent = root->parent;
        Function *function = root->function;
        *root = *node_clone(arena, value);
        adopt(root, parent, function);
        return;
    }
    for (size_t i = 0; i < node_child_count(root); i++) node_substitute(arena, node_child(root, i), var, value);
}
