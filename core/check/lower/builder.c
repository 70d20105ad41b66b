/* Appends instructions, and hands out labels and registers. */
#include "core/check/lower/lower.h"

#include <stdlib.h>

enum { CHUNK_SIZE = 128 };

size_t register_size(const Type *type) {
    switch (type->kind) {
    case TYPE_SCALAR: return scalar_is_floating(type->scalar) ? sizeof(Lane) : sizeof(uint64_t);
    case TYPE_VECTOR: return sizeof(Vector) + type->lanes * sizeof(Lane);
    case TYPE_POINTER:
    case TYPE_ARRAY:
    case TYPE_RECORD:
    case TYPE_IMAGE: return sizeof(Pointer);
    default: return sizeof(uint64_t);
    }
}

void emit(Lowering *l, Opcode opcode, const Node *node, Instruction operands) {
    operands.opcode = (uint8_t)opcode;
    operands.node = node;
    list_push(l->arena, &l->code->instructions, operands);
}

Register emit_value(Lowering *l, Opcode opcode, const Node *node, const Type *type, Instruction operands) {
    operands.to = register_temporary(l, type);
    emit(l, opcode, node, operands);
    return operands.to;
}

void emit_move(Lowering *l, const Type *type, Register to, Register from) {
    if (to == from || type->kind == TYPE_VOID) return;
    size_t size = register_size(type);
    emit(l, size == sizeof(uint64_t) ? I_MOVE_WORD : I_MOVE, NULL, (Instruction){.to = to, .a = from, .number = size});
}

void emit_jump(Lowering *l, Opcode opcode, const Node *node, Register a, Label label) {
    emit(l, opcode, node, (Instruction){.a = a, .target = label});
    l->block = 0;
}

void emit_refusal(Lowering *l, const Node *node, CheckVerdict verdict, const char *kind, const char *message) {
    Refusal *refusal = NEW(l->arena, Refusal);
    *refusal = (Refusal){verdict, kind, message};
    emit(l, I_REFUSE, node, (Instruction){.refusal = refusal});
}

/* Labels start at 1, so that an Anchor can tell whether it has one yet. */
Label label_new(Lowering *l) {
    list_push(l->arena, &l->labels, 0);
    return (Label)l->labels.count;
}

void label_place(Lowering *l, Label label) {
    l->labels.at[label - 1] = (uint32_t)l->code->instructions.count;
    l->block = 0;
}

static void resolve(const Lowering *l, uint32_t *target) {
    *target = l->labels.at[*target - 1];
}

static int by_value(const void *left, const void *right) {
    const SwitchCase *a = left, *b = right;
    return (a->value > b->value) - (a->value < b->value);
}

/* Until now a target was a Label, or for a call the function's id. */
void labels_resolve(Lowering *l) {
    for (size_t i = 0; i < l->code->instructions.count; i++) {
        Instruction *in = &l->code->instructions.at[i];
        switch (in->opcode) {
        case I_SWITCH:
            for (size_t k = 0; k < in->cases->count; k++) resolve(l, &in->cases->at[k].target);
            if (in->cases->count) qsort(in->cases->at, in->cases->count, sizeof(SwitchCase), by_value);
            resolve(l, &in->target);
            break;
        case I_JUMP:
        case I_JUMP_IF:
        case I_JUMP_UNLESS:
        case I_REPEAT: resolve(l, &in->target); break;
        case I_CALL: in->target = l->code->routines[in->target].entry; break;
        default: break;
        }
    }
}

Register register_permanent(Lowering *l, size_t size) {
    Register where = (Register)l->code->frame_size;
    l->code->frame_size += size;
    return where;
}

Register register_temporary(Lowering *l, const Type *type) {
    size_t size = register_size(type);
    Height *height = &l->height;
    while (height->chunk < l->chunks.count && height->used + size > l->chunks.at[height->chunk].size)
        *height = (Height){.chunk = height->chunk + 1};
    if (height->chunk == l->chunks.count) {
        size_t room = size > CHUNK_SIZE ? size : CHUNK_SIZE;
        list_push(l->arena, &l->chunks, (Chunk){register_permanent(l, room), room});
    }
    Register where = l->chunks.at[height->chunk].start + (Register)height->used;
    height->used += size;
    return where;
}

static Register register_constant(Lowering *l, Map *known, uint64_t bits, size_t size) {
    MapEntry *entry = map_entry(l->arena, known, bits);
    if (!entry->number) {
        entry->number = register_permanent(l, size);
        list_push(l->arena, &l->code->presets, (Preset){(Register)entry->number, bits});
    }
    return (Register)entry->number;
}

Register register_integer(Lowering *l, uint64_t bits) {
    return register_constant(l, &l->integers, bits, sizeof(uint64_t));
}

Register register_real(Lowering *l, uint64_t bits) {
    return register_constant(l, &l->reals, bits, sizeof(Lane));
}

Register register_object(Lowering *l, const Var *var, const Type *type) {
    ObjectPlan plan = {.var = var,
                       .type = type,
                       .space = var ? var->space : SPACE_PRIVATE,
                       .function = var ? var->function : l->function,
                       .pointer = register_permanent(l, sizeof(Pointer))};
    list_push(l->arena, &l->code->objects, plan);
    return plan.pointer;
}

/* Nodes are not counted one by one: each belongs to a basic block, which is. */
void trace_reached(Lowering *l, const Node *node) {
    if (!l->trace) return;
    if (!l->block) {
        l->block = ++l->code->blocks;
        emit(l, I_BLOCK, node, (Instruction){.a = l->path, .number = l->block});
    }
    if (!l->code->block_of[node->id]) l->code->block_of[node->id] = l->block;
}

void trace_value(Lowering *l, const Node *node, Register value) {
    if (!l->trace || !type_is_numeric(node->type) || node->kind == NODE_LITERAL) return;
    emit(l, type_is_scalar_integer(node->type) ? I_OBSERVE_INTEGER : I_OBSERVE, node,
         (Instruction){.a = value, .number = node->id});
}
