#include "core/lang/records.h"

#include "core/base/map.h"
#include "core/lang/query.h"

enum { UNSEEN, BEING_LAID_OUT, LAID_OUT };

typedef struct {
    Arena *arena;
    Program *program;
    Map states;
    LIST(const Type *) pending; /* a record that is only pointed at may come later, which lets records link up */
    Error *error;
} Collector;

bool type_is_storable(const Type *type) {
    if (type->kind == TYPE_ARRAY) return type->length > 0 && type_is_storable(type->target);
    return type_is_numeric(type) || type->kind == TYPE_POINTER || type->kind == TYPE_RECORD ||
           type->kind == TYPE_EVENT || type->kind == TYPE_ATOMIC;
}

static bool is_half(const Type *type) {
    return type->scalar == SCALAR_HALF && type_is_numeric(type);
}

/* 6.1.1.1 allows a pointer to a scalar half on any device. */
static bool needs_fp16(const Type *type) {
    if (type->kind == TYPE_POINTER && type->target->kind == TYPE_SCALAR) return false;
    return type->target ? needs_fp16(type->target) : is_half(type);
}

static void note_type(Collector *collector, const Type *type) {
    if (!type) return;
    collector->program->has_halves |= needs_fp16(type);
    for (; type->target; type = type->target) collector->program->has_generic |= type->space == SPACE_GENERIC;
    if ((type->kind == TYPE_ATOMIC || type->read_write) && collector->program->language < 200)
        collector->program->language = 200;
    if (type->record && !map_find(&collector->states, (uintptr_t)type->record))
        list_push(collector->arena, &collector->pending, type);
}

static void note_function(Collector *collector, const Function *function);

static void note_callees(Collector *collector, const Node *node) {
    if (node->kind == NODE_CALL) note_function(collector, node->callee);
    for (size_t i = 0; i < node_child_count(node); i++) note_callees(collector, node_child(node, i));
}

static void note_tree(Collector *collector, const Node *node) {
    note_type(collector, node->kind == NODE_DECLARE ? node->var->type : node->named_type);
    collector->program->has_halves |= is_half(node->type) && node->parent->kind != NODE_ADDRESS;
    for (size_t i = 0; i < node_child_count(node); i++) note_tree(collector, node_child(node, i));
}

/* Callees come first, as in the printed text, so that parsing that text again gives the records the same order. */
static void note_function(Collector *collector, const Function *function) {
    if (!map_add(collector->arena, &collector->states, (uintptr_t)function)) return;
    note_callees(collector, function->body);
    note_type(collector, function->result);
    for (size_t i = 0; i < function->parameters.count; i++) note_type(collector, function->parameters.at[i]->type);
    note_tree(collector, function->body);
}

static Status collect(Collector *collector, Record *record) {
    uint64_t state = map_entry(collector->arena, &collector->states, (uintptr_t)record)->number;
    if (state == LAID_OUT) return STATUS_OK;
    if (state == BEING_LAID_OUT) return fail(collector->error, STATUS_INVALID, "a struct contains itself");
    if (record->fields.count == 0) return fail(collector->error, STATUS_INVALID, "a struct has no members");

    map_find(&collector->states, (uintptr_t)record)->number = BEING_LAID_OUT;
    for (size_t i = 0; i < record->fields.count; i++) {
        const Type *type = record->fields.at[i]->type, *element = type_element(type);
        if (!type_is_storable(type) || element->kind == TYPE_EVENT)
            return fail(collector->error, STATUS_INVALID, "a struct member has a type that cannot be stored");
        if (element->kind == TYPE_RECORD) TRY(collect(collector, element->record));
        note_type(collector, element);
    }
    record_lay_out(record);
    map_find(&collector->states, (uintptr_t)record)->number = LAID_OUT;
    list_push(collector->arena, &collector->program->records, record);
    return STATUS_OK;
}

Status records_collect(Arena *arena, Program *program, Error *error) {
    Collector collector = {.arena = arena, .program = program, .error = error};
    program->has_generic = program->has_halves = false;
    program->records.at = NULL;
    program->records.count = program->records.capacity = 0;
    for (size_t i = 0; i < program->globals.count; i++) note_tree(&collector, program->globals.at[i]);
    for (size_t i = 0; i < program->functions.count; i++) note_function(&collector, program->functions.at[i]);
    for (size_t i = 0; i < collector.pending.count; i++) TRY(collect(&collector, collector.pending.at[i]->record));
    return STATUS_OK;
}
