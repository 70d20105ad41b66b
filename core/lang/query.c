#include "core/lang/query.h"

#include <string.h>

size_t node_child_count(const Node *node) {
    size_t count = node->items.count;
    for (size_t i = 0; i < NODE_PARTS; i++) count += node->part[i] != NULL;
    return count;
}

Node *node_child(const Node *node, size_t index) {
    for (size_t i = 0; i < NODE_PARTS; i++)
        if (node->part[i] && index-- == 0) return node->part[i];
    return node->items.at[index];
}

static void list_all(Arena *arena, const Node *node, NodeList *out) {
    list_push(arena, out, (Node *)node);
    for (size_t i = 0; i < node_child_count(node); i++) list_all(arena, node_child(node, i), out);
}

NodeList node_list_all(Arena *arena, const Node *root) {
    NodeList all = {0};
    if (root) list_all(arena, root, &all);
    return all;
}

Node *node_find(const Node *root, bool (*test)(const Node *node, const void *context), const void *context) {
    if (!root || test(root, context)) return (Node *)root;
    Node *found = NULL;
    for (size_t i = 0; !found && i < NODE_PARTS; i++) found = node_find(root->part[i], test, context);
    for (size_t i = 0; !found && i < root->items.count; i++) found = node_find(root->items.at[i], test, context);
    return found;
}

typedef LIST(const Function *) FunctionList;

typedef struct {
    Arena *arena;
    FunctionList *callees;
} CalleeSearch;

static bool note_callee(const Node *node, const void *context) {
    const CalleeSearch *search = context;
    if (node->kind != NODE_CALL) return false;
    for (size_t i = 0; i < search->callees->count; i++)
        if (search->callees->at[i] == node->callee) return false;
    list_push(search->arena, search->callees, node->callee);
    return false;
}

Node *node_find_reachable(const Node *root, bool (*test)(const Node *node, const void *context), const void *context) {
    Arena scratch = {0};
    FunctionList callees = {0};
    Node *found = NULL;
    for (size_t next = 0; root && !found; next++) {
        found = node_find(root, test, context);
        node_find(root, note_callee, &(CalleeSearch){&scratch, &callees});
        root = next < callees.count ? callees.at[next]->body : NULL;
    }
    arena_free(&scratch);
    return found;
}

size_t node_count(const Node *root) {
    if (!root) return 0;
    size_t count = 1;
    for (size_t i = 0; i < node_child_count(root); i++) count += node_count(node_child(root, i));
    return count;
}

static bool same_fields(const Node *a, const Node *b) {
    if (a->kind != b->kind || a->op != b->op || a->bits != b->bits || a->items.count != b->items.count) return false;
    if (a->var != b->var || a->field != b->field || a->callee != b->callee || !string_equal(a->label, b->label))
        return false;
    if (a->builtin != b->builtin || a->rounding != b->rounding || a->saturate != b->saturate || a->lanes != b->lanes)
        return false;
    if (a->kind == NODE_SWIZZLE && memcmp(a->lane, b->lane, a->lanes) != 0) return false;
    return a->named_type && b->named_type ? type_equal(a->named_type, b->named_type) : a->named_type == b->named_type;
}

bool node_equal(const Node *a, const Node *b) {
    if (!a || !b) return a == b;
    bool equal =
        same_fields(a, b) && (a->string && b->string ? string_equal(a->string, b->string) : a->string == b->string);
    for (size_t i = 0; equal && i < NODE_PARTS; i++) equal = node_equal(a->part[i], b->part[i]);
    for (size_t i = 0; equal && i < a->items.count; i++) equal = node_equal(a->items.at[i], b->items.at[i]);
    return equal;
}

bool node_is_expression(const Node *node) {
    return node->kind < NODE_BLOCK;
}

bool node_is_loop(const Node *node) {
    return node->kind == NODE_FOR || node->kind == NODE_WHILE || node->kind == NODE_DO;
}

bool node_is_builtin(const Node *node, Builtin builtin) {
    return node->kind == NODE_BUILTIN && node->builtin == builtin;
}

bool node_is_c11_atomic(const Node *node) {
    return node->kind == NODE_BUILTIN && builtin_letter(node->builtin, 0) == 'T';
}

MemoryScope node_memory_scope(const Node *call) {
    size_t last = call->items.count - 1;
    if (builtin_letter(call->builtin, last) == 'S') return (MemoryScope)call->items.at[last]->bits;
    return node_is_c11_atomic(call) && call->builtin != BUILTIN_atomic_init ? SCOPE_DEVICE : SCOPE_WORK_GROUP;
}

bool node_uses_sub_groups(const Node *node) {
    if (node->kind != NODE_BUILTIN) return false;
    return builtin_uses_sub_groups(node->builtin) || (node->items.count && node_memory_scope(node) == SCOPE_SUB_GROUP);
}

bool node_is_statement(const Node *node) {
    return node->parent && node->parent->kind == NODE_BLOCK;
}

/* A member, lanes or an element of its first child, as opposed to what a pointer leads to. */
static bool selects_a_part(const Node *node) {
    return node->kind == NODE_MEMBER || node->kind == NODE_SWIZZLE ||
           (node->kind == NODE_INDEX && node->left->type->kind != TYPE_POINTER);
}

static const Node *whole_object(const Node *node) {
    while (selects_a_part(node)) node = node->operand;
    return node;
}

bool node_is_lvalue(const Node *node) {
    NodeKind kind = whole_object(node)->kind;
    return kind == NODE_VAR || kind == NODE_DEREF || kind == NODE_INDEX || kind == NODE_COMPOUND_LITERAL;
}

bool node_is_read(const Node *node) {
    const Node *parent = node->parent;
    if (!parent || !node_is_expression(node) || node->kind == NODE_INIT_LIST) return false;
    if (node->type->kind == TYPE_VOID || node->type->kind == TYPE_ARRAY) return false;
    switch (parent->kind) {
    case NODE_BLOCK:
        return parent->parent && parent->parent->kind == NODE_STATEMENT_VALUE &&
               node == parent->items.at[parent->items.count - 1];
    case NODE_FOR: return node == parent->cond;
    case NODE_BINARY: return parent->op != OP_COMMA || node == parent->right;
    case NODE_ASSIGN: return node == parent->right;
    case NODE_INCREMENT:
    case NODE_ADDRESS: return false;
    default: return !selects_a_part(parent) || node != parent->operand || !node_is_lvalue(node);
    }
}

/* The pointer type through which a whole object is reached, or NULL. */
static const Type *reaching_pointer(const Node *object) {
    if (object->kind != NODE_DEREF && object->kind != NODE_INDEX) return NULL;
    return object->operand->type->kind == TYPE_POINTER ? object->operand->type : NULL;
}

static bool is_first_element(const Node *node) {
    return node->kind == NODE_DEREF && node->operand->type->kind == TYPE_ARRAY;
}

Space node_space(const Node *lvalue) {
    if (selects_a_part(lvalue) || is_first_element(lvalue)) return node_space(lvalue->operand);
    if (reaching_pointer(lvalue)) return reaching_pointer(lvalue)->space;
    return lvalue->kind == NODE_VAR ? lvalue->var->space : SPACE_PRIVATE;
}

Qualifiers node_qualifiers(const Node *lvalue) {
    Qualifiers own = lvalue->kind == NODE_MEMBER ? lvalue->field->qualifiers : 0;
    if (selects_a_part(lvalue) || is_first_element(lvalue)) return own | node_qualifiers(lvalue->operand);
    if (reaching_pointer(lvalue)) return reaching_pointer(lvalue)->qualifiers;
    return lvalue->kind == NODE_VAR ? lvalue->var->qualifiers : 0;
}

Var *node_base_var(const Node *node) {
    switch (node->kind) {
    case NODE_VAR: return node->var;
    case NODE_INDEX:
    case NODE_MEMBER:
    case NODE_SWIZZLE:
    case NODE_DEREF:
    case NODE_ADDRESS: return node_base_var(node->operand);
    case NODE_CAST:
    case NODE_INCREMENT: return node->type->kind == TYPE_POINTER ? node_base_var(node->operand) : NULL;
    case NODE_BINARY:
        if (node->type->kind != TYPE_POINTER) return NULL;
        return node_base_var(node->op == OP_COMMA || type_is_integer(node->left->type) ? node->right : node->left);
    default: return NULL;
    }
}

Var *node_named_var(const Node *lvalue) {
    const Node *object = whole_object(lvalue);
    return object->kind == NODE_VAR ? object->var : NULL;
}

Var *node_changed_var(const Node *node) {
    return node->kind == NODE_ASSIGN || node->kind == NODE_INCREMENT ? node_named_var(node->operand) : NULL;
}

Var *node_exposed_var(const Node *node, const Node *child) {
    bool decays = child->type->kind == TYPE_ARRAY && node->kind != NODE_INDEX;
    if (node->kind != NODE_ADDRESS && !decays) return NULL;
    const Node *object = whole_object(child);
    return object->kind == NODE_VAR ? object->var : NULL;
}

static bool is_kind(const Node *node, const void *kind) {
    return node->kind == *(const NodeKind *)kind;
}

bool node_ends_in_return(const Node *block) {
    return block->items.count > 0 && block->items.at[block->items.count - 1]->kind == NODE_RETURN;
}

bool node_has_kind(const Node *root, NodeKind kind) {
    return node_find(root, is_kind, &kind);
}

static bool names_var(const Node *node, const void *var) {
    return node->kind == NODE_VAR && node->var == var;
}

bool node_uses(const Node *root, const Var *var) {
    return node_find(root, names_var, var);
}

static bool changes_var(const Node *node, const void *var) {
    for (size_t i = 0; i < node_child_count(node); i++)
        if (node_exposed_var(node, node_child(node, i)) == var) return true;
    return node_changed_var(node) == var;
}

bool node_may_change(const Node *root, const Var *var) {
    return node_find(root, changes_var, var);
}

static bool is_effect(const Node *node, const void *unused) {
    (void)unused;
    if (node->kind != NODE_BUILTIN)
        return node->kind == NODE_ASSIGN || node->kind == NODE_INCREMENT || node->kind == NODE_CALL ||
               node->kind == NODE_STATEMENT_VALUE;
    const BuiltinInfo *info = builtin_info(node->builtin);
    return node->type->kind == TYPE_VOID || info->memory == MEMORY_WRITES || info->peers >= PEERS_JOINS_GROUP;
}

bool node_has_effects(const Node *root) {
    return node_find(root, is_effect, NULL);
}

bool node_joins_group(const Node *node) {
    return node->kind == NODE_BUILTIN && builtin_info(node->builtin)->peers >= PEERS_JOINS_GROUP;
}

static bool is_group_call(const Node *node, const void *unused) {
    (void)unused;
    return node_joins_group(node);
}

bool node_synchronises(const Node *root) {
    return node_find_reachable(root, is_group_call, NULL);
}

static bool is_same_node(const Node *node, const void *other) {
    return node == other;
}

static bool jumps_to(const Node *node, const void *label) {
    return node->kind == NODE_GOTO && node->label == label;
}

static bool is_label(const Node *node, const void *label) {
    return node->kind == NODE_LABEL && node->label == label;
}

typedef struct {
    const Node *root;
    const char *label;
} LabelSearch;

static bool jumps_in(const Node *node, const void *context) {
    const LabelSearch *search = context;
    return jumps_to(node, search->label) && !node_find(search->root, is_same_node, node);
}

static bool crosses(const Node *node, const Node *root, bool in_loop, bool in_switch) {
    switch (node->kind) {
    case NODE_RETURN: return true;
    case NODE_BREAK: return !in_loop && !in_switch;
    case NODE_CONTINUE: return !in_loop;
    case NODE_CASE:
    case NODE_DEFAULT: return !in_switch;
    case NODE_GOTO: return !node_find(root, is_label, node->label);
    case NODE_LABEL:
        return node->function && node_find(node->function->body, jumps_in, &(LabelSearch){root, node->label});
    default:
        for (size_t i = 0; i < node_child_count(node); i++)
            if (crosses(node_child(node, i), root, in_loop || node_is_loop(node),
                        in_switch || node->kind == NODE_SWITCH))
                return true;
        return false;
    }
}

bool node_has_outside_jump(const Node *root) {
    return root && crosses(root, root, false, false);
}

bool node_is_within(const Node *node, const Node *ancestor) {
    while (node && node != ancestor) node = node->parent;
    return node != NULL;
}

Node *node_statement(const Node *node) {
    while (node && !node_is_statement(node)) node = node->parent;
    return (Node *)node;
}

Node *node_enclosing_loop(const Node *node) {
    Node *above = node->parent;
    while (above && !node_is_loop(above)) above = above->parent;
    return above;
}

size_t node_index_in_parent(const Node *item) {
    size_t index = 0;
    while (index < item->parent->items.count && item->parent->items.at[index] != item) index++;
    return index;
}

VarList node_scope(Arena *arena, const Program *program, const Node *node) {
    VarList scope = {0};
    const Function *function = node->function;
    for (; node->parent; node = node->parent) {
        const Node *parent = node->parent;
        if (parent->kind == NODE_FOR && parent->init && parent->init != node && parent->init->kind == NODE_DECLARE)
            list_push(arena, &scope, parent->init->var);
        for (size_t i = parent->kind == NODE_BLOCK ? node_index_in_parent(node) : 0; i-- > 0;)
            if (parent->items.at[i]->kind == NODE_DECLARE) list_push(arena, &scope, parent->items.at[i]->var);
    }
    for (size_t i = 0; function && i < function->parameters.count; i++)
        list_push(arena, &scope, function->parameters.at[i]);
    for (size_t i = 0; i < program->globals.count && program->globals.at[i] != node; i++)
        list_push(arena, &scope, program->globals.at[i]->var);
    return scope;
}

size_t parameter_index(const Var *parameter) {
    size_t index = 0;
    while (parameter->function->parameters.at[index] != parameter) index++;
    return index;
}

const Node *program_side_entry(const Program *program) {
    for (size_t id = 1; id < program->nodes.count; id++) {
        const Node *node = program->nodes.at[id];
        bool is_goto = node->kind == NODE_GOTO;
        if (!is_goto && node->kind != NODE_CASE && node->kind != NODE_DEFAULT) continue;
        const Node *loop = node_enclosing_loop(is_goto ? node->target : node);
        if (loop && !node_is_within(is_goto ? node : node->target, loop)) return node;
    }
    return NULL;
}
