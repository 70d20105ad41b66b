/* Copies Clang's cursors into a tree that can be indexed, and tells the unexposed expressions apart.
 *
 * The C API does not say which lanes a swizzle selects, which parts a `for` leaves out, or what a loop's pragma
 * asks for, and the user's tokens may be hidden in macros. Clang's own printing of the declaration has no macros, and
 * shows these things in the order of the tree, so the n-th in the text belongs to the n-th in the tree. */
#include "core/lang/clang/syntax.h"
#include "core/lang/clang/lexer.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>

typedef LIST(Syntax *) SyntaxList;

/* Those of the tree, in the order of the text. */
typedef struct {
    SyntaxList selections, loops, attributed;
    bool needs_text;
} Places;

typedef struct {
    StringList accessors;
    LIST(unsigned) for_parts;
    LIST(int) unrolls;
    bool has_range;
} Printed;

/* An implicit cast from a vector to a vector like it: a load, or a swizzle that unexposed_form() could not see. */
static bool keeps_vector(const Syntax *syntax) {
    return syntax->form == FORM_IMPLICIT_CAST && syntax_type(syntax->children.at[0]).kind == CXType_ExtVector &&
           syntax_type(syntax).kind == CXType_ExtVector;
}

static void find_places(Arena *arena, Syntax *syntax, Places *places) {
    if (syntax->form == FORM_OFFSETOF) return;
    if (syntax->kind == CXCursor_ForStmt) list_push(arena, &places->loops, syntax);
    if (syntax->kind == CXCursor_UnexposedStmt) list_push(arena, &places->attributed, syntax);
    for (size_t i = 0; i < syntax->children.count; i++) find_places(arena, syntax->children.at[i], places);
    if (syntax->form == FORM_SWIZZLE || syntax->kind == CXCursor_MemberRefExpr || syntax->kind == CXCursor_MemberRef)
        list_push(arena, &places->selections, syntax);
    places->needs_text |= syntax->form == FORM_SWIZZLE || syntax->form == FORM_DESIGNATED ||
                          syntax->kind == CXCursor_UnexposedStmt ||
                          (syntax->kind == CXCursor_ForStmt && syntax->for_parts == 0) || keeps_vector(syntax);
}

static unsigned read_for_parts(Token open) {
    unsigned parts = 0, part = FOR_INIT;
    size_t depth = 1;
    for (Token token = token_next(open); token.kind != TOKEN_END; token = token_next(token)) {
        if (token_is(token, "(") || token_is(token, "{")) depth++;
        if ((token_is(token, ")") || token_is(token, "}")) && --depth == 0) break;
        if (depth == 1 && token_is(token, ";"))
            part <<= 1;
        else
            parts |= part;
    }
    return parts;
}

/* "#pragma unroll", "#pragma unroll (4)" or "#pragma nounroll". Other hints, and counts that are expressions, give 0.
 */
static int read_unroll(Token word) {
    if (token_is(word, "nounroll")) return 1;
    if (!token_is(word, "unroll")) return 0;
    Token count = token_next(word);
    if (count.starts_line) return UNROLL_FULLY;
    while (token_is(count, "(")) count = token_next(count);
    if (token_is(count, "enable")) return UNROLL_FULLY;
    Token after = token_next(count);
    if (count.kind != TOKEN_NUMBER || !(after.starts_line || token_is(after, ")"))) return 0;
    long value = strtol(count.at, NULL, 10);
    return value > INT_MAX ? 0 : value < 1 ? 1 : (int)value;
}

static Printed read_printed(Arena *arena, const char *text) {
    static const char *const outside_tree[] = {"__attribute__", "typeof", "__builtin_offsetof", NULL};
    Printed printed = {0};
    for (Token token = token_first(text), next; token.kind != TOKEN_END; token = next) {
        next = token_next(token);
        if (token_is(token, "..."))
            printed.has_range = true;
        else if (token_is(token, "for"))
            list_push(arena, &printed.for_parts, read_for_parts(next));
        else if (token_is(token, "#"))
            list_push(arena, &printed.unrolls, read_unroll(token_next(next)));
        else if (token_is_any(token, outside_tree))
            next = token_closing(next);
        else if (token_is(token, ".") || token_is(token, "->"))
            list_push(arena, &printed.accessors, string_slice(arena, next.at, next.size));
    }
    return printed;
}

/* Members have names, and so keep the count honest. Those without one are not printed. */
static bool match_accessors(Arena *arena, SyntaxList selections, StringList accessors) {
    size_t next = 0;
    bool matched = true;
    for (size_t i = 0; i < selections.count && matched; i++) {
        Syntax *selection = selections.at[i];
        const char *accessor = next < accessors.count ? accessors.at[next] : NULL;
        if (selection->form == FORM_SWIZZLE) {
            selection->accessor = accessor;
            matched = next++ < accessors.count;
        } else if (accessor && string_equal(accessor, take_string(arena, clang_getCursorSpelling(selection->cursor)))) {
            next++;
        }
    }
    return matched && next == accessors.count;
}

/* An operand that keeps_vector() counts as what is below it: it is a swizzle, or else the question is not asked. */
static bool is_lvalue(const Syntax *syntax) {
    const Syntax *first = syntax->children.count > 0 ? syntax->children.at[0] : NULL;
    switch (syntax->kind) {
    case CXCursor_DeclRefExpr:
    case CXCursor_ArraySubscriptExpr:
    case CXCursor_CompoundLiteralExpr: return true;
    case CXCursor_UnaryOperator: return clang_getCursorUnaryOperatorKind(syntax->cursor) == CXUnaryOperator_Deref;
    default: break;
    }
    bool selects = syntax->kind == CXCursor_ParenExpr || syntax->kind == CXCursor_MemberRefExpr ||
                   syntax->form == FORM_SWIZZLE || keeps_vector(syntax);
    return selects && first && (syntax_type(first).kind == CXType_Pointer || is_lvalue(first));
}

/* Whether Clang puts a load around this child when it is an lvalue. */
static bool loads_child(const Syntax *parent, size_t index) {
    switch (parent->kind) {
    case CXCursor_ParenExpr:
    case CXCursor_UnaryExpr: return false;
    case CXCursor_ArraySubscriptExpr:
    case CXCursor_CompoundAssignOperator: return index > 0;
    case CXCursor_BinaryOperator:
        return index > 0 || clang_getCursorBinaryOperatorKind(parent->cursor) != CXBinaryOperator_Assign;
    case CXCursor_UnaryOperator: return clang_getCursorUnaryOperatorKind(parent->cursor) > CXUnaryOperator_AddrOf;
    default: return parent->form != FORM_SWIZZLE && parent->form != FORM_AS_TYPE && !keeps_vector(parent);
    }
}

/* A cast that keeps a vector and that cannot be a load is a swizzle in a macro. */
static void find_hidden_swizzles(Syntax *parent) {
    for (size_t i = 0; i < parent->children.count; i++) {
        Syntax *child = parent->children.at[i];
        if (keeps_vector(child) && !(loads_child(parent, i) && is_lvalue(child->children.at[0])))
            child->form = FORM_SWIZZLE;
        find_hidden_swizzles(child);
    }
}

static void syntax_add_details(Arena *arena, SyntaxTree *tree) {
    Places places = {0};
    find_places(arena, tree->root, &places);
    if (!places.needs_text) return;
    Printed printed = read_printed(arena, syntax_print(arena, tree->root->cursor, false));
    tree->has_range = printed.has_range;
    for (size_t i = 0; i < places.loops.count && places.loops.count == printed.for_parts.count; i++)
        places.loops.at[i]->for_parts = printed.for_parts.at[i];
    for (size_t i = 0; i < places.attributed.count && places.attributed.count == printed.unrolls.count; i++)
        places.attributed.at[i]->unroll = printed.unrolls.at[i];
    if (match_accessors(arena, places.selections, printed.accessors)) return;
    find_hidden_swizzles(tree->root);
    places = (Places){0};
    find_places(arena, tree->root, &places);
    tree->unreadable = !match_accessors(arena, places.selections, printed.accessors);
}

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

/* Within a macro all ends are the macro's end, so a swizzle of every lane passes for a cast here; see
 * find_hidden_swizzles(). */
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
