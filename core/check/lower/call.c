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

static bool is_used(const Lowering *l, const Node *expression);

static bool is_ever_read(const Lowering *l, const Var *var) {
    if (var->space != SPACE_PRIVATE || var->address_taken) return true;
    for (size_t id = 1; id < l->program->nodes.count; id++) {
        const Node *use = l->program->nodes.at[id];
        if (use->kind != NODE_VAR || use->var != var) continue;
        const Node *parent = use->parent;
        bool overwritten = parent->kind == NODE_ASSIGN && parent->op == OP_NONE && parent->left == use;
        bool silenced = parent->kind == NODE_CAST && parent->type->kind == TYPE_VOID;
        if (!overwritten && !silenced) return true;
    }
    return false;
}

static bool is_result_used(const Lowering *l, const Function *function) {
    for (size_t id = 1; id < l->program->nodes.count; id++) {
        const Node *call = l->program->nodes.at[id];
        if (call->kind == NODE_CALL && call->callee == function && is_used(l, call)) return true;
    }
    return false;
}

/* False if the value only ever reaches variables that nothing reads, and calls whose result is dropped. */
static bool is_used(const Lowering *l, const Node *expression) {
    const Node *parent = expression->parent;
    if (!type_is_scalar_integer(expression->used_as) && expression->used_as != expression->type) return true;
    switch (parent->kind) {
    case NODE_BLOCK: return parent->parent && parent->parent->kind == NODE_STATEMENT_VALUE;
    case NODE_FOR: return parent->cond == expression;
    case NODE_CAST: return parent->type->kind != TYPE_VOID && (type_is_floating(expression->type) || is_used(l, parent));
    case NODE_DECLARE: return is_ever_read(l, parent->var);
    case NODE_RETURN: return is_result_used(l, parent->function);
    case NODE_ASSIGN:
        return parent->op != OP_NONE || parent->left->kind != NODE_VAR || is_ever_read(l, parent->left->var) ||
               is_used(l, parent);
    default: return true;
    }
}

static Opcode opcode_of(Builtin builtin) {
    switch (builtin_info(builtin)->group) {
    case GROUP_LOAD_STORE: return I_VECTOR_ACCESS;
    case GROUP_SYNC:
    case GROUP_ASYNC: return I_MEET;
    case GROUP_ATOMIC: return I_ATOMIC;
    case GROUP_IMAGE: return I_IMAGE;
    default: return I_PURE;
    }
}

Register lower_builtin(Lowering *l, const Node *node, bool wanted) {
    const Register *arguments = lower_arguments(l, node);
    BuiltinGroup group = builtin_info(node->builtin)->group;
    if (group == GROUP_WORK_ITEM) {
        Register dimension = node->items.count ? arguments[0] : register_integer(l, 0);
        return emit_value(l, I_WORK_ITEM, node, node->type, (Instruction){.a = dimension, .number = node->builtin});
    }
    /* 6.12.9: a fence orders one work-item's own accesses, which makes no race with another any less of one. */
    if ((group == GROUP_SYNC && node->builtin != BUILTIN_barrier) || node->builtin == BUILTIN_prefetch) return 0;
    Instruction in = {.a = l->path, .arguments = arguments};
    if (group == GROUP_ATOMIC) in.op = wanted && is_used(l, node);
    return emit_value(l, opcode_of(node->builtin), node, node->type, in);
}
