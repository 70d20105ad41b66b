/* Calls of helpers and of built-ins. */
#include "core/check/lower/lower.h"

Routine *routine_of(Lowering *l, const Function *function) {
    Routine *routine = &l->code->routines[function->id];
    if (routine->wanted) return routine;
    routine->wanted = true;
    list_push(l->arena, &l->wanted, function);
    routine->return_address = register_permanent(l, sizeof(uint64_t));
    routine->path = register_permanent(l, sizeof(uint64_t));
    routine->result = function->result->kind == TYPE_RECORD ? register_object(l, NULL, function->result)
                                                            : register_permanent(l, register_size(function->result));
    routine->parameters = NEW_ARRAY(l->arena, Register, function->parameters.count);
    for (size_t i = 0; i < function->parameters.count; i++) {
        const Var *parameter = function->parameters.at[i];
        const Storage *storage = storage_of(l, parameter);
        routine->parameters[i] =
            storage->in_memory ? register_permanent(l, register_size(parameter->type)) : storage->where;
    }
    return routine;
}

static Register *lower_arguments(Lowering *l, const Node *call) {
    Register *arguments = NEW_ARRAY(l->arena, Register, call->items.count + 1);
    Sequence sequence = sequence_begin(l, call);
    for (size_t i = 0; i < call->items.count; i++) {
        arguments[i] = lower_operand(l, call->items.at[i]);
        sequence_next(l, sequence);
    }
    sequence_end(l, sequence);
    return arguments;
}

static bool declares_local(const Node *node, const void *context) {
    (void)context;
    return node->kind == NODE_DECLARE && node->var->space == SPACE_LOCAL;
}

Register lower_call(Lowering *l, const Node *node, bool wanted) {
    const Function *callee = node->callee;
    const Routine *routine = routine_of(l, callee);
    const Register *arguments = lower_arguments(l, node);
    for (size_t i = 0; i < node->items.count; i++) {
        const Type *type = callee->parameters.at[i]->type;
        /* Compilers take it that every lane of an argument has a value. */
        if (type->kind == TYPE_VECTOR)
            emit(l, I_REQUIRE_LANE, node->items.at[i],
                 (Instruction){.op = true, .a = arguments[i], .lanes = (uint8_t)type->lanes});
        emit_move(l, type, routine->parameters[i], arguments[i]);
    }
    if (callee->is_kernel && node_find(callee->body, declares_local, NULL)) /* 6.7.1 */
        emit_refusal(l, node, CHECK_NOT_COMPARABLE, "called-kernel-local",
                     "it is up to the device what the __local variables of a kernel do when another kernel calls it");
    emit(l, I_ENTER, node, (Instruction){.to = routine->path, .a = l->path, .number = node->id});
    emit(l, I_CALL, node, (Instruction){.op = wanted, .to = routine->return_address, .target = callee->id});

    if (!wanted || node->type->kind == TYPE_VOID) return 0;
    if (node->type->kind == TYPE_RECORD) return place_read(l, place_of_object(l, node, node->type, routine->result));
    Register result = register_temporary(l, node->type);
    emit_move(l, node->type, result, routine->result);
    return result;
}

/* "Fences", "Memory Scope", and "Reading and Writing to the Same Image in a Kernel" */
static void lower_c11_fence(Lowering *l, const Node *node, uint64_t flags) {
    bool own_scope = node_memory_scope(node) == SCOPE_WORK_ITEM;
    if (!flags || flags > FENCE_ALL)
        emit_refusal(l, node, CHECK_UNDEFINED, "barrier-flags",
                     "the argument is no combination of the CLK_ fence flags");
    else if (flags == FENCE_IMAGE && own_scope && node->items.at[1]->bits == MEMORY_ACQ_REL)
        emit(l, I_IMAGE_FENCE, node, (Instruction){0});
    else if (flags > FENCE_IMAGE)
        emit_refusal(l, node, CHECK_UNSUPPORTED, "unsupported", "a fence of images and of other memory at once");
    else if (flags == FENCE_IMAGE || own_scope)
        emit_refusal(l, node, CHECK_UNDEFINED, "memory-order",
                     "CLK_IMAGE_MEM_FENCE, memory_order_acq_rel and memory_scope_work_item must go together");
}

/* 6.12.9: a fence orders one work-item's own accesses, which makes no race with another any less of one. */
static void lower_fence(Lowering *l, const Node *node) {
    uint64_t flags = 0;
    bool is_constant = node_constant(node->items.at[0], &flags);
    if (node->builtin == BUILTIN_atomic_work_item_fence && is_constant)
        lower_c11_fence(l, node, flags);
    else if (node->builtin == BUILTIN_atomic_work_item_fence)
        emit_refusal(l, node, CHECK_UNSUPPORTED, "unsupported", "a fence whose flags are no constant");
    else if (is_constant && flags / FENCE_IMAGE == 1 && l->language >= 200)
        emit_refusal(l, node, CHECK_UNSUPPORTED, "unsupported", "CLK_IMAGE_MEM_FENCE in a fence of OpenCL C 1.2");
    else if (is_constant && flags > (FENCE_LOCAL | FENCE_GLOBAL))
        emit_refusal(l, node, CHECK_UNDEFINED, "barrier-flags",
                     "the argument is no combination of CLK_LOCAL_MEM_FENCE and CLK_GLOBAL_MEM_FENCE");
}

/* The sections on atomic_store, atomic_load and atomic_compare_exchange each rule out some orders. */
static bool has_valid_orders(const Node *call) {
    if (call->builtin == BUILTIN_atomic_store_explicit)
        return call->items.at[2]->bits != MEMORY_ACQUIRE && call->items.at[2]->bits != MEMORY_ACQ_REL;
    bool loads = call->builtin == BUILTIN_atomic_load_explicit;
    if (!loads && builtin_letter(call->builtin, 4) != 'O') return true;
    uint64_t reading = call->items.at[loads ? 1 : 4]->bits, success = loads ? MEMORY_SEQ_CST : call->items.at[3]->bits;
    if (reading == MEMORY_ACQUIRE) return success != MEMORY_RELAXED && success != MEMORY_RELEASE;
    return reading == MEMORY_RELAXED || (reading == MEMORY_SEQ_CST && success == MEMORY_SEQ_CST);
}

static Register lower_atomic(Lowering *l, const Node *node, Instruction in, bool wanted) {
    if (!has_valid_orders(node))
        emit_refusal(l, node, CHECK_UNDEFINED, "memory-order", "this function may not be given this memory order");
    wanted &= node->type->kind != TYPE_VOID;
    in.c = node->parent->kind == NODE_DECLARE ? storage_of(l, node->parent->var)->atomic_effect : 0;
    in.op = wanted && !in.c && value_is_used(l, node) && !atomic_is_first_guess(node);
    if (atomic_is_retried(node)) {
        if (!l->code->retried_as) l->code->retried_as = NEW_ARRAY(l->arena, Combiner, l->program->nodes.count);
        Combiner combiner = atomic_retried_as(node);
        l->code->retried_as[node->id] = combiner ? combiner : COMBINE_COMPARE_EXCHANGE;
    }
    if (wanted && atomic_spins(node)) {
        if (!l->code->spins) l->code->spins = NEW_ARRAY(l->arena, bool, l->program->nodes.count);
        l->code->spins[node->id] = true;
    }
    return emit_value(l, I_ATOMIC, node, node->type, in);
}

/* Whether all values of the integer but 0 have the same effect. */
static bool is_only_tested(const Node *node) {
    const Node *parent = node->parent;
    uint64_t other = 1;
    if (type_equal(node->used_as, type_bool)) return true;
    if (node->used_as->kind != TYPE_SCALAR) return false;
    switch (parent->kind) {
    case NODE_IF:
    case NODE_FOR:
    case NODE_WHILE:
    case NODE_DO:
    case NODE_CONDITIONAL: return node == parent->cond;
    case NODE_UNARY: return parent->op == OP_NOT;
    case NODE_CAST: return type_equal(parent->type, type_bool);
    case NODE_BINARY:
        if (parent->op != OP_EQ && parent->op != OP_NE)
            return parent->op == OP_LOGICAL_AND || parent->op == OP_LOGICAL_OR;
        return node_constant(node == parent->left ? parent->right : parent->left, &other) && other == 0;
    default: return false;
    }
}

static Register lower_collective(Lowering *l, const Node *node, Instruction in, bool wanted) {
    const Node *split = split_point_of(node);
    in.op = !wanted || is_only_tested(node);
    in.b = node->parent->kind == NODE_DECLARE ? storage_of(l, node->parent->var)->has_value : 0;
    in.c = split ? l->anchors[split->id].together : 0;
    return emit_value(l, I_COLLECTIVE, node, node->type, in);
}

/* The switch has no default, so that a new group cannot pass as pure. */
Register lower_builtin(Lowering *l, const Node *node, bool wanted) {
    const BuiltinInfo *info = builtin_info(node->builtin);
    Instruction in = {.a = l->path, .arguments = lower_arguments(l, node)};
    if (info->peers >= PEERS_JOINS_GROUP) return lower_collective(l, node, in, wanted);
    switch (info->group) {
    case GROUP_ID:
    case GROUP_WORK_ITEM:
        in = (Instruction){.a = node->items.count ? in.arguments[0] : register_integer(l, 0), .number = node->builtin};
        return emit_value(l, I_WORK_ITEM, node, node->type, in);
    case GROUP_MATH:
    case GROUP_NATIVE:
    case GROUP_INTEGER:
    case GROUP_COMMON:
    case GROUP_GEOMETRIC:
    case GROUP_RELATIONAL:
    case GROUP_SHUFFLE: return emit_value(l, I_PURE, node, node->type, in);
    case GROUP_LOAD_STORE: return emit_value(l, I_VECTOR_ACCESS, node, node->type, in);
    case GROUP_IMAGE: return emit_value(l, I_IMAGE, node, node->type, in);
    case GROUP_PRINTF: return emit_value(l, I_PRINTF, node, node->type, in);
    case GROUP_ATOMIC: return lower_atomic(l, node, in, wanted);
    case GROUP_SYNC: lower_fence(l, node); break;
    case GROUP_SPACE:
        return emit_value(l, I_TO_SPACE, node, node->type,
                          (Instruction){.a = in.arguments[0], .number = node->type->space});
    case GROUP_MASK: in.op = !wanted || is_only_tested(node); return emit_value(l, I_MASK, node, node->type, in);
    case GROUP_ASYNC: break; /* prefetch */
    case GROUP_VOTE:
    case GROUP_BROADCAST:
    case GROUP_PERMUTE:
    case GROUP_REDUCE:
    case GROUP_INCLUSIVE_SCAN:
    case GROUP_EXCLUSIVE_SCAN: /* none of these is made alone */
        emit_refusal(l, node, CHECK_UNSUPPORTED, "unsupported", info->name);
        break;
    }
    return 0;
}
