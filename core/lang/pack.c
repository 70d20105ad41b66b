/* Names every pointer in the tree. One that is added to tree.h or type.h belongs here, as it does in clone.c. */
#include "core/lang/pack.h"

#include "core/lang/tree.h"

static Describe describe_type, describe_node, describe_function;

/* The types that are made of no other are static. */
static void follow_type(Packer *packer, const Type *const *type) {
    if (*type && ((*type)->target || (*type)->record)) PACK_ONE(packer, *type, describe_type);
}

static void describe_field(Packer *packer, const void *object) {
    const Field *field = object;
    pack_string(packer, &field->name);
    follow_type(packer, &field->type);
}

static void follow_field(Packer *packer, const void *pointer) {
    pack_follow(packer, pointer, 1, sizeof(Field), describe_field);
}

static void describe_record(Packer *packer, const void *object) {
    const Record *record = object;
    pack_string(packer, &record->name);
    PACK_LIST(packer, record->fields, follow_field);
}

static void follow_record(Packer *packer, const void *pointer) {
    pack_follow(packer, pointer, 1, sizeof(Record), describe_record);
}

static void describe_type(Packer *packer, const void *object) {
    const Type *type = object;
    follow_type(packer, &type->target);
    follow_record(packer, &type->record);
}

static void follow_node(Packer *packer, const void *pointer) {
    pack_follow(packer, pointer, 1, sizeof(Node), describe_node);
}

static void follow_function(Packer *packer, const void *pointer) {
    pack_follow(packer, pointer, 1, sizeof(Function), describe_function);
}

static void describe_var(Packer *packer, const void *object) {
    const Var *var = object;
    pack_string(packer, &var->name);
    follow_type(packer, &var->type);
    follow_function(packer, &var->function);
    follow_node(packer, &var->declaration);
}

static void follow_var(Packer *packer, const void *pointer) {
    pack_follow(packer, pointer, 1, sizeof(Var), describe_var);
}

static void describe_node(Packer *packer, const void *object) {
    const Node *node = object;
    for (size_t i = 0; i < NODE_PARTS; i++) follow_node(packer, &node->part[i]);
    PACK_LIST(packer, node->items, follow_node);
    follow_type(packer, &node->named_type);
    follow_var(packer, &node->var);
    follow_field(packer, &node->field);
    follow_function(packer, &node->callee);
    pack_string(packer, &node->label);
    follow_type(packer, &node->type);
    follow_type(packer, &node->used_as);
    follow_type(packer, &node->computed);
    follow_node(packer, &node->parent);
    follow_function(packer, &node->function);
    follow_node(packer, &node->target);
}

static void describe_function(Packer *packer, const void *object) {
    const Function *function = object;
    pack_string(packer, &function->name);
    follow_type(packer, &function->result);
    PACK_LIST(packer, function->parameters, follow_var);
    follow_node(packer, &function->body);
}

void describe_program(Packer *packer, const void *object) {
    const Program *program = object;
    PACK_LIST(packer, program->globals, follow_node);
    PACK_LIST(packer, program->functions, follow_function);
    PACK_LIST(packer, program->nodes, follow_node);
    PACK_LIST(packer, program->vars, follow_var);
    PACK_LIST(packer, program->records, follow_record);
}
