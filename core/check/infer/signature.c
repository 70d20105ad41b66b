#include "core/check/infer/signature.h"

#include "core/lang/query.h"

enum { LARGEST_GROUP = 256 };

bool role_is_stride(const Role *role) {
    return role->scales && !role->compared;
}

/* The dimensions in which a group is more than one work-item wide. */
static unsigned group_dimensions(const Signature *signature) {
    Sources local_ids = signature->asked & SOURCE_LOCAL_IDS;
    return (unsigned)__builtin_popcountll(local_ids ? local_ids : signature->asked & SOURCE_GLOBAL_IDS);
}

static void add_group_side(Arena *arena, Signature *signature, size_t side) {
    size_t items = side;
    for (unsigned d = 1; d < group_dimensions(signature) && items <= LARGEST_GROUP; d++) items *= side;
    for (size_t i = 0; i < signature->group_sides.count; i++)
        if (signature->group_sides.at[i] == side) return;
    if (side > 1 && items <= LARGEST_GROUP) list_push(arena, &signature->group_sides, side);
}

/* A __local array is usually as long as the group, or a little longer for a halo or for padding. */
static void add_tile_sides(Arena *arena, Signature *signature, const Type *tile) {
    size_t length = tile->length, side = 1;
    bool flattened = tile->target->kind != TYPE_ARRAY && group_dimensions(signature) > 1;
    while (side < LARGEST_GROUP && (flattened ? 4 * side * side : 2 * side) <= length) side *= 2;
    add_group_side(arena, signature, side);
    add_group_side(arena, signature, length);
}

static void read_group_sides(Arena *arena, Signature *signature) {
    static const size_t usual_sides[] = {16, 4, 8, 32, 64, 128, 256, 2};
    for (size_t i = 0; i < signature->program->vars.count; i++) {
        const Var *var = signature->program->vars.at[i];
        if (var->function == signature->kernel && var->space == SPACE_LOCAL && var->type->kind == TYPE_ARRAY)
            add_tile_sides(arena, signature, var->type);
    }
    if (signature->dimensions > 1) add_group_side(arena, signature, 4);
    for (size_t i = 0; i < COUNT_OF(usual_sides); i++) add_group_side(arena, signature, usual_sides[i]);
}

/* Whether the kernel does its work where the comparison holds, as in `if (i < n) work;`, and not where it fails, as in
 * `if (i >= n) return;`. */
static bool leads_to_work(const Node *comparison) {
    bool holds = true;
    const Node *above = comparison->parent;
    for (; above->op == OP_NOT || above->op == OP_LOGICAL_AND || above->op == OP_LOGICAL_OR; above = above->parent)
        holds ^= above->op == OP_NOT;
    if (above->kind != NODE_IF || above->otherwise || above->then->items.count != 1) return holds;
    NodeKind only = above->then->items.at[0]->kind;
    return holds ^ (only == NODE_RETURN || only == NODE_BREAK || only == NODE_CONTINUE);
}

/* Notes the n of `id < n` and of `id < n - margin`. */
static void read_bound(Signature *signature, const Flow *flow, const Node *comparison) {
    bool left_is_less = (comparison->op == OP_LT || comparison->op == OP_LE) == leads_to_work(comparison);
    const Node *bound = left_is_less ? comparison->right : comparison->left;
    Sources index = flow_value(flow, left_is_less ? comparison->left : comparison->right);
    while (bound->kind == NODE_BINARY && bound->op == OP_SUB) bound = bound->left;
    Sources limit = flow_value(flow, bound);
    unsigned dimensions = (index / SOURCE_GLOBAL_ID | (index / SOURCE_GROUP_ID & index / SOURCE_LOCAL_ID)) & 7;
    for (size_t i = 0; dimensions && i < signature->kernel->parameters.count; i++) {
        if (limit != flow_parameter(i)) continue;
        signature->roles[i].bounds |= dimensions;
        signature->roles[i].bounds_all |= __builtin_popcount(dimensions) > 1;
    }
}

static void read_product(Signature *signature, const Flow *flow, const Node *factor, const Node *other) {
    Sources stride = flow_value(flow, factor), index = flow_value(flow, other) & (SOURCE_IDS | SOURCE_COUNTER);
    for (size_t i = 0; i < signature->kernel->parameters.count; i++)
        if (stride == flow_parameter(i)) signature->roles[i].scales |= index;
}

static void read_roles(Signature *signature, const Flow *flow, const Node *node) {
    Sources compared = 0, phases = 0, address = 0;
    if (node->kind == NODE_BINARY && node->op >= OP_LT && node->op <= OP_GE) {
        read_bound(signature, flow, node);
        Sources left = flow_value(flow, node->left), right = flow_value(flow, node->right);
        compared = (left & SOURCE_IDS ? 0 : left) | (right & SOURCE_IDS ? 0 : right);
    }
    bool is_product = node->kind == NODE_BINARY && node->op == OP_MUL;
    if (is_product || node_is_builtin(node, BUILTIN_mul24) || node_is_builtin(node, BUILTIN_mad24)) {
        read_product(signature, flow, node_child(node, 0), node_child(node, 1));
        read_product(signature, flow, node_child(node, 1), node_child(node, 0));
    }
    if (node_is_loop(node) && node->cond && node_synchronises(node)) phases = flow_value(flow, node->cond);
    if (node->kind == NODE_INDEX || node->kind == NODE_DEREF) address = flow_address(flow, node);
    for (size_t i = 0; (compared | phases | address) && i < signature->kernel->parameters.count; i++) {
        Role *role = &signature->roles[i];
        role->compared |= (compared & flow_parameter(i)) != 0;
        role->bounds_phases |= (phases & flow_parameter(i)) != 0;
        if (address & flow_parameter(i)) role->beside |= address;
    }
}

static size_t target_size(const Type *pointer) {
    return pointer->target->kind == TYPE_VOID ? 1 : type_size(pointer->target);
}

static void read_stride_unit(Signature *signature, const Node *node) {
    if (node->kind != NODE_CAST || node->type->kind != TYPE_POINTER) return;
    const Type *from = node->operand->type;
    if (from->kind == TYPE_POINTER && target_size(from) == 1 && target_size(node->type) > signature->stride_unit)
        signature->stride_unit = target_size(node->type);
}

static bool takes_local_memory(const Function *kernel) {
    for (size_t i = 0; i < kernel->parameters.count; i++) {
        const Type *type = kernel->parameters.at[i]->type;
        if (type->kind == TYPE_POINTER && type->space == SPACE_LOCAL) return true;
    }
    return false;
}

Signature signature_read(Arena *arena, const Program *program, const Function *kernel) {
    Signature signature = {.program = program, .kernel = kernel, .dimensions = 1, .stride_unit = 1};
    signature.roles = NEW_ARRAY(arena, Role, kernel->parameters.count);
    Flow flow = flow_read(arena, program, kernel, false);
    for (size_t id = 1; id < program->nodes.count; id++) {
        signature.asked |= flow_query(program->nodes.at[id]);
        read_roles(&signature, &flow, program->nodes.at[id]);
        read_stride_unit(&signature, program->nodes.at[id]);
    }
    Sources asked = signature.asked, any_id = SOURCE_GLOBAL_ID | SOURCE_LOCAL_ID | SOURCE_GROUP_ID;
    for (unsigned d = 1; d < 3; d++)
        if (kernel->required_group[d] > 1 || (asked & any_id << d)) signature.dimensions = d + 1;
    signature.is_task = !kernel->required_group[0] && !(asked & SOURCE_IDS);
    signature.fixed_group = kernel->required_group[0] ||
                            ((asked & SOURCE_LOCAL_IDS) && !(asked & SOURCE_LOCAL_SIZE) && !takes_local_memory(kernel));
    read_group_sides(arena, &signature);
    return signature;
}
