/* Copies Clang's cursors into a tree that can be indexed, and tells the unexposed expressions apart. */
#include "core/lang/clang/syntax.h"

#include <ctype.h>

typedef struct {
    Arena *arena;
    const Unit *unit;
    SyntaxTree tree;
    Syntax *parent;
    uint64_t depth_left;
} Reader;

const char *syntax_print(Arena *arena, CXCursor declaration, bool terse) {
    CXPrintingPolicy policy = clang_getCursorPrintingPolicy(declaration);
    clang_PrintingPolicy_setProperty(policy, CXPrintingPolicy_AnonymousTagLocations, 0);
    clang_PrintingPolicy_setProperty(policy, CXPrintingPolicy_Indentation, 0);
    clang_PrintingPolicy_setProperty(policy, CXPrintingPolicy_TerseOutput, terse);
    clang_PrintingPolicy_setProperty(policy, CXPrintingPolicy_SuppressInitializers, terse);
    CXString text = clang_getCursorPrettyPrinted(declaration, policy);
    clang_PrintingPolicy_dispose(policy);
    return take_string(arena, text);
}

const char *syntax_first_token(Arena *arena, const Unit *unit, CXCursor cursor) {
    CXSourceLocation start = clang_getRangeStart(clang_getCursorExtent(cursor));
    CXToken *tokens = NULL;
    unsigned count = 0;
    clang_tokenize(unit->translation, clang_getRange(start, start), &tokens, &count);
    const char *spelling = count > 0 ? take_string(arena, clang_getTokenSpelling(unit->translation, tokens[0])) : "";
    clang_disposeTokens(unit->translation, tokens, count);
    return spelling;
}

bool syntax_has_token(Arena *arena, const Unit *unit, CXCursor cursor, const char *spelling) {
    CXToken *tokens = NULL;
    unsigned count = 0;
    clang_tokenize(unit->translation, clang_getCursorExtent(cursor), &tokens, &count);
    bool found = false;
    for (unsigned i = 0; i < count && !found; i++)
        found = string_equal(take_string(arena, clang_getTokenSpelling(unit->translation, tokens[i])), spelling);
    clang_disposeTokens(unit->translation, tokens, count);
    return found;
}

char syntax_mark_before(const Unit *unit, CXCursor cursor) {
    CXSourceLocation start = clang_getRangeStart(clang_getCursorExtent(cursor));
    CXFile file = NULL;
    unsigned offset = 0;
    clang_getExpansionLocation(start, &file, NULL, NULL, &offset);
    if (!file || !clang_equalLocations(start, clang_getLocationForOffset(unit->translation, file, offset))) return 0;
    const char *text = clang_getFileContents(unit->translation, file, NULL);
    while (text && offset > 0 && isspace((unsigned char)text[offset - 1])) offset--;
    return text && offset > 0 ? text[offset - 1] : 0;
}

CXType syntax_type(const Syntax *syntax) {
    return clang_getCanonicalType(clang_getCursorType(syntax->cursor));
}

const Syntax *syntax_inner(const Syntax *syntax) {
    while (syntax->kind == CXCursor_ParenExpr || syntax->form == FORM_IMPLICIT_CAST) syntax = syntax->children.at[0];
    return syntax;
}

/* No implicit cast changes the shape of a vector, or makes a number of a pointer to one. libclang shows a
 * parameter that was written as an array as that array, though it is a pointer. */
static bool selects_lanes(const Syntax *syntax, const Syntax *operand) {
    CXType from = syntax_type(operand), to = syntax_type(syntax);
    if (from.kind == CXType_Pointer)
        return clang_getPointeeType(from).kind == CXType_ExtVector && to.kind != CXType_Pointer &&
               to.kind != CXType_Bool && to.kind != CXType_ConstantArray && to.kind != CXType_IncompleteArray;
    if (from.kind != CXType_ExtVector || to.kind == CXType_Void) return false;
    return to.kind != CXType_ExtVector || clang_getNumElements(from) != clang_getNumElements(to);
}

/* Within a macro all ends are the macro's end, so a swizzle of every lane passes for a cast here; see details.c. */
static Form unexposed_form(const Reader *reader, const Syntax *syntax) {
    if (syntax->children.count == 0) return FORM_OTHER;
    const Syntax *operand = syntax->children.at[0];
    CXSourceRange outer = clang_getCursorExtent(syntax->cursor), inner = clang_getCursorExtent(operand->cursor);
    if (syntax->children.count == 1 && clang_equalLocations(clang_getRangeStart(outer), clang_getRangeStart(inner)))
        return !clang_equalRanges(outer, inner) || selects_lanes(syntax, operand) ? FORM_SWIZZLE : FORM_IMPLICIT_CAST;
    if (syntax->children.count > 1 && syntax_type(syntax).kind == CXType_Void) return FORM_DESIGNATED;
    const char *token = syntax_first_token(reader->arena, reader->unit, syntax->cursor);
    if (string_equal(token, "__builtin_offsetof")) return FORM_OFFSETOF;
    return string_equal(token, "__builtin_astype") ? FORM_AS_TYPE : FORM_OTHER;
}

static bool is_wanted(const Syntax *parent, CXCursor child) {
    switch (parent->kind) {
    case CXCursor_FunctionDecl: return child.kind == CXCursor_CompoundStmt;
    case CXCursor_DeclStmt: return child.kind == CXCursor_VarDecl;
    default: return !clang_isDeclaration(child.kind) && !clang_isAttribute(child.kind);
    }
}

static Syntax *read_cursor(Reader *reader, CXCursor cursor);

static enum CXChildVisitResult read_child(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent;
    Reader *reader = data;
    Syntax *into = reader->parent;
    if (is_wanted(into, cursor)) list_push(reader->arena, &into->children, read_cursor(reader, cursor));
    reader->parent = into;
    return reader->tree.too_deep ? CXChildVisit_Break : CXChildVisit_Continue;
}

static void read_children(Reader *reader, Syntax *syntax) {
    if (syntax->kind == CXCursor_VarDecl) {
        CXCursor init = clang_Cursor_getVarDeclInitializer(syntax->cursor);
        if (!clang_Cursor_isNull(init)) list_push(reader->arena, &syntax->children, read_cursor(reader, init));
        return;
    }
    reader->parent = syntax;
    clang_visitChildren(syntax->cursor, read_child, reader);
    bool names_type = syntax->kind == CXCursor_CStyleCastExpr || syntax->kind == CXCursor_CompoundLiteralExpr;
    while (names_type && syntax->children.count > 1) list_remove(&syntax->children, 0);
}

static Syntax *read_cursor(Reader *reader, CXCursor cursor) {
    Syntax *syntax = NEW(reader->arena, Syntax);
    *syntax = (Syntax){.cursor = cursor, .kind = cursor.kind};
    if (reader->depth_left == 0) {
        reader->tree.too_deep = syntax;
        return syntax;
    }
    reader->depth_left--;
    read_children(reader, syntax);
    reader->depth_left++;
    if (syntax->kind == CXCursor_UnexposedExpr) syntax->form = unexposed_form(reader, syntax);
    if (syntax->kind == CXCursor_ForStmt && syntax->children.count == 4)
        syntax->for_parts = FOR_INIT | FOR_COND | FOR_STEP;
    return syntax;
}

SyntaxTree syntax_read(Arena *arena, const Unit *unit, CXCursor declaration, uint64_t nesting) {
    Reader reader = {.arena = arena, .unit = unit, .depth_left = nesting};
    Syntax *root = read_cursor(&reader, declaration);
    reader.tree.root = root;
    if (!reader.tree.too_deep) syntax_add_details(arena, &reader.tree);
    return reader.tree;
}
