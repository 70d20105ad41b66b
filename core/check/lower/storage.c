/* Decides where each variable lives. A register is fast; memory knows about addresses, lifetimes and single bytes. */
#include "core/check/lower/lower.h"

/* Whether a jump from outside the declaration's scope aims at this node inside it. */
static bool is_entered_from_outside(const Lowering *l, const Node *node, const Node *declaration) {
    const Node *block = declaration->parent;
    if (node->kind == NODE_CASE || node->kind == NODE_DEFAULT) return node->target->id < declaration->id;
    const Anchor *anchor = &l->anchors[node->id];
    return (anchor->first_goto && anchor->first_goto->id < declaration->id) ||
           (anchor->last_goto && !node_is_within(anchor->last_goto, block));
}

static bool may_be_bypassed(const Lowering *l, const Var *var) {
    const Node *block = var->declaration ? var->declaration->parent : NULL;
    if (!block || var->space != SPACE_PRIVATE || !l->anchors[block->id].holds_target) return false;
    const Node *target = l->anchors[var->declaration->id].next_target;
    for (; target && node_is_within(target, block); target = l->anchors[target->id].next_target)
        if (is_entered_from_outside(l, target, var->declaration)) return true;
    return false;
}

static bool needs_memory(const Var *var) {
    if (var->space != SPACE_PRIVATE || var->address_taken) return true;
    if (var->type->kind == TYPE_ARRAY || var->type->kind == TYPE_RECORD) return true;
    return var->declaration && node_uses(var->declaration->init, var);
}

const Node *pointer_cast_by(const Node *node) {
    bool is_cast = node->kind == NODE_CAST && type_is_scalar_integer(node->type);
    bool keeps_all = is_cast && type_size(node->type) == sizeof(uint64_t);
    return keeps_all && node->operand->used_as->kind == TYPE_POINTER ? node->operand : NULL;
}

static void defer_first_value(Lowering *l, const Var *var, Storage *storage) {
    const Node *init = var->declaration ? var->declaration->init : NULL;
    if (!init || var->assigned) return;
    if (init->kind == NODE_BUILTIN && builtin_info(init->builtin)->group == GROUP_PERMUTE &&
        var->type->kind == TYPE_SCALAR && type_equal(var->type, init->type))
        storage->has_value = register_permanent(l, sizeof(uint64_t));
    if (!type_is_scalar_integer(var->type) || !type_is_scalar_integer(init->type)) return;
    storage->holds_address = pointer_cast_by(init) && type_size(var->type) == sizeof(uint64_t);
    /* Past a barrier, it is no longer known what the atomic was concurrent with. */
    if (init->kind == NODE_BUILTIN && builtin_info(init->builtin)->group == GROUP_ATOMIC &&
        !node_synchronises(var->declaration->parent))
        storage->atomic_effect = register_permanent(l, sizeof(AtomicEffect));
}

Storage *storage_of(Lowering *l, const Var *var) {
    Storage *storage = &l->storage[var->id];
    if (storage->where) return storage;
    if (var->type->kind != TYPE_IMAGE && var->type->kind != TYPE_SAMPLER) {
        storage->bypassed = may_be_bypassed(l, var);
        storage->in_memory = storage->bypassed || needs_memory(var);
    }
    /* A parameter arrives in a register, wherever it lives. */
    if (var->qualifiers & QUAL_RESTRICT && !(storage->in_memory && var->declaration))
        storage->watch = register_permanent(l, sizeof(uint64_t));
    if (storage->in_memory) {
        storage->where = register_object(l, var, var->type);
        return storage;
    }
    defer_first_value(l, var, storage);
    storage->where = register_permanent(l, storage->holds_address ? sizeof(Pointer) : register_size(var->type));
    if (var->declaration && !var->declaration->init && var->type->kind != TYPE_VECTOR)
        storage->is_set = register_permanent(l, sizeof(uint64_t));
    return storage;
}
