/* Expressions, with the parentheses that the grammar needs and those that a reader wants. */
#include "core/lang/build.h"
#include "core/lang/format.h"
#include "core/lang/print/printer.h"
#include "core/lang/query.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef enum {
    LEVEL_COMMA,
    LEVEL_ASSIGN,
    LEVEL_CONDITIONAL,
    LEVEL_LOGICAL_OR,
    LEVEL_LOGICAL_AND,
    LEVEL_OR,
    LEVEL_XOR,
    LEVEL_AND,
    LEVEL_EQUALITY,
    LEVEL_ORDER,
    LEVEL_SHIFT,
    LEVEL_SUM,
    LEVEL_PRODUCT,
    LEVEL_PREFIX,
    LEVEL_POSTFIX,
} Level;

static void write_at(Printer *printer, const Node *node, Level least);

static Level binary_level(Op op) {
    static const Level levels[OP_COUNT] = {
        [OP_ADD] = LEVEL_SUM,
        [OP_SUB] = LEVEL_SUM,
        [OP_MUL] = LEVEL_PRODUCT,
        [OP_DIV] = LEVEL_PRODUCT,
        [OP_REM] = LEVEL_PRODUCT,
        [OP_AND] = LEVEL_AND,
        [OP_OR] = LEVEL_OR,
        [OP_XOR] = LEVEL_XOR,
        [OP_SHL] = LEVEL_SHIFT,
        [OP_SHR] = LEVEL_SHIFT,
        [OP_EQ] = LEVEL_EQUALITY,
        [OP_NE] = LEVEL_EQUALITY,
        [OP_LT] = LEVEL_ORDER,
        [OP_LE] = LEVEL_ORDER,
        [OP_GT] = LEVEL_ORDER,
        [OP_GE] = LEVEL_ORDER,
        [OP_LOGICAL_AND] = LEVEL_LOGICAL_AND,
        [OP_LOGICAL_OR] = LEVEL_LOGICAL_OR,
        [OP_COMMA] = LEVEL_COMMA,
    };
    return levels[op];
}

static Level level_of(const Node *node) {
    switch (node->kind) {
    case NODE_BINARY: return binary_level(node->op);
    case NODE_ASSIGN: return LEVEL_ASSIGN;
    case NODE_CONDITIONAL: return LEVEL_CONDITIONAL;
    case NODE_INCREMENT: return node->op >= OP_POST_INCREMENT ? LEVEL_POSTFIX : LEVEL_PREFIX;
    case NODE_UNARY:
    case NODE_ADDRESS:
    case NODE_DEREF:
    case NODE_CAST:
    case NODE_VECTOR:
    case NODE_COMPOUND_LITERAL: return LEVEL_PREFIX;
    default: return LEVEL_POSTFIX;
    }
}

/* Most values have no literal in C. This gives the expression that a parser would see for one. */
static const Node *as_written(const Printer *printer, const Node *node) {
    Arena *arena = printer->arena;
    if (node->kind != NODE_LITERAL || node->string) return node;
    const Type *type = node->named_type;
    if (type->kind == TYPE_POINTER) return node_cast(arena, type, node_int(arena, 0));
    if (type->kind != TYPE_SCALAR || type->scalar == SCALAR_BOOL) return node;
    if (type_is_floating(type)) {
        double real = scalar_to_real(type->scalar, node->bits);
        /* Older Clangs define NAN as a call, and refuse it where a constant is needed. */
        if (isnan(real) && printer->in_constant)
            return node_binary(arena, OP_DIV, node_real(arena, type, 0), node_real(arena, type, 0));
        if (signbit(real) && !isnan(real)) return node_unary(arena, OP_NEGATE, node_real(arena, type, -real));
        return isfinite(real) || type->scalar == SCALAR_FLOAT
                   ? node
                   : node_cast(arena, type, node_real(arena, type_float, real));
    }
    if (type->scalar < SCALAR_INT || type->address_sized) {
        bool fits = scalar_wrap(SCALAR_INT, node->bits) == node->bits;
        return node_cast(arena, type, node_literal(arena, fits ? type_int : type_scalar(type->scalar), node->bits));
    }
    if (!scalar_is_signed(type->scalar) || (int64_t)node->bits >= 0) return node;
    if (node->bits != scalar_min(type->scalar))
        return node_unary(arena, OP_NEGATE, node_literal(arena, type, -node->bits));
    return node_binary(arena, OP_SUB, node_literal(arena, type, node->bits + 1), node_int(arena, 1));
}

static double read_back(Scalar scalar, const char *digits) {
    if (scalar == SCALAR_FLOAT) return strtof(digits, NULL);
    return scalar_to_real(scalar, scalar_from_real(scalar, strtod(digits, NULL)));
}

/* The fewest digits that read back to the same value. */
static void write_real(Printer *printer, Scalar scalar, double real) {
    if (!isfinite(real)) {
        text_add(printer->out, isnan(real) ? "NAN" : "INFINITY");
        return;
    }
    char digits[40] = "";
    if (real < 1e9 && real == floor(real)) snprintf(digits, sizeof digits, "%.1f", real);
    for (int precision = 1; read_back(scalar, digits) != real; precision++)
        snprintf(digits, sizeof digits, "%.*g", precision, real);
    static const char *const suffixes[] = {[SCALAR_HALF] = "h", [SCALAR_FLOAT] = "f", [SCALAR_DOUBLE] = ""};
    text_format(printer->out, "%s%s%s", digits, strpbrk(digits, ".e") ? "" : ".0", suffixes[scalar]);
}

static void write_sampler(Printer *printer, uint64_t flags) {
    static const char *const modes[8] = {"NONE", "CLAMP_TO_EDGE", "CLAMP", "REPEAT", "MIRRORED_REPEAT",
                                         "NONE", "NONE",          "NONE"};
    text_format(printer->out, "CLK_NORMALIZED_COORDS_%s | CLK_ADDRESS_%s | CLK_FILTER_%s",
                flags & SAMPLER_NORMALIZED ? "TRUE" : "FALSE", modes[(flags & SAMPLER_ADDRESS_MASK) >> 1],
                flags & SAMPLER_LINEAR ? "LINEAR" : "NEAREST");
}

static void write_literal(Printer *printer, const Node *node) {
    static const char *const suffixes[SCALAR_COUNT] = {
        [SCALAR_INT] = "", [SCALAR_UINT] = "u", [SCALAR_LONG] = "L", [SCALAR_ULONG] = "UL"};
    const Type *type = node->named_type;
    if (node->string)
        text_add(printer->out, string_quote(printer->arena, string_bytes(node->string)));
    else if (type->kind == TYPE_SAMPLER)
        write_sampler(printer, node->bits);
    else if (type->kind != TYPE_SCALAR)
        text_add(printer->out, "0");
    else if (type->scalar == SCALAR_BOOL)
        text_add(printer->out, node->bits ? "true" : "false");
    else if (type_is_floating(type))
        write_real(printer, type->scalar, scalar_to_real(type->scalar, node->bits));
    else if (node->bits > UINT16_MAX && node->bits % 1000 != 0)
        text_format(printer->out, "0x%" PRIx64 "%s", node->bits, suffixes[type->scalar]);
    else
        text_format(printer->out, "%" PRIu64 "%s", node->bits, suffixes[type->scalar]);
}

/* Few remember how shifts and bitwise operators bind, so their operands get parentheses anyway. */
static Level operand_level(const Node *node, const Node *operand, bool on_the_left) {
    Level level = binary_level(node->op);
    if (on_the_left && operand->kind == NODE_BINARY && operand->op == node->op && !op_is_comparison(node->op))
        return level;
    if (level == LEVEL_SHIFT || (level >= LEVEL_OR && level <= LEVEL_AND)) return LEVEL_PREFIX;
    if (level == LEVEL_LOGICAL_OR || level == LEVEL_LOGICAL_AND) return LEVEL_EQUALITY;
    if (op_is_comparison(node->op)) return LEVEL_SUM;
    return on_the_left ? level : level + 1;
}

static void write_binary(Printer *printer, const Node *node) {
    const Node *left = as_written(printer, node->left);
    write_at(printer, left, operand_level(node, left, true));
    text_format(printer->out, "%s%s ", node->op == OP_COMMA ? "" : " ", op_spelling(node->op));
    write_at(printer, node->right, operand_level(node, node->right, false));
}

static void write_prefixed(Printer *printer, const char *prefix, const Node *operand) {
    operand = as_written(printer, operand);
    bool is_signed = operand->kind == NODE_UNARY || operand->kind == NODE_INCREMENT;
    bool would_fuse = is_signed && strchr("+-", prefix[0]) && op_spelling(operand->op)[0] == prefix[0];
    text_add(printer->out, prefix);
    write_at(printer, operand, would_fuse ? LEVEL_POSTFIX : LEVEL_PREFIX);
}

static void write_list(Printer *printer, const char *open, Node *const *items, size_t count, const char *close) {
    text_add(printer->out, open);
    for (size_t i = 0; i < count; i++) {
        if (i) text_add(printer->out, ", ");
        write_at(printer, items[i], LEVEL_ASSIGN);
    }
    text_add(printer->out, close);
}

static void write_arguments(Printer *printer, const Node *node) {
    if (node->operand)
        write_list(printer, "(", &node->operand, 1, ")");
    else
        write_list(printer, "(", node->items.at, node->items.count, ")");
}

/* NULL unless the argument is a constant whose number is up to the device. */
static const char *constant_name(const Node *call, size_t index) {
    static const char *const fences[] = {"0",
                                         "CLK_LOCAL_MEM_FENCE",
                                         "CLK_GLOBAL_MEM_FENCE",
                                         "CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE",
                                         "CLK_IMAGE_MEM_FENCE",
                                         "CLK_LOCAL_MEM_FENCE | CLK_IMAGE_MEM_FENCE",
                                         "CLK_GLOBAL_MEM_FENCE | CLK_IMAGE_MEM_FENCE",
                                         "CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE | CLK_IMAGE_MEM_FENCE"};
    const Node *argument = call->items.at[index];
    uint64_t flags = 0;
    if (index > 0 && argument->kind == NODE_LITERAL)
        return builtin_constant_name(builtin_letter(call->builtin, index), argument->bits);
    bool is_fence = index == 0 && builtin_info(call->builtin)->group == GROUP_SYNC && node_constant(argument, &flags);
    return is_fence && flags < COUNT_OF(fences) ? fences[flags] : NULL;
}

static void write_builtin(Printer *printer, const Node *node) {
    const BuiltinInfo *info = builtin_info(node->builtin);
    text_add(printer->out, info->name);
    if (info->group == GROUP_LOAD_STORE && node->lanes > 1) text_format(printer->out, "%u", node->lanes);
    text_format(printer->out, "%s(", rounding_suffix(node->rounding));
    for (size_t i = 0; i < node->items.count; i++) {
        const char *name = constant_name(node, i);
        if (i) text_add(printer->out, ", ");
        if (name)
            text_add(printer->out, name);
        else
            write_at(printer, node->items.at[i], LEVEL_ASSIGN);
    }
    text_add(printer->out, ")");
}

static void write_swizzle(Printer *printer, const Node *node) {
    unsigned width = node->operand->type->lanes;
    write_at(printer, node->operand, LEVEL_POSTFIX);
    if (width == 3 && node->lanes == 2 && node->lane[1] == 3) {
        text_add(printer->out, node->lane[0] == 2 ? ".hi" : ".odd");
        return;
    }
    bool by_letter = width <= 4 && node->lanes <= 4;
    text_add(printer->out, by_letter ? "." : ".s");
    for (unsigned i = 0; i < node->lanes; i++)
        text_add_bytes(printer->out,
                       by_letter ? &"xyzw"[node->lane[i] % 4] : &"0123456789abcdef"[node->lane[i] % MAX_LANES], 1);
}

static void write_member(Printer *printer, const Node *node) {
    bool arrow = node->operand->kind == NODE_DEREF;
    write_at(printer, arrow ? node->operand->operand : node->operand, LEVEL_POSTFIX);
    text_format(printer->out, "%s%s", arrow ? "->" : ".", name_of(printer, node->field, node->field->name));
}

static void write_init_list(Printer *printer, const Node *node) {
    const Record *record = node->type->record;
    const char *open = "{";
    if (record && record->is_union && node->field && node->field != record->fields.at[0])
        open = string_format(printer->arena, "{.%s = ", name_of(printer, node->field, node->field->name));
    write_list(printer, open, node->items.at, node->items.count, "}");
}

static bool is_pointed_at(const Node *node) {
    while (node->parent && node->parent->left == node &&
           (node->parent->kind == NODE_MEMBER || node->parent->kind == NODE_INDEX))
        node = node->parent;
    return node->type->kind == TYPE_ARRAY || (node->parent && node->parent->kind == NODE_ADDRESS);
}

static void write_cast(Printer *printer, const Node *node) {
    /* Clang gives a compound literal no address space unless it is told one. */
    bool needs_space = node->kind == NODE_COMPOUND_LITERAL && is_pointed_at(node) && !type_element(node->type)->target;
    text_format(printer->out, "(%s%s)", needs_space ? "__private " : "",
                declarator(printer, node->named_type, SPACE_PRIVATE, 0, ""));
    if (node->named_type->kind == TYPE_VECTOR)
        write_arguments(printer, node);
    else
        write_at(printer, node->operand, LEVEL_PREFIX);
}

static void write_conversion(Printer *printer, const Node *node) {
    const Type *type = type_vector(node->named_type->scalar, node->named_type->lanes);
    text_format(printer->out, "%s_%s%s%s", node->kind == NODE_CONVERT ? "convert" : "as",
                print_type(printer->arena, type), node->saturate ? "_sat" : "", rounding_suffix(node->rounding));
    write_arguments(printer, node);
}

static void write_bare(Printer *printer, const Node *node) {
    Text *out = printer->out;
    switch (node->kind) {
    case NODE_LITERAL: write_literal(printer, node); break;
    case NODE_VAR: text_add(out, name_of(printer, node->var, node->var->name)); break;
    case NODE_UNARY: write_prefixed(printer, op_spelling(node->op), node->operand); break;
    case NODE_INCREMENT:
        if (node->op < OP_POST_INCREMENT) text_add(out, op_spelling(node->op));
        write_at(printer, node->operand, LEVEL_POSTFIX);
        if (node->op >= OP_POST_INCREMENT) text_add(out, op_spelling(node->op));
        break;
    case NODE_BINARY: write_binary(printer, node); break;
    case NODE_ASSIGN:
        write_at(printer, node->left, LEVEL_PREFIX);
        text_format(out, " %s= ", op_spelling(node->op));
        write_at(printer, node->right, LEVEL_ASSIGN);
        break;
    case NODE_CONDITIONAL:
        write_at(printer, node->cond, LEVEL_LOGICAL_OR);
        text_add(out, " ? ");
        write_at(printer, node->then, LEVEL_LOGICAL_OR);
        text_add(out, " : ");
        write_at(printer, node->otherwise, LEVEL_CONDITIONAL);
        break;
    case NODE_ADDRESS: write_prefixed(printer, "&", node->operand); break;
    case NODE_DEREF: write_prefixed(printer, "*", node->operand); break;
    case NODE_INDEX:
        write_at(printer, node->left, LEVEL_POSTFIX);
        write_list(printer, "[", &node->right, 1, "]");
        break;
    case NODE_MEMBER: write_member(printer, node); break;
    case NODE_SWIZZLE: write_swizzle(printer, node); break;
    case NODE_CAST:
    case NODE_VECTOR:
    case NODE_COMPOUND_LITERAL: write_cast(printer, node); break;
    case NODE_CONVERT:
    case NODE_REINTERPRET: write_conversion(printer, node); break;
    case NODE_CALL:
        text_add(out, name_of(printer, node->callee, node->callee->name));
        write_arguments(printer, node);
        break;
    case NODE_BUILTIN: write_builtin(printer, node); break;
    case NODE_INIT_LIST: write_init_list(printer, node); break;
    case NODE_STATEMENT_VALUE:
        text_add(out, "(");
        write_block(printer, node->body);
        text_add(out, ")");
        break;
    default: text_add(out, node_kind_name(node->kind));
    }
}

static void write_at(Printer *printer, const Node *node, Level least) {
    node = as_written(printer, node);
    bool enclosed = level_of(node) < least;
    if (enclosed) text_add(printer->out, "(");
    write_bare(printer, node);
    if (enclosed) text_add(printer->out, ")");
}

void write_expression(Printer *printer, const Node *node) {
    write_at(printer, node, LEVEL_COMMA);
}

void write_initialiser(Printer *printer, const Node *node) {
    write_at(printer, node, LEVEL_ASSIGN);
}

const char *print_expression(Arena *arena, const Node *expression) {
    Text text = {.arena = arena};
    write_expression(&(Printer){.arena = arena, .out = &text, .suffix = ""}, expression);
    return text_string(&text);
}
