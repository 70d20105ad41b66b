/* Clang's statements to ours. One statement of Clang's may give several items of a block, or none: a declaration
 * gives one for each variable, and a label gives itself and then what it labels. */
#include "core/lang/clang/importer.h"

static void add_statement(Importer *importer, const Syntax *syntax, NodeList *items);

Node *import_declaration(Importer *importer, const Syntax *syntax) {
    uint32_t line = importer->line = unit_line(importer->unit, syntax->cursor);
    Var *var = import_var(importer, syntax->cursor);
    importer->in_static_initialiser = var->space == SPACE_CONSTANT || var->space == SPACE_GLOBAL;
    Node *init = syntax->children.count > 0 ? import_initialiser(importer, syntax->children.at[0], var->type) : NULL;
    importer->in_static_initialiser = false;
    if (importer->failure.construct) return import_unsupported(importer, "this declaration");
    Node *declaration = node_declare(importer->arena, var, init);
    declaration->line = line;
    return declaration;
}

Node *import_block(Importer *importer, const Syntax *syntax) {
    NodeList items = {0};
    if (syntax->kind != CXCursor_CompoundStmt) add_statement(importer, syntax, &items);
    for (size_t i = 0; syntax->kind == CXCursor_CompoundStmt && i < syntax->children.count; i++)
        add_statement(importer, syntax->children.at[i], &items);
    Node *block = node_block(importer->arena, items);
    block->line = unit_line(importer->unit, syntax->cursor);
    return block;
}

static Node *import_if(Importer *importer, const Syntax *syntax) {
    Syntax *const *parts = syntax->children.at;
    Node *cond = import_expression(importer, parts[0]);
    Node *then = import_block(importer, parts[1]);
    return node_if(importer->arena, cond, then, syntax->children.count > 2 ? import_block(importer, parts[2]) : NULL);
}

/* for (int i = 0, j = 0; ...) ...   =>   { int i = 0; int j = 0; for (; ...) ... } */
static Node *import_for(Importer *importer, const Syntax *syntax, int unroll) {
    if ((size_t)__builtin_popcount(syntax->for_parts) + 1 != syntax->children.count)
        return import_unsupported(importer, "this for loop");
    Syntax *const *part = syntax->children.at;
    NodeList first = {0};
    uint32_t line = importer->line;
    if (syntax->for_parts & FOR_INIT) add_statement(importer, *part++, &first);
    Node *cond = syntax->for_parts & FOR_COND ? import_expression(importer, *part++) : NULL;
    Node *step = syntax->for_parts & FOR_STEP ? import_expression(importer, *part++) : NULL;
    Node *loop =
        node_for(importer->arena, first.count == 1 ? first.at[0] : NULL, cond, step, import_block(importer, *part));
    loop->line = line;
    loop->unroll = unroll;
    if (first.count <= 1) return loop;
    list_push(importer->arena, &first, loop);
    return node_block(importer->arena, first);
}

static Node *import_loop(Importer *importer, const Syntax *syntax, int unroll) {
    if (syntax->kind == CXCursor_ForStmt) return import_for(importer, syntax, unroll);
    bool is_do = syntax->kind == CXCursor_DoStmt;
    Node *cond = import_expression(importer, syntax->children.at[is_do]);
    Node *body = import_block(importer, syntax->children.at[!is_do]);
    Node *loop = node_loop(importer->arena, is_do ? NODE_DO : NODE_WHILE, cond, body);
    loop->unroll = unroll;
    return loop;
}

static bool is_loop(const Syntax *syntax) {
    return syntax->kind == CXCursor_ForStmt || syntax->kind == CXCursor_WhileStmt || syntax->kind == CXCursor_DoStmt;
}

static Node *import_case(Importer *importer, const Syntax *syntax) {
    const Syntax *label = syntax->children.at[0];
    Node *value = import_folded(importer, label, import_type(importer, syntax_type(label)));
    if (!value || syntax->children.count != 2) return import_unsupported(importer, "a range of cases");
    return node_case(importer->arena, value->bits);
}

static Node *import_switch(Importer *importer, const Syntax *syntax) {
    Node *cond = import_expression(importer, syntax->children.at[0]);
    return node_switch(importer->arena, cond, import_block(importer, syntax->children.at[1]));
}

/* For a label, the label alone. */
static Node *import_statement(Importer *importer, const Syntax *syntax) {
    Arena *arena = importer->arena;
    const Syntax *first = syntax->children.count > 0 ? syntax->children.at[0] : NULL;
    if (is_loop(syntax)) return import_loop(importer, syntax, 0);
    switch (syntax->kind) {
    case CXCursor_CompoundStmt: return import_block(importer, syntax);
    case CXCursor_IfStmt: return import_if(importer, syntax);
    case CXCursor_SwitchStmt: return import_switch(importer, syntax);
    case CXCursor_CaseStmt: return import_case(importer, syntax);
    case CXCursor_DefaultStmt: return node_new(arena, NODE_DEFAULT);
    case CXCursor_BreakStmt: return node_new(arena, NODE_BREAK);
    case CXCursor_ContinueStmt: return node_new(arena, NODE_CONTINUE);
    case CXCursor_LabelStmt: return node_label(arena, NODE_LABEL, import_name(importer, syntax->cursor));
    case CXCursor_GotoStmt: return node_label(arena, NODE_GOTO, import_name(importer, syntax->children.at[0]->cursor));
    case CXCursor_ReturnStmt: return node_return(arena, first ? import_assigned(importer, first) : NULL);
    case CXCursor_UnexposedStmt:
        if (first && is_loop(first)) return import_loop(importer, first, syntax->unroll);
        break;
    default:
        if (clang_isExpression(syntax->kind)) return import_expression(importer, syntax);
    }
    return import_unsupported(importer, "the statement that starts with '%s'",
                              syntax_first_token(importer->scratch, importer->unit, syntax->cursor));
}

static void add_statement(Importer *importer, const Syntax *syntax, NodeList *items) {
    bool attributed = syntax->kind == CXCursor_UnexposedStmt && syntax->children.count == 1;
    const Syntax *proper = attributed ? syntax->children.at[0] : syntax;
    if (proper->kind == CXCursor_NullStmt || importer->failure.construct) return;
    if (syntax->kind == CXCursor_DeclStmt) {
        for (size_t i = 0; i < syntax->children.count; i++)
            list_push(importer->arena, items, import_declaration(importer, syntax->children.at[i]));
        return;
    }
    uint32_t line = importer->line = unit_line(importer->unit, proper->cursor);
    Node *statement = import_statement(importer, syntax);
    if (statement->line == 0) statement->line = line;
    list_push(importer->arena, items, statement);
    if (statement->kind == NODE_LABEL || statement->kind == NODE_CASE || statement->kind == NODE_DEFAULT)
        add_statement(importer, syntax->children.at[syntax->children.count - 1], items);
}
