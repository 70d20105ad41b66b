/* Lowers the kernels that a case launches, the functions that they call, and the constants. */
#include "core/check/lower/lower.h"

static bool is_jump_target(const Node *node) {
    return node->kind == NODE_LABEL || node->kind == NODE_CASE || node->kind == NODE_DEFAULT;
}

static void find_reads(Lowering *l) {
    for (size_t id = 1; id < l->program->nodes.count; id++) {
        const Node *use = l->program->nodes.at[id], *parent = use->parent;
        if (use->kind != NODE_VAR) continue;
        bool overwritten = parent->kind == NODE_ASSIGN && parent->op == OP_NONE && parent->left == use;
        bool silenced = parent->kind == NODE_CAST && parent->type->kind == TYPE_VOID;
        l->is_read[use->var->id] |= !overwritten && !silenced;
    }
}

static void find_jump_targets(Lowering *l) {
    for (size_t id = l->program->nodes.count - 1; id > 1; id--) {
        const Node *node = l->program->nodes.at[id];
        l->anchors[id - 1].next_target = is_jump_target(node) ? node : l->anchors[id].next_target;
    }
    for (size_t id = 1; id < l->program->nodes.count; id++) {
        const Node *node = l->program->nodes.at[id];
        if (node->kind == NODE_GOTO) {
            Anchor *label = &l->anchors[node->target->id];
            if (!label->first_goto) label->first_goto = node;
            if (node->target->id < id) label->last_goto = l->anchors[goto_loop_head(node)->id].loop_end = node;
        }
        if (!is_jump_target(node)) continue;
        for (const Node *above = node->parent; above && !l->anchors[above->id].holds_target; above = above->parent)
            l->anchors[above->id].holds_target = true;
    }
}

static void start_routine(Lowering *l, const Function *function, Register path) {
    l->function = function;
    l->chunks.count = 0;
    l->height = (Height){0};
    l->path = path;
    l->block = 0;
}

static void lower_function(Lowering *l, const Function *function) {
    Routine *routine = routine_of(l, function);
    routine->entry = (uint32_t)l->code->instructions.count;
    start_routine(l, function, routine->path);

    Scope scope;
    scope_open(l, &scope, NULL);
    for (size_t i = 0; i < function->parameters.count; i++) {
        const Var *parameter = function->parameters.at[i];
        lower_restriction(l, function->body, parameter, routine->parameters[i]);
        if (!storage_of(l, parameter)->in_memory) continue;
        Place *place = place_of_variable(l, function->body, parameter);
        place->access.initialises = true;
        place_write(l, place, routine->parameters[i]);
    }
    lower_side_entries(l);
    lower_statement(l, function->body);
    scope_close(l);
    emit(l, I_RETURN, function->body,
         (Instruction){.op = function->result->kind != TYPE_VOID, .a = routine->return_address});
}

static void lower_setup(Lowering *l) {
    l->code->setup = (uint32_t)l->code->instructions.count;
    start_routine(l, NULL, register_integer(l, 0));
    for (size_t i = 0; i < l->program->vars.count; i++) {
        const Var *var = l->program->vars.at[i];
        if ((var->space != SPACE_CONSTANT && var->space != SPACE_GLOBAL) || var->type->kind == TYPE_SAMPLER) continue;
        if (var->function && !l->code->routines[var->function->id].wanted) continue;
        trace_reached(l, var->declaration);
        Place *place = place_of_variable(l, var->declaration, var);
        place->access.initialises = true;
        if (var->declaration->init)
            lower_initialiser(l, place, var->declaration->init);
        else
            place_zero(l, place);
        l->height = (Height){0};
    }
    l->code->finish = (uint32_t)l->code->instructions.count;
    emit(l, I_FINISH, NULL, (Instruction){0});
}

Code *lower_case(Arena *arena, const Case *c, bool trace) {
    const Program *program = c->program;
    Code *code = NEW(arena, Code);
    code->frame_size = sizeof(uint64_t); /* register 0 is none */
    code->routines = NEW_ARRAY(arena, Routine, program->functions.count);
    if (trace) code->block_of = NEW_ARRAY(arena, uint32_t, program->nodes.count);
    Lowering l = {.arena = arena,
                  .program = program,
                  .code = code,
                  .trace = trace,
                  .language = case_language(c),
                  .storage = NEW_ARRAY(arena, Storage, program->vars.count),
                  .effects = NEW_ARRAY(arena, Effects, program->nodes.count),
                  .anchors = NEW_ARRAY(arena, Anchor, program->nodes.count)};
    l.is_read = NEW_ARRAY(arena, bool, program->vars.count);
    find_reads(&l);
    find_jump_targets(&l);
    for (size_t i = 0; i < c->launches.count; i++) routine_of(&l, program_function(program, c->launches.at[i].kernel));
    for (size_t i = 0; i < l.wanted.count; i++) lower_function(&l, l.wanted.at[i]);
    lower_setup(&l);
    labels_resolve(&l);
    return code;
}
