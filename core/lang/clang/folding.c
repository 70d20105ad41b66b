/* What Clang decides for us, and another compiler may decide otherwise: the value of a constant expression that
 * overflows or rounds, and the integer type of an enum. The tree holds only Clang's answer, so the doubt is raised
 * here. */
#include "core/lang/clang/importer.h"

/* Wide enough for any sum or product of two signed values. False if Clang cannot fold it to an integer. */
static bool evaluate(const Syntax *syntax, __int128 *value) {
    CXEvalResult result = clang_Cursor_Evaluate(syntax->cursor);
    if (!result) return false;
    bool is_integer = clang_EvalResult_getKind(result) == CXEval_Int;
    if (is_integer)
        *value = clang_EvalResult_isUnsignedInt(result) ? (__int128)clang_EvalResult_getAsUnsigned(result)
                                                        : clang_EvalResult_getAsLongLong(result);
    clang_EvalResult_dispose(result);
    return is_integer;
}

static bool is_real(const Syntax *syntax) {
    return syntax_type(syntax).kind == CXType_Float || syntax_type(syntax).kind == CXType_Double;
}

static bool fits(const Syntax *syntax, __int128 value) {
    enum CXTypeKind kind = syntax_type(syntax).kind;
    return kind == CXType_Int ? value == (int32_t)value : kind != CXType_Long || value == (int64_t)value;
}

static bool operator_overflows(const Syntax *syntax) {
    __int128 a = 0, b = 0;
    enum CXTypeKind type = syntax_type(syntax).kind;
    if (type != CXType_Int && type != CXType_Long) return false;
    if (syntax->kind == CXCursor_UnaryOperator)
        return clang_getCursorUnaryOperatorKind(syntax->cursor) == CXUnaryOperator_Minus &&
               evaluate(syntax->children.at[0], &a) && !fits(syntax, -a);
    if (syntax->kind != CXCursor_BinaryOperator || !evaluate(syntax->children.at[0], &a) ||
        !evaluate(syntax->children.at[1], &b))
        return false;
    switch (clang_getCursorBinaryOperatorKind(syntax->cursor)) {
    case CXBinaryOperator_Add: return !fits(syntax, a + b);
    case CXBinaryOperator_Sub: return !fits(syntax, a - b);
    case CXBinaryOperator_Mul: return !fits(syntax, a * b);
    case CXBinaryOperator_Div:
    case CXBinaryOperator_Rem: return b == 0 || !fits(syntax, a / b);
    default: return false;
    }
}

/* Clang saturates a float that it casts to an integer. */
static bool cast_overflows(const Syntax *syntax) {
    __int128 value = 0;
    if (syntax->kind != CXCursor_CStyleCastExpr || syntax->children.count != 1 || !is_real(syntax->children.at[0]) ||
        syntax_type(syntax).kind == CXType_Bool || is_real(syntax))
        return false;
    CXEvalResult result = clang_Cursor_Evaluate(syntax->children.at[0]->cursor);
    if (!result) return false;
    double real = clang_EvalResult_getAsDouble(result);
    clang_EvalResult_dispose(result);
    return !(real > -0x1p64 && real < 0x1p64) || !evaluate(syntax, &value) || value != (__int128)real;
}

static bool is_evaluated(const Syntax *syntax, size_t child) {
    __int128 first = 0;
    if (syntax->kind == CXCursor_UnaryExpr) return false;
    if (child == 0) return true;
    if (syntax->kind == CXCursor_ConditionalOperator)
        return !evaluate(syntax->children.at[0], &first) || (first != 0) == (child == 1);
    enum CXBinaryOperatorKind op = clang_getCursorBinaryOperatorKind(syntax->cursor);
    if (op != CXBinaryOperator_LAnd && op != CXBinaryOperator_LOr) return true;
    return !evaluate(syntax->children.at[0], &first) || (first != 0) == (op == CXBinaryOperator_LAnd);
}

/* C99 6.6. Returns whether the value has the type of an enum, or is computed in it. */
static bool verify(Importer *importer, const Syntax *syntax) {
    bool from_enum = false;
    __int128 value = 0;
    for (size_t i = 0; i < syntax->children.count; i++)
        if (is_evaluated(syntax, i)) from_enum |= verify(importer, syntax->children.at[i]);
    if (operator_overflows(syntax) || cast_overflows(syntax))
        import_fault(importer, FAULT_CONSTANT_OVERFLOW, "a constant expression overflows");
    if (is_real(syntax) && (syntax->kind == CXCursor_BinaryOperator || syntax->kind == CXCursor_CallExpr))
        import_fault(importer, FAULT_IMPLEMENTATION_DEFINED,
                     "an integer constant is computed with floats, which is up to the compiler");
    from_enum = syntax_type(syntax).kind == CXType_Enum || (from_enum && syntax_type(syntax).kind == CXType_UInt);
    if (from_enum && evaluate(syntax, &value) && value > INT32_MAX)
        import_fault(importer, FAULT_IMPLEMENTATION_DEFINED, "a constant depends on the integer type of an enum");
    /* A size_t may have 32 bits, and a double constant may be a float. */
    bool computes = syntax->kind == CXCursor_BinaryOperator || syntax->kind == CXCursor_UnaryOperator;
    if (computes && syntax_type(syntax).kind == CXType_ULong && evaluate(syntax, &value) && value > UINT32_MAX)
        importer->program->assumes_64_bit = true;
    if (syntax_type(syntax).kind == CXType_Double)
        importer->why_not_portable = "an integer constant is made from a double, which a device may lack";
    /* The size of a type may be up to the device. */
    if (syntax->kind == CXCursor_UnaryExpr) import_measure(importer, syntax);
    return from_enum;
}

static bool ends_with(CXCursor whole, CXCursor part) {
    return clang_equalLocations(clang_getRangeEnd(clang_getCursorExtent(whole)),
                                clang_getRangeEnd(clang_getCursorExtent(part)));
}

/* Whether the expression is an enumerator's value, the length of an array or a sampler, none of which the tree keeps.
 */
static bool is_folded(CXCursor cursor, CXCursor parent) {
    switch (parent.kind) {
    case CXCursor_VarDecl:
        return !clang_equalLocations(clang_getCursorLocation(cursor),
                                     clang_getCursorLocation(clang_Cursor_getVarDeclInitializer(parent)));
    case CXCursor_CStyleCastExpr:
        return clang_getPointeeType(clang_getCanonicalType(clang_getCursorType(parent))).kind == CXType_ConstantArray &&
               clang_getCanonicalType(clang_getCursorType(cursor)).kind != CXType_Pointer;
    case CXCursor_CompoundLiteralExpr: return cursor.kind != CXCursor_InitListExpr;
    case CXCursor_UnaryExpr: return cursor.kind != CXCursor_ParenExpr || !ends_with(parent, cursor);
    default: return clang_isDeclaration(parent.kind);
    }
}

static enum CXChildVisitResult visit(CXCursor cursor, CXCursor parent, CXClientData data) {
    Importer *importer = data;
    if (cursor.kind == CXCursor_EnumConstantDecl) {
        long long value = clang_getEnumConstantDeclValue(cursor);
        importer->line = unit_line(importer->unit, cursor);
        /* C99 6.7.2.2. Clang gives such an enumerator another type than int. */
        if (value != (int32_t)value || clang_getCanonicalType(clang_getCursorType(cursor)).kind != CXType_Int)
            import_fault(importer, FAULT_IMPLEMENTATION_DEFINED,
                         "an enumerator does not fit in int, so its type is up to the compiler");
    }
    if (clang_isExpression(cursor.kind) && is_folded(cursor, parent)) {
        importer->line = unit_line(importer->unit, cursor);
        SyntaxTree tree = syntax_read(importer->scratch, importer->unit, cursor, importer->source->limits.nesting);
        if (tree.too_deep)
            import_unsupported(importer, "a constant nested deeper than --max-nesting");
        else
            verify(importer, tree.root);
    }
    return importer->failure.construct ? CXChildVisit_Break : CXChildVisit_Recurse;
}

void import_verify_constants(Importer *importer, CXCursor declaration) {
    clang_visitChildren(declaration, visit, importer);
}

Node *import_folded(Importer *importer, const Syntax *syntax, const Type *type) {
    verify(importer, syntax);
    return import_constant(importer, syntax, type);
}

static enum CXChildVisitResult widen_to_enumerator(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent;
    Node *node = data;
    long long value = cursor.kind == CXCursor_EnumConstantDecl ? clang_getEnumConstantDeclValue(cursor) : 0;
    if (value < 0) node->enum_low = -1;
    while ((value > node->enum_high || value < -1LL - node->enum_high) && node->enum_high < INT32_MAX)
        node->enum_high = node->enum_high == INT8_MAX ? INT16_MAX : INT32_MAX;
    return CXChildVisit_Continue;
}

/* C99 6.7.2.2: the type may be any that holds the enumerators, down to a char of either sign. */
static void limit_to_enum(Node *node, CXType type) {
    node->enum_low = 0;
    node->enum_high = INT8_MAX;
    clang_visitChildren(clang_getCursorDefinition(clang_getTypeDeclaration(type)), widen_to_enumerator, node);
    if (node->enum_low) node->enum_low = -node->enum_high - 1;
}

static bool is_uint(const Type *type) {
    return type_is_scalar_integer(type) && type->scalar == SCALAR_UINT;
}

/* What is uint to Clang because an enum is, may be int elsewhere. The two agree from 0 to INT_MAX. */
static void limit_operation(Node *node) {
    bool chooses = node->kind == NODE_CONDITIONAL, shifts = node->op == OP_SHL || node->op == OP_SHR;
    Node *operands[2] = {chooses ? node->then : node->left, chooses ? node->otherwise : shifts ? NULL : node->right};
    bool from_enum = false;
    for (size_t i = 0; i < 2; i++) {
        if (!operands[i] || !is_uint(operands[i]->type)) continue;
        if (!operands[i]->enum_high) return; /* so it is uint everywhere */
        from_enum = true;
    }
    if (!from_enum) return;
    if (is_uint(node->type)) node->enum_high = INT32_MAX;
    bool signs_matter = node->op == OP_DIV || node->op == OP_REM || (node->op >= OP_LT && node->op <= OP_GE);
    for (size_t i = 0; signs_matter && i < 2; i++) {
        if (!operands[i]) continue;
        if (!is_uint(operands[i]->used_as) && !(node->computed && is_uint(node->computed))) continue;
        operands[i]->enum_low = 0;
        if (!operands[i]->enum_high) operands[i]->enum_high = INT32_MAX;
    }
}

void import_enum_limits(const Syntax *syntax, Node *node) {
    bool is_operator = syntax->kind == CXCursor_UnaryOperator || syntax->kind == CXCursor_ConditionalOperator ||
                       syntax->kind == CXCursor_BinaryOperator || syntax->kind == CXCursor_CompoundAssignOperator;
    bool computes = node->kind == NODE_UNARY || node->kind == NODE_CONDITIONAL ||
                    (node->kind == NODE_BINARY && node->op != OP_COMMA) ||
                    (node->kind == NODE_ASSIGN && node->op != OP_NONE);
    if (is_operator && computes) limit_operation(node);
    if (syntax_type(syntax).kind == CXType_Enum) limit_to_enum(node, syntax_type(syntax));
}
