/* Attributes. The C API shows that one is there; its name comes from its token and its numbers from Clang's printing.
 */
#include "core/lang/clang/importer.h"
#include "core/lang/clang/lexer.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Importer *importer;
    const char *name;
    bool found;
} Search;

/* __packed__ is packed, and __kernel is kernel. */
static bool spells(const char *token, const char *name) {
    token += strspn(token, "_");
    if (!string_starts_with(token, name)) return false;
    return string_equal(token + strlen(name), "") || string_equal(token + strlen(name), "__");
}

static enum CXChildVisitResult find_attribute(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent;
    Search *search = data;
    if (!clang_isAttribute(cursor.kind)) return CXChildVisit_Break; /* attributes come first */
    const char *token = cursor.kind == CXCursor_AlignedAttr
                            ? "aligned" /* also when spelled _Alignas */
                            : syntax_first_token(search->importer->scratch, search->importer->unit, cursor);
    search->found = spells(token, search->name);
    return search->found ? CXChildVisit_Break : CXChildVisit_Continue;
}

bool import_has_attribute(Importer *importer, CXCursor declaration, const char *name) {
    Search search = {importer, name, false};
    if (clang_Cursor_hasAttrs(declaration)) clang_visitChildren(declaration, find_attribute, &search);
    return search.found;
}

/* The value of a product of numbers and sizes of built-in types; 0 for anything else. */
static size_t read_product(Arena *scratch, Token open) {
    static const char *const ignored[] = {"(", ")", "*", "sizeof", NULL};
    const char *end = token_closing(open).at;
    size_t product = 1;
    for (Token token = open; token.at < end; token = token_next(token)) {
        const Type *type = type_named(string_slice(scratch, token.at, token.size));
        if (token.kind == TOKEN_NUMBER)
            product *= strtoul(token.at, NULL, 10);
        else if (type && token_is(token_next(token), ")"))
            product *= type_size(type);
        else if (!token_is_any(token, ignored) || (token_is(token, "*") && token_is(token_next(token), ")")))
            return 0;
    }
    return product;
}

size_t import_alignment(Importer *importer, CXCursor declaration) {
    enum { DEFAULT_ALIGNMENT = 16 };
    if (!import_has_attribute(importer, declaration, "aligned")) return 0;
    size_t most = 0;
    Token token = token_first(syntax_print(importer->scratch, declaration, true));
    for (Token before = token; token.kind != TOKEN_END; before = token, token = token_next(token)) {
        if (!token_is(token, "_Alignas") && !(token_is(before, "(") && token_is(token, "aligned"))) continue;
        Token open = token_next(token);
        size_t alignment = token_is(open, "(") ? read_product(importer->scratch, open) : DEFAULT_ALIGNMENT;
        if (alignment == 0) import_unsupported(importer, "an alignment that is not a number, or a product of sizes");
        if (alignment > most) most = alignment;
    }
    return most;
}

static void read_required_group(Importer *importer, CXCursor declaration, Function *function) {
    const char *text = syntax_print(importer->scratch, declaration, true);
    Token token = token_next(token_find(token_first(text), "reqd_work_group_size"));
    for (unsigned d = 0; d < 3 && token.kind != TOKEN_END; d++) {
        Token number = token_next(token);
        function->required_group[d] = strtoul(number.at, NULL, 10);
        token = token_next(number);
    }
}

static void read_required_sub_group(Importer *importer, CXCursor declaration, Function *function) {
    enum { LARGEST_SUB_GROUP = 128 };
    const char *text = syntax_print(importer->scratch, declaration, true);
    Token number = token_next(token_next(token_find(token_first(text), "intel_reqd_sub_group_size")));
    unsigned long size = number.kind == TOKEN_NUMBER ? strtoul(number.at, NULL, 10) : 0;
    if (!size || size > LARGEST_SUB_GROUP || size & (size - 1))
        import_unsupported(importer,
                           "an intel_reqd_sub_group_size that is no power of two up to 128, or is only on a prototype");
    function->required_sub_group = (unsigned)size;
}

void import_function_attributes(Importer *importer, CXCursor declaration, Function *function) {
    function->is_kernel = import_has_attribute(importer, declaration, "kernel");
    if (clang_Cursor_getStorageClass(declaration) == CX_SC_Static) function->attributes |= FUNCTION_STATIC;
    if (clang_Cursor_isFunctionInlined(declaration)) function->attributes |= FUNCTION_INLINE;
    if (import_has_attribute(importer, declaration, "noinline")) function->attributes |= FUNCTION_NOINLINE;
    if (import_has_attribute(importer, declaration, "always_inline")) function->attributes |= FUNCTION_ALWAYS_INLINE;
    /* A plain C99 `inline` defines no symbol, so a driver that does not inline it may fail to link. */
    bool lacks_symbol = (function->attributes & (FUNCTION_INLINE | FUNCTION_STATIC)) == FUNCTION_INLINE;
    if (lacks_symbol && !function->is_kernel && !importer->warning)
        importer->warning = string_format(importer->arena,
                                          "line %u: plain `inline` defines no symbol for %s, so a driver may fail to "
                                          "link it; write `static inline`",
                                          function->line, function->name);
    if (lacks_symbol || import_has_attribute(importer, declaration, "overloadable")) importer->uses_extensions = true;
    if (importer->source->language >= 300 && import_has_attribute(importer, declaration, "intel_reqd_sub_group_size"))
        read_required_sub_group(importer, declaration, function);
    if (!import_has_attribute(importer, declaration, "reqd_work_group_size")) return;
    read_required_group(importer, declaration, function);
    if (!function->required_group[0]) read_required_group(importer, clang_getCanonicalCursor(declaration), function);
    if (!function->required_group[0] || !function->required_group[1] || !function->required_group[2])
        import_unsupported(importer, "this way of writing reqd_work_group_size");
}
