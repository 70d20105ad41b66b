/* Deep copies: of a subtree within its program, of a function into another program, and of a whole program. */
#include "core/base/map.h"
#include "core/lang/build.h"
#include "core/lang/query.h"

#include <string.h>

typedef struct {
    Arena *arena;
    Arena scratch;
    Map copies;    /* from the address of each original to its copy */
    Program *into; /* when the copy is for another program, and so may share nothing */
    bool whole;    /* the whole program is copied, so `into` is filled in the original's order */
} Cloner;

static Node *copy_node(Cloner *cloner, const Node *node, Node *parent, Function *function);

static void *copy_of(const Cloner *cloner, const void *original) {
    const MapEntry *entry = map_find(&cloner->copies, (uintptr_t)original);
    return entry ? entry->pointer : NULL;
}

static void *remember(Cloner *cloner, const void *original, void *copy) {
    return map_entry(&cloner->scratch, &cloner->copies, (uintptr_t)original)->pointer = copy;
}

static void *duplicate(Cloner *cloner, const void *original, size_t size) {
    return remember(cloner, original, arena_copy(cloner->arena, original, size));
}

static const Type *copy_type(Cloner *cloner, const Type *type);

static Record *copy_record(Cloner *cloner, const Record *record) {
    Record *copy = copy_of(cloner, record);
    if (copy) return copy;
    copy = duplicate(cloner, record, sizeof *record);
    copy->name = string_copy(cloner->arena, record->name);
    copy->fields.at = NEW_ARRAY(cloner->arena, Field *, record->fields.count);
    copy->fields.capacity = record->fields.count;
    for (size_t i = 0; i < record->fields.count; i++) {
        Field *field = copy->fields.at[i] = duplicate(cloner, record->fields.at[i], sizeof *field);
        field->name = string_copy(cloner->arena, field->name);
        field->type = copy_type(cloner, field->type);
    }
    return copy;
}

static const Type *copy_type(Cloner *cloner, const Type *type) {
    if (!cloner->into || !type || (!type->target && !type->record)) return type;
    Type *copy = copy_of(cloner, type);
    if (copy) return copy;
    copy = duplicate(cloner, type, sizeof *type);
    if (type->target) copy->target = copy_type(cloner, type->target);
    if (type->record) copy->record = copy_record(cloner, type->record);
    return copy;
}

static Var *declare_var(Cloner *cloner, const Var *var, Node *declaration, Function *function) {
    Var *copy = duplicate(cloner, var, sizeof *var);
    if (cloner->into) copy->name = string_copy(cloner->arena, var->name);
    copy->type = copy_type(cloner, var->type);
    copy->declaration = declaration;
    copy->function = function;
    return copy;
}

static Var *use_var(Cloner *cloner, Var *var) {
    if (cloner->into && !copy_of(cloner, var)) {
        Node *global = copy_node(cloner, var->declaration, NULL, NULL);
        list_push(cloner->arena, &cloner->into->globals, global);
    }
    Var *copy = copy_of(cloner, var);
    return copy ? copy : var;
}

static const char *free_name(Arena *arena, const Program *program, const char *name) {
    const char *free = name;
    for (unsigned number = 2; program_function(program, free); number++)
        free = string_format(arena, "%s%u", name, number);
    return string_copy(arena, free);
}

static Function *copy_function(Cloner *cloner, const Function *function) {
    Function *copy = copy_of(cloner, function);
    if (copy) return copy;
    copy = duplicate(cloner, function, sizeof *function);
    copy->result = copy_type(cloner, function->result);
    copy->parameters = (VarList){0};
    for (size_t i = 0; i < function->parameters.count; i++)
        list_push(cloner->arena, &copy->parameters, declare_var(cloner, function->parameters.at[i], NULL, copy));
    copy->body = copy_node(cloner, function->body, NULL, copy);
    if (cloner->whole) {
        copy->name = string_copy(cloner->arena, function->name);
    } else {
        copy->name = free_name(cloner->arena, cloner->into, function->name);
        copy->id = (uint32_t)cloner->into->functions.count;
        list_push(cloner->arena, &cloner->into->functions, copy);
    }
    return copy;
}

static Node *copy_node(Cloner *cloner, const Node *node, Node *parent, Function *function) {
    if (!node) return NULL;
    Node *copy = arena_copy(cloner->arena, node, sizeof *node);
    copy->parent = parent;
    copy->function = function;
    copy->var = NULL;
    if (node->kind == NODE_DECLARE) copy->var = declare_var(cloner, node->var, copy, function);
    if (node->kind == NODE_VAR) copy->var = use_var(cloner, node->var);
    if (node->label && (cloner->into || copy_of(cloner, node->label))) {
        if (!copy_of(cloner, node->label)) remember(cloner, node->label, string_copy(cloner->arena, node->label));
        copy->label = copy_of(cloner, node->label);
    }

    for (size_t i = 0; i < NODE_PARTS; i++) copy->part[i] = copy_node(cloner, node->part[i], copy, function);
    copy->items.at = node->items.count ? NEW_ARRAY(cloner->arena, Node *, node->items.count) : NULL;
    copy->items.capacity = node->items.count;
    for (size_t i = 0; i < node->items.count; i++)
        copy->items.at[i] = copy_node(cloner, node->items.at[i], copy, function);
    if (!cloner->into) return copy;

    if (node->string) copy->string = string_copy(cloner->arena, node->string);
    copy->type = copy_type(cloner, node->type);
    copy->used_as = copy_type(cloner, node->used_as);
    copy->computed = copy_type(cloner, node->computed);
    copy->named_type = copy_type(cloner, node->named_type);
    if (node->field) copy->field = copy_of(cloner, node->field);
    copy->callee = node->kind == NODE_CALL ? copy_function(cloner, node->callee) : NULL;
    if (cloner->whole) cloner->into->nodes.at[node->id] = copy;
    copy->target = NULL;
    return copy;
}

/* A label is told from others of its name by the address of that name, so a copied label gets its own. */
static void renew_labels(Cloner *cloner, const Node *node) {
    if (node->kind == NODE_LABEL) remember(cloner, node->label, string_copy(cloner->arena, node->label));
    for (size_t i = 0; i < node_child_count(node); i++) renew_labels(cloner, node_child(node, i));
}

Node *node_clone(Arena *arena, const Node *node) {
    if (!node) return NULL;
    Cloner cloner = {.arena = arena};
    renew_labels(&cloner, node);
    Node *copy = copy_node(&cloner, node, NULL, node->function);
    arena_free(&cloner.scratch);
    return copy;
}

Function *function_import(Arena *arena, Program *into, const Function *function) {
    Cloner cloner = {.arena = arena, .into = into};
    Function *copy = copy_function(&cloner, function);
    arena_free(&cloner.scratch);
    return copy;
}

Program *program_clone(Arena *arena, const Program *program) {
    Program *copy = arena_copy(arena, program, sizeof *program);
    Cloner cloner = {.arena = arena, .into = copy, .whole = true};
    copy->globals = (NodeList){0};
    copy->vars = (VarList){0};
    memset(&copy->functions, 0, sizeof copy->functions);
    memset(&copy->records, 0, sizeof copy->records);
    copy->nodes =
        (NodeList){NEW_ARRAY(arena, Node *, program->nodes.count), program->nodes.count, program->nodes.count};

    for (size_t i = 0; i < program->globals.count; i++)
        list_push(arena, &copy->globals, copy_node(&cloner, program->globals.at[i], NULL, NULL));
    for (size_t i = 0; i < program->functions.count; i++)
        list_push(arena, &copy->functions, copy_function(&cloner, program->functions.at[i]));
    for (size_t i = 0; i < program->vars.count; i++)
        list_push(arena, &copy->vars, copy_of(&cloner, program->vars.at[i]));
    for (size_t i = 0; i < program->records.count; i++)
        list_push(arena, &copy->records, copy_record(&cloner, program->records.at[i]));
    for (size_t id = 1; id < program->nodes.count; id++)
        if (program->nodes.at[id]->target)
            copy->nodes.at[id]->target = copy->nodes.at[program->nodes.at[id]->target->id];
    arena_free(&cloner.scratch);
    return copy;
}
