/* Lowers the kernels that a case launches, the functions that they call, and the constants that they use. */
#include "core/check/lower/lower.h"

static void find_jump_targets(Lowering *l) {
    for (size_t id = 1; id < l->program->nodes.count; id++) {
        const Node *node = l->program->nodes.at[id];
        if (node->kind == NODE_GOTO && node->target->id < id) l->anchors[node->target->id].last_goto = node;
        if (node->kind != NODE_LABEL && node->kind != NODE_CASE && node->kind != NODE_DEFAULT) continue;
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
        lower_restriction(l, function->body, parameter);
        if (!storage_of(l, parameter)->in_memory) continue;
        Place *place = place_of_variable(l, function->body, parameter);
        place->access.initialises = true;
        place_write(l, place, routine->parameters[i]);
    }
    lower_statement(l, function->body);
    scope_close(l);
    emit(l, I_RETURN, function->body,
         (Instruction){.op = function->result->kind != TYPE_VOID, .a = routine->return_address});
}

static void lower_setup(Lowering *l) {
    l->code->setup = (uint32_t)l->code->instructions.count;
    start_routine(l, NULL, register_integer(l, 0));
    for (size_t i = 0; i < l->constants.count; i++) { /* the list grows as constants name others */
        const Node *declaration = l->constants.at[i];
        Place *place = place_of_variable(l, declaration, declaration->var);
        trace_reached(l, declaration);
        place->access.initialises = true;
        if (declaration->init) lower_initialiser(l, place, declaration->init);
        else place_zero(l, place);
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
                  .storage = NEW_ARRAY(arena, Storage, program->vars.count),
                  .effects = NEW_ARRAY(arena, Effects, program->nodes.count),
                  .anchors = NEW_ARRAY(arena, Anchor, program->nodes.count)};
    find_jump_targets(&l);
    for (size_t i = 0; i < c->launches.count; i++) routine_of(&l, program_function(program, c->launches.at[i].kernel));
    for (size_t i = 0; i < l.wanted.count; i++) lower_function(&l, l.wanted.at[i]);
    lower_setup(&l);
    labels_resolve(&l);
    return code;
}
