/* Statements, and the lifetimes that end when control leaves a block.
 *
 * Every loop has a register with a hash of the trips and calls that led into its present trip: the path.
 * Work-items at one barrier must have the same path. A label that a goto jumps back to starts a loop too. */
#include "core/check/lower/lower.h"

static void scope_add(Lowering *l, Scope *scope, const Var *var) {
    if (var->space != SPACE_PRIVATE) return;
    const Storage *storage = storage_of(l, var);
    if (storage->watch || storage->bypassed || (storage->in_memory && var->address_taken))
        list_push(l->arena, &scope->members,
                  (Local){storage->in_memory ? storage->where : 0, storage->watch, storage->bypassed});
}

void scope_open(Lowering *l, Scope *scope, const Node *node) {
    *scope = (Scope){.node = node, .outer = l->scope};
    l->scope = scope;
    if (!node) { /* around a function's body */
        for (size_t i = 0; i < l->function->parameters.count; i++) scope_add(l, scope, l->function->parameters.at[i]);
        return;
    }
    for (size_t i = 0, count = node_child_count(node); i < count; i++)
        if (node_child(node, i)->kind == NODE_DECLARE) scope_add(l, scope, node_child(node, i)->var);
}

static void scope_leave(Lowering *l, const Scope *scope) {
    if (!scope->members.count) return;
    emit(l, I_LEAVE, scope->node,
         (Instruction){.locals = arena_copy(l->arena, &scope->members, sizeof scope->members)});
}

void scope_close(Lowering *l) {
    scope_leave(l, l->scope);
    l->scope = l->scope->outer;
}

/* Leaves the scopes that do not hold the target; all of them if there is none. */
static void leave_scopes_for(Lowering *l, const Node *target) {
    for (const Scope *scope = l->scope; scope; scope = scope->outer) {
        if (target && (!scope->node || node_is_within(target, scope->node))) return;
        scope_leave(l, scope);
    }
}

void lower_restriction(Lowering *l, const Node *node, const Var *var, Register pointer) {
    const Storage *storage = storage_of(l, var);
    if (!storage->watch) return;
    bool sees_barrier = node_synchronises(var->declaration ? var->declaration->parent : var->function->body);
    unsigned spaces =
        var->type->space == SPACE_GENERIC ? 1U << SPACE_GLOBAL | 1U << SPACE_LOCAL : 1U << var->type->space;
    if (sees_barrier) l->code->spaces_restricted |= spaces;
    emit(l, I_RESTRICT, node, (Instruction){.op = sees_barrier, .to = pointer, .b = storage->watch, .number = var->id});
}

static void lower_declaration(Lowering *l, const Node *node) {
    const Var *var = node->var;
    const Storage *storage = storage_of(l, var);
    if ((var->space == SPACE_CONSTANT || var->space == SPACE_GLOBAL) && storage->in_memory)
        return; /* filled once, before the first launch */
    if (var->space == SPACE_LOCAL) return;
    if (var->type->kind == TYPE_SAMPLER && l->function->is_kernel && node->parent != l->function->body) /* 6.9 b */
        emit_refusal(l, node, CHECK_NOT_COMPARABLE, "implementation-defined",
                     "it is up to the device what a sampler does that is declared in an inner block of a kernel");
    if (storage->in_memory && (!node->init || node_uses(node->init, var)))
        emit(l, I_FORGET, node, (Instruction){.a = storage->where});
    if (storage->holds_address) {
        const Node *pointer = pointer_cast_by(node->init);
        trace_reached(l, node->init);
        emit_move(l, pointer->used_as, storage->where, lower_operand(l, pointer));
    } else if (node->init) {
        lower_initialiser(l, place_of_variable(l, node, var), node->init);
        lower_restriction(l, node, var, storage->where);
    } else if (storage->is_set) {
        emit_move(l, type_int, storage->is_set, register_integer(l, 0));
    } else if (!storage->in_memory) {
        emit_move(l, type_int, storage->where, register_integer(l, UINT16_MAX)); /* a Vector's Gaps: all unset */
    }
}

static Register path_of(Lowering *l, const Node *loop) {
    Anchor *anchor = &l->anchors[loop->id];
    if (!anchor->path) anchor->path = register_permanent(l, sizeof(uint64_t));
    return anchor->path;
}

static Label start_of(Lowering *l, const Node *target) {
    Anchor *anchor = &l->anchors[target->id];
    if (!anchor->start) anchor->start = label_new(l);
    return anchor->start;
}

static Register goto_path_of(Lowering *l, const Node *head) {
    Anchor *anchor = &l->anchors[head->id];
    if (!anchor->goto_path) anchor->goto_path = register_permanent(l, sizeof(uint64_t));
    return anchor->goto_path;
}

const Node *goto_loop_head(const Node *jump) {
    const Node *head = jump->target;
    while (head->parent->kind != NODE_BLOCK || !node_is_within(jump, head->parent)) head = head->parent;
    return head;
}

static void enter_loop(Lowering *l, const Node *node, Register path) {
    emit(l, I_ENTER, node, (Instruction){.to = path, .a = l->path, .number = node->id});
}

static void repeat_loop(Lowering *l, const Node *node, Register path, const Node *start) {
    emit(l, I_REPEAT, node, (Instruction){.to = path, .target = start_of(l, start)});
    l->block = 0;
}

/* For a jump that may land in the middle of the loops that start at the node. */
static void enter_from_side(Lowering *l, const Node *node) {
    const Anchor *anchor = &l->anchors[node->id];
    if (anchor->loop_end) enter_loop(l, node, goto_path_of(l, node));
    if (node_is_loop(node) && anchor->holds_target) enter_loop(l, node, path_of(l, node));
}

void lower_side_entries(Lowering *l) {
    const NodeList *nodes = &l->program->nodes;
    if (!l->anchors[l->function->body->id].holds_target) return;
    for (size_t id = l->function->body->id; id < nodes->count && nodes->at[id]->function == l->function; id++)
        enter_from_side(l, nodes->at[id]);
}

/* A loop that gotos make lasts until the item with its last one, or for as long as one that began within it. */
static void lower_items(Lowering *l, const Node *block, size_t count) {
    Register outer_path = l->path;
    LIST(const Node *) heads = {0};
    for (size_t i = 0; i < count; i++) {
        const Node *item = block->items.at[i];
        if (l->anchors[item->id].loop_end) {
            enter_loop(l, item, goto_path_of(l, item));
            list_push(l->arena, &heads, item);
            l->path = goto_path_of(l, item);
            l->block = 0;
        }
        lower_statement(l, item);
        uint32_t next = i + 1 < block->items.count ? block->items.at[i + 1]->id : UINT32_MAX;
        while (heads.count && l->anchors[heads.at[heads.count - 1]->id].loop_end->id < next) {
            heads.count--;
            l->path = heads.count ? goto_path_of(l, heads.at[heads.count - 1]) : outer_path;
            l->block = 0;
        }
    }
    l->path = outer_path;
}

static void lower_block(Lowering *l, const Node *node) {
    Scope scope;
    scope_open(l, &scope, node);
    lower_items(l, node, node->items.count);
    scope_close(l);
}

Register lower_statement_value(Lowering *l, const Node *node, bool wanted) {
    const Node *block = node->body;
    if (!wanted || node->type->kind == TYPE_VOID) {
        lower_statement(l, block);
        return 0;
    }
    Register result = register_temporary(l, node->type);
    Scope scope;
    trace_reached(l, block);
    scope_open(l, &scope, block);
    lower_items(l, block, block->items.count - 1);
    emit_move(l, node->type, result, lower_as(l, block->items.at[block->items.count - 1], node->type));
    scope_close(l);
    return result;
}

static void lower_if(Lowering *l, const Node *node) {
    Label otherwise = label_new(l);
    Height height = l->height;
    lower_split(l, node);
    lower_branch(l, node->cond, false, otherwise);
    l->height = height;
    lower_statement(l, node->then);
    if (!node->otherwise) {
        label_place(l, otherwise);
        return;
    }
    Label end = label_new(l);
    emit_jump(l, I_JUMP, node, 0, end);
    label_place(l, otherwise);
    lower_statement(l, node->otherwise);
    label_place(l, end);
}

static void lower_loop(Lowering *l, const Node *node) {
    Anchor *anchor = &l->anchors[node->id];
    anchor->next = label_new(l);
    anchor->end = label_new(l);
    Scope scope;
    scope_open(l, &scope, node);
    if (node->kind == NODE_FOR && node->init) lower_statement(l, node->init);

    Register outer_path = l->path;
    Height height = l->height;
    enter_loop(l, node, path_of(l, node));
    l->path = path_of(l, node);
    label_place(l, start_of(l, node));
    if (node->kind != NODE_DO && node->cond) lower_branch(l, node->cond, false, anchor->end);
    l->height = height;
    lower_statement(l, node->body);
    label_place(l, anchor->next);
    if (node->kind == NODE_DO) lower_branch(l, node->cond, false, anchor->end);
    if (node->kind == NODE_FOR && node->step) lower_statement(l, node->step);
    repeat_loop(l, node, path_of(l, node), node);

    l->path = outer_path;
    label_place(l, anchor->end);
    scope_close(l);
}

static void lower_switch(Lowering *l, const Node *node) {
    Anchor *anchor = &l->anchors[node->id];
    anchor->end = label_new(l);
    anchor->cases = NEW(l->arena, SwitchTable);
    Register value = lower_operand(l, node->cond);
    anchor->next = label_new(l); /* the default */
    emit(l, I_SWITCH, node, (Instruction){.a = value, .target = anchor->next, .cases = anchor->cases});
    l->block = 0;
    lower_statement(l, node->body);
    if (!l->labels.at[anchor->next - 1]) label_place(l, anchor->next);
    label_place(l, anchor->end);
}

static void lower_case_label(Lowering *l, const Node *node) {
    const Anchor *owner = &l->anchors[node->target->id];
    Label label = node->kind == NODE_DEFAULT ? owner->next : label_new(l);
    if (node->kind == NODE_CASE) {
        uint64_t value = scalar_wrap(node->target->cond->used_as->scalar, node->bits);
        list_push(l->arena, owner->cases, (SwitchCase){value, label});
    }
    label_place(l, label);
}

static void lower_goto(Lowering *l, const Node *node) {
    leave_scopes_for(l, node->target);
    if (node->target->id < node->id) {
        repeat_loop(l, node, goto_path_of(l, goto_loop_head(node)), node->target);
        return;
    }
    for (const Node *around = node->target; !node_is_within(node, around); around = around->parent)
        enter_from_side(l, around);
    emit_jump(l, I_JUMP, node, 0, start_of(l, node->target));
}

static void lower_return(Lowering *l, const Node *node) {
    const Routine *routine = routine_of(l, l->function);
    const Type *type = l->function->result;
    if (node->operand && type->kind == TYPE_VOID)
        lower_discarded(l, node->operand);
    else if (node->operand && type->kind == TYPE_RECORD)
        lower_initialiser(l, place_of_object(l, node, type, routine->result), node->operand);
    else if (node->operand)
        emit_move(l, type, routine->result, lower_as(l, node->operand, type));
    leave_scopes_for(l, NULL);
    emit(l, I_RETURN, node,
         (Instruction){.op = !node->operand && type->kind != TYPE_VOID, .a = routine->return_address});
    l->block = 0;
}

static void lower_label(Lowering *l, const Node *node) {
    if (node->kind == NODE_LABEL)
        label_place(l, start_of(l, node));
    else
        lower_case_label(l, node);
}

void lower_statement(Lowering *l, const Node *node) {
    Height height = l->height;
    if (node->kind == NODE_LABEL || node->kind == NODE_CASE || node->kind == NODE_DEFAULT) lower_label(l, node);
    trace_reached(l, node);
    switch (node->kind) {
    case NODE_BLOCK: lower_block(l, node); break;
    case NODE_DECLARE: lower_declaration(l, node); break;
    case NODE_IF: lower_if(l, node); break;
    case NODE_FOR:
    case NODE_WHILE:
    case NODE_DO: lower_loop(l, node); break;
    case NODE_SWITCH: lower_switch(l, node); break;
    case NODE_GOTO: lower_goto(l, node); break;
    case NODE_RETURN: lower_return(l, node); break;
    case NODE_BREAK:
    case NODE_CONTINUE: {
        const Anchor *anchor = &l->anchors[node->target->id];
        leave_scopes_for(l, node->target);
        emit_jump(l, I_JUMP, node, 0, node->kind == NODE_BREAK ? anchor->end : anchor->next);
        break;
    }
    case NODE_LABEL:
    case NODE_CASE:
    case NODE_DEFAULT: l->block = 0; break; /* what follows may have another path */
    default: lower_discarded(l, node); break;
    }
    l->height = height;
}
