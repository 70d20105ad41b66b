/* What the address-space mutations share. */
#include "generators/space/move.h"

/* Each round carries a space through one more level of calls. */
enum { MOST_ROUNDS = 12 };

typedef struct {
    Arena *arena;
    Program *program;
    NodeList calls;
    bool changed;
} Carrier;

static bool space_of(const Node *value, Space *space) {
    if (value->type->kind != TYPE_POINTER && value->type->kind != TYPE_ARRAY) return false;
    *space = value->type->kind == TYPE_ARRAY ? node_space(value) : value->type->space;
    return true;
}

static void follow(Carrier *carrier, const Type **pointer, const Node *value) {
    Space space = SPACE_PRIVATE;
    if ((*pointer)->kind != TYPE_POINTER || !value || !space_of(value, &space) || space == (*pointer)->space) return;
    if ((*pointer)->space == SPACE_GENERIC && space != SPACE_CONSTANT) return;
    *pointer = type_pointer(carrier->arena, (*pointer)->target, space, (*pointer)->qualifiers);
    carrier->changed = true;
}

static void carry_within(Carrier *carrier, Function *function, Node *node) {
    for (size_t i = 0; i < node_child_count(node); i++) carry_within(carrier, function, node_child(node, i));
    switch (node->kind) {
    case NODE_CAST: follow(carrier, &node->named_type, node->operand); break;
    case NODE_DECLARE: follow(carrier, &node->var->type, node->init); break;
    case NODE_RETURN: follow(carrier, &function->result, node->operand); break;
    case NODE_CALL: list_push(carrier->arena, &carrier->calls, node); break;
    case NODE_ASSIGN:
        if (node->left->kind == NODE_VAR) follow(carrier, &node->left->var->type, node->right);
        break;
    default: break;
    }
    if (node_is_expression(node) && node->kind != NODE_INIT_LIST) node_retype(carrier->arena, node);
}

static bool pass_same_spaces(const Node *a, const Node *b) {
    for (size_t i = 0; i < a->items.count; i++) {
        Space first = SPACE_PRIVATE, second = SPACE_PRIVATE;
        if (space_of(a->items.at[i], &first) && space_of(b->items.at[i], &second) && first != second) return false;
    }
    return true;
}

static Function *copy_helper(Carrier *carrier, const Function *helper) {
    Arena *arena = carrier->arena;
    Function *copy = function_add(arena, carrier->program, helper->name, helper->result);
    copy->attributes = helper->attributes;
    node_replace(copy->body, node_clone(arena, helper->body));
    for (size_t i = 0; i < helper->parameters.count; i++) {
        Var *parameter = arena_copy(arena, helper->parameters.at[i], sizeof(Var));
        list_push(arena, &copy->parameters, parameter);
        node_substitute(arena, copy->body, helper->parameters.at[i], node_var(arena, parameter));
    }
    return copy;
}

/* The helper follows its first caller. The callers that differ share a copy, which a later round may split again. */
static void carry_into(Carrier *carrier, Function *helper) {
    const Node *first = NULL;
    Function *copy = NULL;
    for (size_t i = 0; i < carrier->calls.count; i++) {
        Node *call = carrier->calls.at[i];
        if (call->callee != helper) continue;
        if (!first) first = call;
        if (pass_same_spaces(first, call)) continue;
        if (!copy) copy = copy_helper(carrier, helper);
        call->callee = copy;
        carrier->changed = true;
    }
    for (size_t i = 0; first && i < helper->parameters.count; i++)
        follow(carrier, &helper->parameters.at[i]->type, first->items.at[i]);
}

void space_carry(Edit *edit) {
    Carrier carrier = {.arena = edit->arena, .program = edit->c->program, .changed = true};
    for (int round = 0; carrier.changed && round < MOST_ROUNDS; round++) {
        carrier.changed = false;
        carrier.calls.count = 0;
        size_t count = carrier.program->functions.count;
        for (size_t i = 0; i < count; i++)
            carry_within(&carrier, carrier.program->functions.at[i], carrier.program->functions.at[i]->body);
        for (size_t i = 0; i < count; i++)
            if (!carrier.program->functions.at[i]->is_kernel) carry_into(&carrier, carrier.program->functions.at[i]);
    }
}

void space_move(Edit *edit, const Var *var, const Node *place) {
    node_substitute(edit->arena, var->function->body, var, place);
    space_carry(edit);
}

const Type *space_slot_type(const Var *var, size_t *slots) {
    bool is_array = var->type->kind == TYPE_ARRAY;
    *slots = is_array ? var->type->length : 1;
    return is_array ? var->type->target : var->type;
}

void space_move_to_pool(Edit *edit, Node *declaration, Var *pool, Node *owner) {
    Arena *arena = edit->arena;
    Var *var = declaration->var;
    if (var->type->kind == TYPE_ARRAY) {
        Node *start = node_binary(arena, OP_MUL, owner, node_int(arena, (int)var->type->length));
        declaration->init = node_binary(arena, OP_ADD, node_var(arena, pool), start);
        var->type = declaration->init->type;
        space_carry(edit);
        return;
    }
    Node *place = node_index(arena, node_var(arena, pool), owner);
    Node *init = declaration->init;
    node_replace(declaration, init ? node_assign(arena, OP_NONE, node_var(arena, var), init) : NULL);
    space_move(edit, var, place);
}

bool space_is_plain_data(const Type *type) {
    type = type_element(type);
    if (type->kind != TYPE_RECORD)
        return type_is_numeric(type) && type->scalar != SCALAR_BOOL && type->scalar != SCALAR_HALF &&
               !type->address_sized;
    for (size_t i = 0; i < type->record->fields.count; i++)
        if (!space_is_plain_data(type->record->fields.at[i]->type)) return false;
    return true;
}

bool space_is_movable(const Node *site) {
    if (site->kind != NODE_DECLARE || !site->function) return false;
    const Var *var = site->var;
    return var->space == SPACE_PRIVATE && !var->qualifiers && !var->aligned && var->uses > 0 &&
           space_is_plain_data(var->type) && (!site->init || site->init->kind != NODE_INIT_LIST);
}

const Buffer *space_unwritten_buffer(const Edit *edit, const Node *site) {
    if (!site_is_kernel_parameter(site) || site->type->kind != TYPE_POINTER) return NULL;
    const Buffer *buffer = parameter_buffer(edit, site->var);
    return buffer && !buffer_is_written(edit->c, edit->check, buffer) ? buffer : NULL;
}

size_t space_copy_length(const Edit *edit, const Node *site, size_t most_bytes) {
    const Buffer *buffer = space_unwritten_buffer(edit, site);
    if (!buffer || buffer_size(buffer) > most_bytes || site->var->assigned || site->var->address_taken) return 0;
    const Type *element = site->type->target;
    if (!space_is_plain_data(element) || !type_size(element)) return 0;
    return buffer_size(buffer) / type_size(element);
}

Node *space_copy_loop(Arena *arena, Var *to, Var *from, size_t count, Node *first, Node *stride) {
    Var *i = var_new(arena, "i", type_uint, SPACE_PRIVATE);
    Node *copy = node_assign(arena, OP_NONE, node_index(arena, node_var(arena, to), node_var(arena, i)),
                             node_index(arena, node_var(arena, from), node_var(arena, i)));
    Node *cond = node_binary(arena, OP_LT, node_var(arena, i), node_int(arena, (int)count));
    return node_for(arena, node_declare(arena, i, first), cond, node_assign(arena, OP_ADD, node_var(arena, i), stride),
                    copy);
}

size_t space_local_length(const Edit *edit, const Var *parameter) {
    const Type *type = parameter->type;
    if (type->kind != TYPE_POINTER || type->space != SPACE_LOCAL || !space_is_plain_data(type->target)) return 0;
    LaunchList launches = kernel_launches(edit, parameter->function);
    size_t bytes = 0, each = type_size(type->target);
    for (size_t i = 0; i < launches.count; i++) {
        size_t size = launches.at[i]->arguments.at[parameter_index(parameter)].size;
        if (size > bytes) bytes = size;
    }
    return each ? (bytes + each - 1) / each : 0;
}
