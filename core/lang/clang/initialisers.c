/* Initialisers, from how they were written to fully braced lists in order (C99 6.7.8):
 *
 *     struct { int a[2], b; } s = {1, .b = 3};   =>   {{1}, 3}
 */
#include "core/lang/clang/importer.h"
#include "core/lang/query.h"

#include <stdlib.h>
#include <string.h>

/* A list that is being filled, and the member that the next value goes to. */
typedef struct {
    Node *list;
    const Type *type;
    size_t index;
} Position;

typedef LIST(Position) Path;

static bool is_aggregate(const Type *type) {
    return type->kind == TYPE_ARRAY || type->kind == TYPE_RECORD;
}

static bool is_union(const Type *type) {
    return type->kind == TYPE_RECORD && type->record->is_union;
}

static size_t member_count(const Type *type) {
    return type->kind == TYPE_ARRAY ? type->length : type->record->fields.count;
}

static const Type *member_type(const Type *type, size_t index) {
    return type->kind == TYPE_ARRAY ? type->target : type->record->fields.at[index]->type;
}

/* C99 6.7.8: a value that a later one replaces may or may not be evaluated. */
static void override(Importer *importer, const Node *replaced) {
    if (replaced && node_has_effects(replaced))
        import_fault(importer, FAULT_IMPLEMENTATION_DEFINED,
                     "an initialiser with side effects is overridden, so they may or may not happen");
}

/* Where the position's value is kept. Members that it skips become zeros. NULL if those are too many. */
static Node **slot(Importer *importer, const Position *position) {
    NodeList *items = &position->list->items;
    size_t index = position->index;
    if (is_union(position->type)) {
        Field *field = index == 0 ? NULL : position->type->record->fields.at[index];
        if (field != position->list->field && items->count > 0) override(importer, items->at[--items->count]);
        position->list->field = field;
        index = 0;
    }
    for (; items->count < index && importer->zeros_left > 0; importer->zeros_left--)
        list_push(importer->arena, items, node_zero(importer->arena, member_type(position->type, items->count)));
    if (items->count == index) list_push(importer->arena, items, NULL);
    if (items->count > index) return &items->at[index];
    import_unsupported(importer, "an initialiser that skips more elements than --max-expansion");
    return NULL;
}

static Node *new_list(Importer *importer) {
    Node *list = node_new(importer->arena, NODE_INIT_LIST);
    list->line = importer->line;
    return list;
}

/* Into the member at the end of the path. */
static bool descend(Importer *importer, Path *path) {
    Position *last = &path->at[path->count - 1];
    const Type *type = member_type(last->type, last->index);
    Node **list = slot(importer, last);
    if (!list) return false;
    if (!*list) *list = new_list(importer);
    if (!is_aggregate(type) || (*list)->kind != NODE_INIT_LIST) {
        import_unsupported(importer, "an initialiser that overrides part of an earlier one");
        return false;
    }
    list_push(importer->scratch, path, (Position){*list, type, 0});
    return true;
}

static void advance(Path *path) {
    for (;; path->count--) {
        Position *last = &path->at[path->count - 1];
        last->index = is_union(last->type) ? member_count(last->type) : last->index + 1;
        if (last->index < member_count(last->type) || path->count == 1) return;
    }
}

static size_t designated_index(Importer *importer, const Syntax *designator, const Type *type) {
    if (designator->kind == CXCursor_MemberRef && type->kind == TYPE_RECORD)
        return record_field_index(type->record,
                                  import_entity(importer, clang_getCursorReferenced(designator->cursor))->field);
    const Node *index = type->kind == TYPE_ARRAY ? import_folded(importer, designator, type_ulong) : NULL;
    return index ? index->bits : SIZE_MAX;
}

/* The children are the designators, and then the value. */
static bool follow_designators(Importer *importer, const Syntax *designated, Path *path) {
    path->count = 1;
    for (size_t i = 0; i + 1 < designated->children.count; i++) {
        if (i > 0 && !descend(importer, path)) return false;
        Position *last = &path->at[path->count - 1];
        last->index = designated_index(importer, designated->children.at[i], last->type);
        if (last->index < member_count(last->type)) continue;
        import_unsupported(importer, "this designator");
        return false;
    }
    return true;
}

static bool is_text_for(const Syntax *value, const Type *type) {
    return syntax_inner(value)->kind == CXCursor_StringLiteral && type->kind == TYPE_ARRAY &&
           type_is_scalar_integer(type->target) && type_size(type->target) == 1;
}

/* Otherwise it is the first value of a list whose braces were left out. */
static bool initialises_whole(Importer *importer, const Syntax *value, const Type *type) {
    if (!is_aggregate(type) || value->kind == CXCursor_InitListExpr || is_text_for(value, type)) return true;
    return syntax_type(value).kind == CXType_Record && type_equal(import_type(importer, syntax_type(value)), type);
}

static bool place(Importer *importer, const Syntax *value, Path *path) {
    for (;;) {
        Position last = path->at[path->count - 1];
        const Type *type = member_type(last.type, last.index);
        if (initialises_whole(importer, value, type)) {
            Node *node = import_initialiser(importer, value, type), **where = slot(importer, &last);
            if (!where) return false;
            override(importer, *where);
            *where = node;
            return true;
        }
        if (!descend(importer, path)) return false;
    }
}

static Node *import_aggregate(Importer *importer, const Syntax *braces, const Type *type) {
    Node *list = new_list(importer);
    Path path = {0};
    list_push(importer->scratch, &path, (Position){list, type, 0});
    for (size_t i = 0; i < braces->children.count && !importer->failure.construct; i++) {
        const Syntax *value = braces->children.at[i];
        if (value->form == FORM_DESIGNATED) {
            if (!follow_designators(importer, value, &path)) break;
            value = value->children.at[value->children.count - 1];
        }
        if (path.at[0].index == member_count(type)) continue; /* one too many, which Clang drops with a warning */
        if (place(importer, value, &path)) advance(&path);
    }
    return importer->failure.construct ? import_unsupported(importer, "this initialiser") : list;
}

/* Clang spells a string again with simple and octal escapes only. */
static char unescape(const char **at) {
    static const char letters[] = "abfnrtv", meanings[] = "\a\b\f\n\r\t\v";
    char c = *(*at)++;
    if (c != '\\') return c;
    c = *(*at)++;
    if (c < '0' || c > '7') return strchr(letters, c) ? meanings[strchr(letters, c) - letters] : c;
    *at += 2;
    return (char)strtol((char[]){c, (*at)[-2], (*at)[-1], '\0'}, NULL, 8);
}

static Node *import_text(Importer *importer, const Syntax *string, const Type *array) {
    const char *at = take_string(importer->scratch, clang_getCursorSpelling(string->cursor));
    if (*at++ != '"') return import_unsupported(importer, "a string with a prefix");
    Node *list = new_list(importer);
    while (*at != '"' && list->items.count < array->length) {
        uint64_t code = scalar_wrap(array->target->scalar, (uint8_t)unescape(&at));
        list_push(importer->arena, &list->items, node_literal(importer->arena, type_int, code));
    }
    return list;
}

Node *import_printf_argument(Importer *importer, const Syntax *syntax) {
    const Syntax *inner = syntax_inner(syntax);
    if (inner->kind != CXCursor_StringLiteral) return import_expression(importer, syntax);
    const char *at = take_string(importer->scratch, clang_getCursorSpelling(inner->cursor));
    if (*at++ != '"') return import_unsupported(importer, "a string with a prefix");
    Text text = {.arena = importer->arena};
    while (*at != '"') text_add_bytes(&text, &(char){unescape(&at)}, 1);
    Node *node = node_string(importer->arena, text_string(&text));
    node->line = importer->line;
    return node;
}

Node *import_string(Importer *importer, const Syntax *syntax) {
    const Type *type = import_type(importer, syntax_type(syntax));
    if (!is_text_for(syntax, type)) return import_unsupported(importer, "a string of wide characters");
    Var *var = var_new(importer->arena, "string", type, SPACE_CONSTANT);
    var->is_string = true;
    Node *declaration = node_declare(importer->arena, var, import_text(importer, syntax, type));
    declaration->line = importer->line;
    if (!importer->failure.construct) list_push(importer->arena, &importer->program->globals, declaration);
    return node_var(importer->arena, var);
}

static Node *import_lanes(Importer *importer, const Syntax *braces, const Type *vector) {
    NodeList items = {0};
    for (size_t i = 0; i < braces->children.count; i++)
        list_push(importer->arena, &items,
                  import_initialiser(importer, braces->children.at[i], type_scalar(vector->scalar)));
    Node *node = node_vector(importer->arena, vector, items);
    node->line = importer->line;
    return node;
}

Node *import_initialiser(Importer *importer, const Syntax *syntax, const Type *type) {
    if (importer->failure.construct) return import_unsupported(importer, "this initialiser");
    if (is_text_for(syntax, type)) return import_text(importer, syntax_inner(syntax), type);
    if (syntax->kind != CXCursor_InitListExpr) return import_assigned(importer, syntax);
    if (syntax->children.count == 0) return node_zero(importer->arena, type);
    const Syntax *first = syntax->children.at[0];
    if (type->kind == TYPE_VECTOR) return import_lanes(importer, syntax, type);
    if (!is_aggregate(type) || is_text_for(first, type)) return import_initialiser(importer, first, type);
    return import_aggregate(importer, syntax, type);
}
