/* Clang's expressions to ours. Implicit casts are dropped, since our typing rules find them again; where those rules
 * give an expression another type than Clang did, the program is unsupported rather than misread. */
#include "core/lang/clang/importer.h"
#include "core/lang/print.h"
#include "core/lang/query.h"

#include <ctype.h>
#include <string.h>

static const Type *type_of(Importer *importer, const Syntax *syntax) {
    return import_type(importer, clang_getCursorType(syntax->cursor));
}

static Node *child(Importer *importer, const Syntax *syntax, size_t index) {
    if (index >= syntax->children.count) return import_unsupported(importer, "an expression that lacks an operand");
    return import_expression(importer, syntax->children.at[index]);
}

Node *import_constant(Importer *importer, const Syntax *syntax, const Type *type) {
    CXEvalResult result = clang_Cursor_Evaluate(syntax->cursor);
    if (!result) return NULL;
    CXEvalResultKind kind = clang_EvalResult_getKind(result);
    uint64_t integer = kind == CXEval_Int ? clang_EvalResult_getAsUnsigned(result) : 0;
    double real = kind == CXEval_Float ? clang_EvalResult_getAsDouble(result) : 0;
    clang_EvalResult_dispose(result);
    if (kind == CXEval_Int && type->kind == TYPE_SAMPLER) return node_literal(importer->arena, type, integer);
    if (kind == CXEval_Int && type_is_scalar_integer(type))
        return node_literal(importer->arena, type, scalar_wrap(type->scalar, integer));
    if (kind == CXEval_Float && type->kind == TYPE_SCALAR && type_is_floating(type))
        return node_literal(importer->arena, type, scalar_from_real(type->scalar, real));
    return NULL;
}

static Node *import_literal(Importer *importer, const Syntax *syntax, const Type *type) {
    Node *literal = import_constant(importer, syntax, type);
    if (literal) return literal;
    return import_unsupported(importer, "a constant of type %s", print_type(importer->scratch, type));
}

enum { HOLDS_ADDRESS = 1, HOLDS_SHORT_ADDRESS = 2, HOLDS_BOOL = 4 };

static unsigned open_sizes_in(Arena *scratch, const Type *type, Map *seen) {
    type = type_element(type);
    if (type->kind == TYPE_POINTER && type->space != SPACE_GLOBAL && type->space != SPACE_CONSTANT)
        return HOLDS_SHORT_ADDRESS;
    if (type->kind == TYPE_SCALAR && type->scalar == SCALAR_BOOL) return HOLDS_BOOL;
    if (type->kind != TYPE_RECORD) return type->kind == TYPE_POINTER || type->address_sized ? HOLDS_ADDRESS : 0;
    unsigned found = 0;
    if (!map_add(scratch, seen, (uintptr_t)type->record)) return found;
    for (size_t i = 0; i < type->record->fields.count; i++)
        found |= open_sizes_in(scratch, type->record->fields.at[i]->type, seen);
    return found;
}

/* Whether the operand of sizeof may have a type that the device chooses, where Clang's does not show it: a computed
 * size_t is a plain ulong, a double constant may be a float, and a macro may put a * after the name of a type. */
static bool hides_type(const Importer *importer, const Syntax *measure) {
    const Syntax *operand = measure->children.count ? syntax_inner(measure->children.at[0]) : NULL;
    if (!operand || !clang_isExpression(operand->kind)) return !syntax_mark_before(importer->unit, measure->cursor);
    bool is_object = operand->kind == CXCursor_DeclRefExpr || operand->kind == CXCursor_MemberRefExpr ||
                     operand->kind == CXCursor_ArraySubscriptExpr ||
                     clang_getCursorUnaryOperatorKind(operand->cursor) == CXUnaryOperator_Deref;
    return !is_object && clang_Type_getSizeOf(syntax_type(operand)) >= (long long)sizeof(uint64_t) &&
           operand->kind != CXCursor_StringLiteral;
}

Node *import_measure(Importer *importer, const Syntax *syntax) {
    bool is_open = syntax->form != FORM_OFFSETOF && hides_type(importer, syntax);
    if (syntax->children.count > 0) {
        Failure before = importer->failure; /* a type that is only measured need not be supported */
        const Type *measured = type_of(importer, syntax->children.at[0]);
        unsigned held = open_sizes_in(importer->scratch, measured, &(Map){0});
        importer->program->assumes_64_bit |= measured == type_invalid || held & HOLDS_ADDRESS;
        is_open |= held & HOLDS_BOOL;
        importer->failure = before;
        if (held & HOLDS_SHORT_ADDRESS)
            return import_fault(importer, FAULT_IMPLEMENTATION_DEFINED, SHORT_ADDRESS_MESSAGE);
        if (syntax_type(syntax->children.at[0]).kind == CXType_Enum || measured->kind >= TYPE_IMAGE)
            return import_fault(importer, FAULT_IMPLEMENTATION_DEFINED,
                                "the size of an enum, image, sampler or event is up to the compiler");
    }
    if (is_open) importer->why_not_portable = "it takes the size of a type that may be up to the device";
    const Type *type = type_of(importer, syntax);
    for (size_t i = 1; syntax->form == FORM_OFFSETOF && i < syntax->children.count; i++)
        if (clang_isExpression(syntax->children.at[i]->kind)) import_folded(importer, syntax->children.at[i], type);
    return import_literal(importer, syntax, type_equal(type, type_ulong) ? type_size_t : type);
}

static Node *import_reference(Importer *importer, const Syntax *syntax) {
    CXCursor declaration = clang_getCursorReferenced(syntax->cursor);
    if (declaration.kind == CXCursor_EnumConstantDecl)
        return import_literal(importer, syntax, type_of(importer, syntax));
    Var *var = import_entity(importer, declaration)->var;
    if (var) return node_var(importer->arena, var);
    return import_unsupported(importer, "the use of '%s' before its definition", import_name(importer, declaration));
}

/* Clang puts the value of a program-scope sampler in place of its name. */
static Node *import_sampler(Importer *importer, const Syntax *value) {
    CXSourceLocation start = clang_getRangeStart(clang_getCursorExtent(value->cursor));
    for (size_t i = 0; i < importer->samplers.count; i++)
        if (clang_equalLocations(start, importer->samplers.at[i].value))
            return node_var(importer->arena, importer->samplers.at[i].var);
    Node *literal = import_folded(importer, value, type_sampler);
    return literal ? literal : import_unsupported(importer, "a sampler that is no constant");
}

static bool is_null_constant(const Node *node) {
    uint64_t bits = 0;
    if (node->kind == NODE_LITERAL && node->type->kind == TYPE_POINTER) return true;
    return type_is_scalar_integer(node->type) && node_constant(node, &bits) && bits == 0;
}

static Node *import_implicit_cast(Importer *importer, const Syntax *syntax) {
    enum CXTypeKind to = syntax_type(syntax).kind, from = syntax_type(syntax->children.at[0]).kind;
    if (to == CXType_OCLSampler && from != CXType_OCLSampler) return import_sampler(importer, syntax->children.at[0]);
    Node *operand = child(importer, syntax, 0);
    if (importer->in_static_initialiser && operand->kind == NODE_VAR && operand->type->kind == TYPE_SCALAR) {
        importer->uses_extensions = true; /* Clang lets one constant be defined by another */
        const Node *first = operand->var->declaration ? operand->var->declaration->init : NULL;
        if (type_is_floating(operand->type) && first && node_has_kind(first, NODE_BINARY))
            return import_unsupported(importer, "a constant that is defined by another, computed float");
        return import_literal(importer, syntax->children.at[0], operand->type);
    }
    if ((to == CXType_Pointer || to == CXType_OCLEvent) && is_null_constant(operand))
        return node_literal(importer->arena, type_of(importer, syntax), 0);
    return operand;
}

static Node *import_cast(Importer *importer, const Syntax *syntax) {
    const Type *type = type_of(importer, syntax);
    Node *operand = child(importer, syntax, 0);
    if ((type->kind == TYPE_POINTER || type->kind == TYPE_EVENT) && operand->kind == NODE_LITERAL &&
        is_null_constant(operand))
        return node_literal(importer->arena, type, 0);
    if (type->kind != TYPE_VECTOR || operand->type->kind != TYPE_SCALAR)
        return node_cast(importer->arena, type, operand);
    /* For true, the cast (int4)b gives -1 (6.2.2) and the literal (int4)(b) gives 1; only the text tells which it is.
     */
    if (operand->type->scalar == SCALAR_BOOL) {
        char before = syntax_mark_before(importer->unit, syntax->children.at[0]->cursor);
        if (before != '(' && before != ')')
            return import_unsupported(importer, "a bool that fills a vector, in a macro");
        operand = node_unary(importer->arena, before == ')' && type_is_integer(type) ? OP_NEGATE : OP_PLUS, operand);
    }
    return node_vector(importer->arena, type, NODES(importer->arena, operand));
}

/* Clang only warns where a pointer is assigned to one of another type; the tree needs the cast. */
Node *import_assigned(Importer *importer, const Syntax *syntax) {
    Node *value = import_expression(importer, syntax);
    bool is_address = value->type->kind == TYPE_POINTER || value->type->kind == TYPE_ARRAY;
    if (syntax->form != FORM_IMPLICIT_CAST || !is_address) return value;
    const Type *to = import_decayed_type(importer, clang_getCursorType(syntax->cursor)), *from = value->type;
    if (to->kind != TYPE_POINTER) return value;
    Qualifiers qualifiers = from->kind == TYPE_POINTER ? from->qualifiers : node_qualifiers(value);
    bool compatible =
        type_equal(to->target, from->target) || to->target->kind == TYPE_VOID || from->target->kind == TYPE_VOID;
    return compatible && (qualifiers & ~to->qualifiers) == 0 ? value : node_cast(importer->arena, to, value);
}

static Node *import_unary(Importer *importer, const Syntax *syntax) {
    static const Op ops[] = {
        [CXUnaryOperator_PostInc] = OP_POST_INCREMENT,
        [CXUnaryOperator_PostDec] = OP_POST_DECREMENT,
        [CXUnaryOperator_PreInc] = OP_PRE_INCREMENT,
        [CXUnaryOperator_PreDec] = OP_PRE_DECREMENT,
        [CXUnaryOperator_Plus] = OP_PLUS,
        [CXUnaryOperator_Minus] = OP_NEGATE,
        [CXUnaryOperator_Not] = OP_COMPLEMENT,
        [CXUnaryOperator_LNot] = OP_NOT,
    };
    enum CXUnaryOperatorKind kind = clang_getCursorUnaryOperatorKind(syntax->cursor);
    Node *operand = child(importer, syntax, 0);
    if (kind == CXUnaryOperator_AddrOf) return node_address(importer->arena, operand);
    if (kind == CXUnaryOperator_Deref) return node_deref(importer->arena, operand);
    if (kind < COUNT_OF(ops) && ops[kind] != OP_NONE) return node_unary(importer->arena, ops[kind], operand);
    importer->uses_extensions = true;
    return kind == CXUnaryOperator_Extension ? operand : import_unsupported(importer, "an operator on complex numbers");
}

static Node *import_binary(Importer *importer, const Syntax *syntax) {
    static const Op ops[CXBinaryOperator_Comma + 1] = {
        [CXBinaryOperator_Mul] = OP_MUL,
        [CXBinaryOperator_MulAssign] = OP_MUL,
        [CXBinaryOperator_Div] = OP_DIV,
        [CXBinaryOperator_DivAssign] = OP_DIV,
        [CXBinaryOperator_Rem] = OP_REM,
        [CXBinaryOperator_RemAssign] = OP_REM,
        [CXBinaryOperator_Add] = OP_ADD,
        [CXBinaryOperator_AddAssign] = OP_ADD,
        [CXBinaryOperator_Sub] = OP_SUB,
        [CXBinaryOperator_SubAssign] = OP_SUB,
        [CXBinaryOperator_Shl] = OP_SHL,
        [CXBinaryOperator_ShlAssign] = OP_SHL,
        [CXBinaryOperator_Shr] = OP_SHR,
        [CXBinaryOperator_ShrAssign] = OP_SHR,
        [CXBinaryOperator_And] = OP_AND,
        [CXBinaryOperator_AndAssign] = OP_AND,
        [CXBinaryOperator_Xor] = OP_XOR,
        [CXBinaryOperator_XorAssign] = OP_XOR,
        [CXBinaryOperator_Or] = OP_OR,
        [CXBinaryOperator_OrAssign] = OP_OR,
        [CXBinaryOperator_LT] = OP_LT,
        [CXBinaryOperator_GT] = OP_GT,
        [CXBinaryOperator_LE] = OP_LE,
        [CXBinaryOperator_GE] = OP_GE,
        [CXBinaryOperator_EQ] = OP_EQ,
        [CXBinaryOperator_NE] = OP_NE,
        [CXBinaryOperator_LAnd] = OP_LOGICAL_AND,
        [CXBinaryOperator_LOr] = OP_LOGICAL_OR,
        [CXBinaryOperator_Comma] = OP_COMMA,
    };
    enum CXBinaryOperatorKind kind = clang_getCursorBinaryOperatorKind(syntax->cursor);
    Node *left = child(importer, syntax, 0);
    if (kind == CXBinaryOperator_Assign)
        return node_assign(importer->arena, OP_NONE, left, import_assigned(importer, syntax->children.at[1]));
    Node *right = child(importer, syntax, 1);
    if (syntax->kind == CXCursor_CompoundAssignOperator) return node_assign(importer->arena, ops[kind], left, right);
    return node_binary(importer->arena, ops[kind], left, right);
}

static Node *import_conditional(Importer *importer, const Syntax *syntax) {
    Node *cond = child(importer, syntax, 0);
    Node *then = child(importer, syntax, 1);
    return node_conditional(importer->arena, cond, then, child(importer, syntax, 2));
}

static Node *import_index(Importer *importer, const Syntax *syntax) {
    Node *left = child(importer, syntax, 0);
    Node *right = child(importer, syntax, 1);
    if (left->type->kind == TYPE_VECTOR) importer->uses_extensions = true;
    if (left->type->kind == TYPE_SCALAR) return node_index(importer->arena, right, left); /* i[a] */
    return node_index(importer->arena, left, right);
}

/* The field may lie within members that have no name. NULL if it is nowhere. */
static Node *select_field(Arena *arena, Node *operand, Field *field) {
    if (operand->type->kind != TYPE_RECORD) return NULL;
    const Record *record = operand->type->record;
    if (record_field_index(record, field) < record->fields.count) return node_member(arena, operand, field);
    Node *found = NULL;
    for (size_t i = 0; i < record->fields.count && !found; i++)
        if (string_starts_with(record->fields.at[i]->name, "unnamed"))
            found = select_field(arena, node_member(arena, operand, record->fields.at[i]), field);
    return found;
}

static Node *dereferenced(Importer *importer, Node *operand) {
    if (operand->type->kind != TYPE_POINTER && operand->type->kind != TYPE_ARRAY) return operand;
    Node *target = node_deref(importer->arena, operand);
    target->line = importer->line;
    return target;
}

static Node *import_member(Importer *importer, const Syntax *syntax) {
    Node *operand = dereferenced(importer, child(importer, syntax, 0));
    Field *field = import_entity(importer, clang_getCursorReferenced(syntax->cursor))->field;
    Node *member = field ? select_field(importer->arena, operand, field) : NULL;
    return member ? member : import_unsupported(importer, "this access to a member");
}

/* 6.1.7. Returns the number of lanes. */
static unsigned accessor_lanes(const char *accessor, unsigned width, uint8_t lane[MAX_LANES]) {
    static const char *const halves[] = {"lo", "hi", "even", "odd"};
    unsigned half = (width + 1) / 2, count = 0;
    for (unsigned which = 0; which < COUNT_OF(halves); which++) {
        if (!string_equal(accessor, halves[which])) continue;
        for (unsigned i = 0; i < half; i++) lane[i] = (uint8_t)(which < 2 ? which * half + i : 2 * i + which - 2);
        return half;
    }
    bool numbered = tolower((unsigned char)*accessor) == 's';
    const char *names = numbered ? "0123456789abcdef" : strchr("xyzw", *accessor) ? "xyzw" : "rgba";
    for (const char *at = accessor + numbered; *at; at++) {
        const char *name = strchr(names, tolower((unsigned char)*at));
        if (!name || count == MAX_LANES) return 0;
        lane[count++] = (uint8_t)(name - names);
    }
    return count;
}

static Node *import_swizzle(Importer *importer, const Syntax *syntax) {
    Node *operand = dereferenced(importer, child(importer, syntax, 0));
    uint8_t lane[MAX_LANES] = {0};
    unsigned lanes = syntax->accessor ? accessor_lanes(syntax->accessor, operand->type->lanes, lane) : 0;
    return lanes ? node_swizzle(importer->arena, operand, lane, lanes) : import_unsupported(importer, "this swizzle");
}

static Node *import_compound_literal(Importer *importer, const Syntax *syntax) {
    const Type *type = type_of(importer, syntax);
    Node *value = import_initialiser(importer, syntax->children.at[0], type);
    if (value->kind == NODE_VECTOR && type->kind == TYPE_VECTOR) return value;
    if (value->kind != NODE_INIT_LIST) return node_cast(importer->arena, type, value);
    Node *literal = node_new(importer->arena, NODE_COMPOUND_LITERAL);
    literal->named_type = type;
    literal->operand = value;
    literal->is_const = import_qualifiers(syntax_type(syntax)) & QUAL_CONST;
    return node_retype(importer->arena, literal);
}

static Node *import_statement_value(Importer *importer, const Syntax *syntax) {
    Node *node = node_new(importer->arena, NODE_STATEMENT_VALUE);
    node->body = import_block(importer, syntax->children.at[0]);
    importer->uses_extensions = true;
    return node_retype(importer->arena, node);
}

static Node *import_unexposed(Importer *importer, const Syntax *syntax) {
    if (syntax_type(syntax).kind == CXType_Dependent) /* as in event_t e[1] = {0} */
        return import_unsupported(importer, "an expression that Clang gives up on without an error");
    switch (syntax->form) {
    case FORM_IMPLICIT_CAST: return import_implicit_cast(importer, syntax);
    case FORM_SWIZZLE: return import_swizzle(importer, syntax);
    case FORM_AS_TYPE: return node_reinterpret(importer->arena, type_of(importer, syntax), child(importer, syntax, 0));
    case FORM_OFFSETOF: importer->uses_extensions = true; return import_measure(importer, syntax);
    default:
        return import_unsupported(importer, "the expression that starts with '%s'",
                                  syntax_first_token(importer->scratch, importer->unit, syntax->cursor));
    }
}

static Node *import_kind(Importer *importer, const Syntax *syntax) {
    switch (syntax->kind) {
    case CXCursor_IntegerLiteral:
    case CXCursor_FloatingLiteral:
    case CXCursor_CharacterLiteral:
    case CXCursor_CXXBoolLiteralExpr: return import_literal(importer, syntax, type_of(importer, syntax));
    case CXCursor_StringLiteral: return import_string(importer, syntax);
    case CXCursor_UnaryExpr: return import_measure(importer, syntax);
    case CXCursor_DeclRefExpr: return import_reference(importer, syntax);
    case CXCursor_ParenExpr: return child(importer, syntax, 0);
    case CXCursor_UnaryOperator: return import_unary(importer, syntax);
    case CXCursor_BinaryOperator:
    case CXCursor_CompoundAssignOperator: return import_binary(importer, syntax);
    case CXCursor_ConditionalOperator: return import_conditional(importer, syntax);
    case CXCursor_ArraySubscriptExpr: return import_index(importer, syntax);
    case CXCursor_MemberRefExpr: return import_member(importer, syntax);
    case CXCursor_CStyleCastExpr: return import_cast(importer, syntax);
    case CXCursor_CompoundLiteralExpr: return import_compound_literal(importer, syntax);
    case CXCursor_CallExpr: return import_call(importer, syntax);
    case CXCursor_StmtExpr: return import_statement_value(importer, syntax);
    default: return import_unexposed(importer, syntax);
    }
}

static void compare_types(Importer *importer, const Syntax *syntax, const Node *node) {
    if (importer->failure.construct) return;
    bool is_pointer = node->type->kind == TYPE_POINTER;
    const Type *theirs = (is_pointer ? import_decayed_type : import_type)(importer, syntax_type(syntax));
    /* A pointer's qualifiers do not change its value. */
    if (is_pointer && theirs->kind == TYPE_POINTER ? type_equal(node->type->target, theirs->target)
                                                   : type_equal(node->type, theirs))
        return;
    if (node->type == type_invalid)
        import_unsupported(importer, "this %s, which OpenCL C does not allow", node_kind_name(node->kind));
    else
        import_unsupported(importer, "'%s', which is %s to Clang and %s by the specification",
                           print_expression(importer->scratch, node), print_type(importer->scratch, theirs),
                           print_type(importer->scratch, node->type));
}

Node *import_expression(Importer *importer, const Syntax *syntax) {
    if (importer->failure.construct) return import_unsupported(importer, "what follows an unsupported construct");
    uint32_t outer_line = importer->line;
    bool transparent = syntax->form == FORM_IMPLICIT_CAST || syntax->kind == CXCursor_ParenExpr;
    if (!transparent) importer->line = unit_line(importer->unit, syntax->cursor);
    Node *node = import_kind(importer, syntax);
    if (node->line == 0) node->line = importer->line;
    if (!transparent) compare_types(importer, syntax, node);
    if (!importer->failure.construct) import_enum_limits(syntax, node);
    importer->line = outer_line;
    return node;
}
