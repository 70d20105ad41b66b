/* Finds the operators whose operands might interfere, so that only there accesses are logged and compared.
 * C99 6.5 leaves the order of operands open; run/sequence.c decides whether it mattered. */
#include "core/check/lower/lower.h"

static const Effects *effects_of(Lowering *l, const Node *node);

static uint64_t bit_of(const Var *var) {
    return UINT64_C(1) << (var->id % 64);
}

static void add_effects(Effects *sum, const Effects *more) {
    sum->touches_memory |= more->touches_memory;
    sum->writes_memory |= more->writes_memory;
    sum->writes_here |= more->writes_here;
    sum->writes_unnamed |= more->writes_unnamed;
    sum->jumps |= more->jumps;
    sum->uses |= more->uses;
    sum->changes |= more->changes;
}

static Effects effects_of_store(Lowering *l, const Node *target) {
    const Var *var = node_named_var(target);
    if (var && !storage_of(l, var)->in_memory) return (Effects){.changes = bit_of(var)};
    bool unnamed = !var || var->space != SPACE_PRIVATE;
    return (Effects){.touches_memory = true, .writes_memory = true, .writes_here = true, .writes_unnamed = unnamed};
}

static Effects effects_of_builtin(const Node *call) {
    const BuiltinInfo *info = builtin_info(call->builtin);
    bool writes = info->memory == MEMORY_WRITES || info->peers >= PEERS_JOINS_GROUP;
    return (Effects){
        .touches_memory = writes || info->memory == MEMORY_READS, .writes_memory = writes, .writes_unnamed = writes};
}

static Effects own_effects(Lowering *l, const Node *node) {
    switch (node->kind) {
    case NODE_VAR:
        if (storage_of(l, node->var)->in_memory) return (Effects){.touches_memory = true};
        return (Effects){.uses = bit_of(node->var)};
    case NODE_DEREF:
    case NODE_INDEX: return (Effects){.touches_memory = true};
    case NODE_ASSIGN:
    case NODE_INCREMENT: return effects_of_store(l, node->left);
    case NODE_BUILTIN: return effects_of_builtin(node);
    case NODE_STATEMENT_VALUE: return (Effects){.jumps = node_has_outside_jump(node)};
    case NODE_CALL: {
        const Effects *body = effects_of(l, node->callee->body);
        bool writes = body->writes_unnamed;
        return (Effects){.touches_memory = body->touches_memory, .writes_memory = writes, .writes_unnamed = writes};
    }
    default: return (Effects){0};
    }
}

static const Effects *effects_of(Lowering *l, const Node *node) {
    Effects *effects = &l->effects[node->id];
    if (effects->known) return effects;
    Effects sum = own_effects(l, node);
    for (size_t i = 0, count = node_child_count(node); i < count; i++)
        add_effects(&sum, effects_of(l, node_child(node, i)));
    sum.known = true;
    *effects = sum;
    return effects;
}

static bool disturbs(const Effects *a, const Effects *b) {
    return (a->writes_memory && b->touches_memory) || (a->changes & b->uses);
}

/* What finding the target of a plain assignment does; the target itself is not read. */
static Effects effects_of_target(Lowering *l, const Node *target) {
    Effects sum = {0};
    for (; target->kind == NODE_MEMBER || target->kind == NODE_SWIZZLE || target->kind == NODE_INDEX;
         target = target->operand) {
        if (target->kind != NODE_INDEX) continue;
        add_effects(&sum, effects_of(l, target->right));
        if (target->left->type->kind == TYPE_POINTER) {
            add_effects(&sum, effects_of(l, target->left));
            return sum;
        }
    }
    if (target->kind != NODE_VAR)
        add_effects(&sum, effects_of(l, target->kind == NODE_DEREF ? target->operand : target));
    return sum;
}

static Sequence sequence_open(Lowering *l, const Node *node) {
    l->logging++;
    return (Sequence){node, emit_value(l, I_ORDER_BEGIN, node, type_ulong, (Instruction){0})};
}

Sequence sequence_begin(Lowering *l, const Node *node) {
    Effects earlier = {0};
    bool matters = false, cut_short = false;
    for (size_t i = 0, count = node_child_count(node); i < count; i++) {
        bool is_target = i == 0 && node->kind == NODE_ASSIGN && node->op == OP_NONE;
        Effects operand = is_target ? effects_of_target(l, node->left) : *effects_of(l, node_child(node, i));
        matters |= disturbs(&operand, &earlier) || disturbs(&earlier, &operand);
        cut_short |= operand.jumps && (earlier.jumps || earlier.writes_memory || earlier.changes);
        cut_short |= earlier.jumps && (operand.writes_memory || operand.changes);
        add_effects(&earlier, &operand);
    }
    if (node->kind == NODE_ASSIGN || node->kind == NODE_INCREMENT) {
        Effects store = effects_of_store(l, node->left);
        matters |= (store.changes & earlier.changes) || (store.writes_here && earlier.writes_here);
    }
    if (cut_short || (matters && earlier.jumps))
        emit_refusal(l, node, CHECK_NOT_COMPARABLE, "evaluation-order",
                     "an operand may jump out of the expression before or after another has had its effect");
    return matters ? sequence_open(l, node) : (Sequence){node, 0};
}

/* C99 6.7.8 orders neither the items, nor their stores, nor the zeroing of the rest. */
Sequence sequence_begin_list(Lowering *l, const Node *list) {
    Sequence sequence = sequence_begin(l, list);
    if (sequence.marks || !effects_of(l, list)->touches_memory) return sequence;
    const Node *declaration = list->parent;
    while (declaration->kind == NODE_INIT_LIST) declaration = declaration->parent;
    if (declaration->kind != NODE_DECLARE) return sequence;
    /* Only a jump back to the declaration brings an address of the variable from elsewhere. */
    bool revisited =
        declaration->var->address_taken && declaration->parent && l->anchors[declaration->parent->id].holds_target;
    return revisited || node_uses(declaration->init, declaration->var) ? sequence_open(l, list) : sequence;
}

void sequence_next(Lowering *l, Sequence sequence) {
    if (sequence.marks) emit(l, I_ORDER_NEXT, sequence.node, (Instruction){.a = sequence.marks});
}

void sequence_store(Lowering *l, Sequence sequence) {
    if (sequence.marks) emit(l, I_ORDER_STORE, sequence.node, (Instruction){.a = sequence.marks});
}

void sequence_end(Lowering *l, Sequence sequence) {
    if (!sequence.marks) return;
    l->logging--;
    emit(l, I_ORDER_END, sequence.node, (Instruction){.op = l->logging == 0, .a = sequence.marks});
}
