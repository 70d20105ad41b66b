/* Passes that take structs and unions apart. A reduction names a record by "Tag", and a field by "Tag.field". */
#include "reducer/passes/toolkit.h"

#include <string.h>

static const char *field_path(Arena *arena, const Record *record, const Field *field) {
    return string_format(arena, "%s.%s", record->name, field->name);
}

static Record *record_of(const Type *type) {
    return type && type->kind == TYPE_RECORD ? type->record : NULL;
}

static void lay_out_records(const Program *program) {
    for (size_t i = 0; i < program->records.count; i++) record_lay_out(program->records.at[i]);
}

/* drop-field: one that no member access names, with its initialisers and its bytes in arguments. */

static bool is_accessed(const Program *program, const Field *field) {
    for (size_t id = 1; id < program->nodes.count; id++)
        if (program->nodes.at[id]->field == field) return true;
    return false;
}

static void list_fields(Listing *listing) {
    const Program *program = listing->c->program;
    for (size_t r = 0; r < program->records.count; r++) {
        const Record *record = program->records.at[r];
        for (size_t f = 0; record->fields.count > 1 && f < record->fields.count; f++)
            if (!is_accessed(program, record->fields.at[f]))
                listing_add(listing, (Reduction){.name = field_path(listing->arena, record, record->fields.at[f]),
                                                 .chance = 0.7,
                                                 .gain = 35});
    }
}

static size_t *field_offsets(Arena *arena, const Record *record) {
    size_t *offsets = NEW_ARRAY(arena, size_t, record->fields.count);
    for (size_t f = 0; f < record->fields.count; f++) offsets[f] = record->fields.at[f]->offset;
    return offsets;
}

/* Moves a struct argument's bytes to where its fields now are. One that only holds the record is cut to size. */
static void repack(Arena *arena, Argument *argument, const Type *type, const Record *changed, const size_t *was) {
    size_t size = type_size(type);
    uint8_t *bytes = NEW_ARRAY(arena, uint8_t, size);
    if (type->record != changed) memcpy(bytes, argument->bytes, size < argument->size ? size : argument->size);
    for (size_t f = 0; type->record == changed && f < changed->fields.count; f++) {
        const Field *field = changed->fields.at[f];
        memcpy(bytes + field->offset, argument->bytes + was[f], type_size(field->type));
    }
    argument->bytes = bytes;
    argument->size = size;
}

static void remove_field(const Site *site, Record *record, size_t index) {
    const Program *program = site->c->program;
    for (size_t id = 1; id < program->nodes.count; id++) {
        Node *list = program->nodes.at[id];
        if (list->kind != NODE_INIT_LIST || record_of(list->type) != record || index >= list->items.count) continue;
        if (record->is_union && list->field) continue;
        list_remove(&list->items, index);
        if (list->items.count == 0)
            list_push(site->arena, &list->items, node_zero(site->arena, record->fields.at[1]->type));
    }
    list_remove(&record->fields, index);
    const size_t *was = field_offsets(site->arena, record);
    lay_out_records(program);
    for (size_t v = 0; v < program->vars.count; v++) {
        const Var *var = program->vars.at[v];
        for (size_t i = 0; record_of(var->type) && i < site->c->launches.count; i++) {
            Argument *argument = parameter_argument(&site->c->launches.at[i], var);
            if (argument) repack(site->arena, argument, var->type, record, was);
        }
    }
}

static bool drop_field(const Site *site) {
    const Program *program = site->c->program;
    for (size_t r = 0; r < program->records.count; r++) {
        Record *record = program->records.at[r];
        for (size_t f = 0; record->fields.count > 1 && f < record->fields.count; f++) {
            const Field *field = record->fields.at[f];
            if (!string_equal(field_path(site->arena, record, field), site->name) || is_accessed(program, field))
                continue;
            remove_field(site, record, f);
            return true;
        }
    }
    return false;
}

const Pass pass_drop_field = {"drop-field", "drop a field", TIER_STATEMENT, .list = list_fields, .apply = drop_field};

/* split-record: struct S s = {1, 2}; s.x + s.y  =>  int x = 1; int y = 2; x + y */

static void list_split(Listing *listing, const Node *node) {
    if (node->kind == NODE_DECLARE && node_is_statement(node) && record_of(node->var->type))
        listing_add(listing, (Reduction){.node = node, .chance = 0.7, .gain = 90});
}

static bool split_record(const Site *site) {
    Arena *arena = site->arena;
    Node *node = site->node, *init = node->init;
    const Record *record = record_of(node->var->type);
    if (!record || (init && init->kind != NODE_INIT_LIST) || !node_is_statement(node)) return false;
    Var **parts = NEW_ARRAY(arena, Var *, record->fields.count);
    NodeList uses = variable_uses(arena, site->c->program, node->var), declarations = {0};
    for (size_t i = uses.count; i-- > 0;) {
        Node *member = uses.at[i]->parent;
        if (member->kind != NODE_MEMBER) return false;
        size_t f = record_field_index(record, member->field);
        if (!parts[f]) {
            parts[f] = var_new(arena, member->field->name, member->field->type, node->var->space);
            Node *value = init && f < init->items.count ? init->items.at[f] : NULL;
            if (init && !value) value = node_zero(arena, member->field->type);
            list_push(arena, &declarations, node_declare(arena, parts[f], value));
        }
        node_replace(member, node_var(arena, parts[f]));
    }
    node_replace_with_all(arena, node, declarations);
    return true;
}

const Pass pass_split_record = {"split-record", "split a struct into variables", TIER_STATEMENT, .list_at = list_split,
                                .apply = split_record};

/* unwrap-record: a record whose fields have one type  =>  that type, everywhere; else a plain struct. */

enum { RECORD_TO_FIELD, RECORD_PLAIN };

static bool is_plain(const Record *record) {
    bool plain = !record->is_union && !record->packed && !record->aligned;
    for (size_t f = 0; f < record->fields.count; f++)
        plain &= !record->fields.at[f]->packed && !record->fields.at[f]->aligned && !record->fields.at[f]->qualifiers;
    return plain;
}

static void list_records(Listing *listing) {
    const Program *program = listing->c->program;
    for (size_t r = 0; r < program->records.count; r++) {
        const Record *record = program->records.at[r];
        listing_add(listing,
                    (Reduction){.name = record->name, .chance = record->fields.count == 1 ? 0.7 : 0.35, .gain = 90});
        if (!is_plain(record))
            listing_add(listing, (Reduction){.name = record->name, .choice = RECORD_PLAIN, .chance = 0.6});
    }
}

static const Type *to_first_field(Arena *arena, const Type *type, const void *record) {
    (void)arena;
    return record_of(type) == record ? type->record->fields.at[0]->type : type;
}

static bool is_self_referring(const Record *record) {
    const Type *type = record->fields.at[0]->type;
    while (type->target) type = type->target;
    return record_of(type) == record;
}

static bool replace_by_field(const Site *site, const Record *record) {
    Program *program = site->c->program;
    const Type *type = record->fields.at[0]->type;
    if (is_self_referring(record)) return false;
    for (size_t id = program->nodes.count; id-- > 1;) {
        Node *node = program->nodes.at[id];
        bool is_member = node->kind == NODE_MEMBER && record_field_index(record, node->field) < record->fields.count;
        if (is_member || (node->kind == NODE_COMPOUND_LITERAL && record_of(node->type) == record))
            node_replace(node, node->operand);
        if (node->kind == NODE_INIT_LIST && record_of(node->type) == record)
            node_replace(node, node->items.count ? node->items.at[0] : node_zero(site->arena, type));
    }
    for (size_t v = 0; v < program->vars.count; v++) {
        for (size_t i = 0; record_of(program->vars.at[v]->type) == record && i < site->c->launches.count; i++) {
            Argument *argument = parameter_argument(&site->c->launches.at[i], program->vars.at[v]);
            if (!argument) continue;
            argument->size = type_size(type);
            if (type_is_numeric(type))
                *argument = (Argument){ARGUMENT_VALUE, .type = type, .bytes = argument->bytes, .size = argument->size};
        }
    }
    change_types(site->arena, program, to_first_field, record);
    return true;
}

static bool unwrap_record(const Site *site) {
    const Program *program = site->c->program;
    for (size_t r = 0; r < program->records.count; r++) {
        Record *record = program->records.at[r];
        if (!string_equal(record->name, site->name)) continue;
        if (site->choice == RECORD_TO_FIELD) return record->fields.count > 0 && replace_by_field(site, record);
        *record = (Record){.name = record->name, .fields = record->fields};
        for (size_t f = 0; f < record->fields.count; f++)
            *record->fields.at[f] = (Field){.name = record->fields.at[f]->name, .type = record->fields.at[f]->type};
        lay_out_records(program);
        return true;
    }
    return false;
}

const Pass pass_unwrap_record = {"unwrap-record", "replace a struct by its field", TIER_STATEMENT, .list = list_records,
                                 .apply = unwrap_record};
