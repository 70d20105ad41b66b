/* Visits every place where a program spells a type. Literals keep their value as nearly as they can. */
#include "reducer/retype.h"

#include "reducer/numbers.h"

const Type *changed_type(Arena *arena, const Type *type, TypeChange *change, const void *context) {
    if (type->kind == TYPE_POINTER)
        type = type_pointer(arena, changed_type(arena, type->target, change, context), type->space, type->qualifiers);
    if (type->kind == TYPE_ARRAY)
        type = type_array(arena, changed_type(arena, type->target, change, context), type->length);
    return change(arena, type, context);
}

void change_types(Arena *arena, Program *program, TypeChange *change, const void *context) {
    for (size_t i = 0; i < program->records.count; i++) {
        Record *record = program->records.at[i];
        for (size_t f = 0; f < record->fields.count; f++)
            record->fields.at[f]->type = changed_type(arena, record->fields.at[f]->type, change, context);
        record_lay_out(record);
    }
    for (size_t i = 0; i < program->vars.count; i++)
        program->vars.at[i]->type = changed_type(arena, program->vars.at[i]->type, change, context);
    for (size_t i = 0; i < program->functions.count; i++)
        program->functions.at[i]->result = changed_type(arena, program->functions.at[i]->result, change, context);
    for (size_t id = 1; id < program->nodes.count; id++) {
        Node *node = program->nodes.at[id];
        if (!node->named_type) continue;
        const Type *type = changed_type(arena, node->named_type, change, context);
        if (node->kind == NODE_LITERAL && type->kind == TYPE_SCALAR)
            node->bits = number_converted(node->named_type->scalar, type->scalar, node->bits);
        node->named_type = type;
    }
}
