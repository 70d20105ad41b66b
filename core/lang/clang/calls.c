/* Calls: of helpers, of conversions, and of built-ins with the overload that Clang chose. */
#include "core/lang/clang/importer.h"
#include "core/lang/query.h"

#include <string.h>

/* The first child of a call is the callee. */
static const Syntax *argument_syntax(const Syntax *call, size_t index) {
    return call->children.at[index + 1];
}

/* The numbers of orders and scopes are up to the device, so only their names are taken. */
static Node *import_named_constant(Importer *importer, const Syntax *argument, char letter) {
    CXCursor named = clang_getCursorReferenced(syntax_inner(argument)->cursor);
    if (syntax_inner(argument)->kind != CXCursor_DeclRefExpr || named.kind != CXCursor_EnumConstantDecl)
        return import_unsupported(importer, "a memory order or scope that is not written as its name");
    const char *name = take_string(importer->scratch, clang_getCursorSpelling(named));
    if (string_equal(name, "memory_scope_all_devices")) name = builtin_constant_name('S', SCOPE_ALL_DEVICES);
    for (uint64_t value = 0; builtin_constant_name(letter, value); value++)
        if (string_equal(name, builtin_constant_name(letter, value)))
            return node_literal(importer->arena, type_uint, value);
    return import_unsupported(importer, "%s", name);
}

/* `builtin` is NULL for the call of a helper. */
static NodeList import_arguments(Importer *importer, const Syntax *call, const Builtin *builtin) {
    NodeList arguments = {0};
    for (size_t i = 0; i + 1 < call->children.count; i++) {
        const Syntax *argument = argument_syntax(call, i);
        bool is_named = builtin && builtin_constant_name(builtin_letter(*builtin, i), 0);
        list_push(importer->arena, &arguments,
                  is_named ? import_named_constant(importer, argument, builtin_letter(*builtin, i))
                           : import_assigned(importer, argument));
    }
    return arguments;
}

static Node *made_explicit(Importer *importer, const Type *type, Node *operand) {
    Arena *arena = importer->arena;
    bool fills_lanes = type->kind == TYPE_VECTOR && operand->type->kind == TYPE_SCALAR;
    Node *converted = fills_lanes ? node_vector(arena, type, NODES(arena, operand)) : node_cast(arena, type, operand);
    converted->line = operand->line;
    return converted;
}

/* convert_<type>[_sat][_<rounding>], 6.2.3. */
static Node *import_conversion(Importer *importer, const Syntax *call, const char *name) {
    Rounding rounding = ROUND_DOWN;
    while (rounding != ROUND_DEFAULT && !string_ends_with(name, rounding_suffix(rounding))) rounding--;
    const Type *type = import_type(importer, syntax_type(call));
    Node *operand = import_expression(importer, argument_syntax(call, 0));
    const Type *chosen = import_type(importer, syntax_type(argument_syntax(call, 0)));
    if (!type_equal(operand->type, chosen)) operand = made_explicit(importer, chosen, operand);
    return node_convert(importer->arena, type, strstr(name, "_sat") != NULL, rounding, operand);
}

static bool is_converted(const Type *given, const Type *chosen) {
    return type_is_numeric(given) && type_is_numeric(chosen) && !type_equal(given, chosen);
}

/* Whether our rules, given the arguments as written, arrive at Clang's overload. */
static bool selects_alike(Builtin builtin, unsigned lanes, NodeList arguments, const Type *const *chosen) {
    const Type *written[MAX_BUILTIN_ARGUMENTS] = {0};
    for (size_t i = 0; i < arguments.count; i++)
        written[i] = is_converted(arguments.at[i]->type, chosen[i]) ? arguments.at[i]->type : chosen[i];
    Overload overload;
    if (!builtin_select(builtin, lanes, written, arguments.count, &overload)) return false;
    for (size_t i = 0; i < arguments.count; i++)
        if (is_converted(overload.parameters[i], chosen[i])) return false;
    return true;
}

/* Flags are kept as one literal, so that the printer can name them. */
static void fold_fence(Importer *importer, NodeList arguments) {
    uint64_t flags = 0;
    if (!node_constant(arguments.at[0], &flags) || flags > FENCE_ALL) return;
    arguments.at[0] = node_literal(importer->arena, type_uint, flags);
    arguments.at[0]->line = importer->line;
}

static Node *import_printf(Importer *importer, const Syntax *call, Node *node) {
    for (size_t i = 0; i + 1 < call->children.count; i++)
        list_push(importer->arena, &node->items, import_printf_argument(importer, argument_syntax(call, i)));
    if (!importer->failure.construct && node_retype(importer->arena, node)->type != type_invalid) return node;
    bool has_format = node->items.count > 0 && node->items.at[0]->string;
    return import_unsupported(importer, has_format ? "this argument of printf" : "a format that is no string literal");
}

static Node *import_builtin(Importer *importer, const Syntax *call, Node *node) {
    const BuiltinInfo *info = builtin_info(node->builtin);
    if (node->builtin == BUILTIN_printf) return import_printf(importer, call, node);
    unsigned language = feature_info(info->feature)->language;
    if (language > 120 && language > importer->source->language)
        return import_unsupported(importer, "%s without -cl-std=CL%u.0", info->name, language / 100);
    NodeList arguments = node->items = import_arguments(importer, call, &node->builtin);
    if (arguments.count > MAX_BUILTIN_ARGUMENTS || importer->failure.construct)
        return import_unsupported(importer, "this form of %s", info->name);
    if (node_uses_sub_groups(node) && importer->source->language < 300)
        return import_unsupported(importer, "memory_scope_sub_group without -cl-std=CL3.0");
    if (info->group == GROUP_SYNC && arguments.count > 0) fold_fence(importer, arguments);
    const Type *chosen[MAX_BUILTIN_ARGUMENTS] = {0};
    for (size_t i = 0; i < arguments.count; i++) {
        const Type *written = arguments.at[i]->type;
        chosen[i] =
            written->kind == TYPE_POINTER ? written : import_type(importer, syntax_type(argument_syntax(call, i)));
    }
    if (!selects_alike(node->builtin, node->lanes, arguments, chosen)) {
        for (size_t i = 0; i < arguments.count; i++)
            if (is_converted(arguments.at[i]->type, chosen[i]))
                arguments.at[i] = made_explicit(importer, chosen[i], arguments.at[i]);
    }
    node_retype(importer->arena, node);
    return node->type != type_invalid ? node : import_unsupported(importer, "this form of %s", info->name);
}

/* Clang's own built-ins in plain OpenCL C, or NULL. A broken promise becomes a division by zero, which is as undefined.
 */
static Node *import_clang_builtin(Importer *importer, const Syntax *call, const char *name) {
    Arena *arena = importer->arena;
    bool assumes = string_equal(name, "__builtin_assume"), expects = string_equal(name, "__builtin_expect");
    bool counts = string_equal(name, "__builtin_popcount");
    if (!assumes && !expects && !counts && !string_equal(name, "__builtin_unreachable")) return NULL;
    NodeList arguments = import_arguments(importer, call, NULL);
    Node *value = arguments.count ? arguments.at[0] : node_int(arena, 0);
    if (importer->failure.construct || (assumes && node_has_effects(value)) ||
        (expects && node_has_effects(arguments.at[1])))
        return import_unsupported(importer, "this form of %s", name);
    importer->uses_extensions = true;
    if (expects) return node_cast(arena, type_long, value);
    if (counts) {
        Node *bits = node_cast(arena, type_uint, value);
        return node_cast(arena, type_int, node_builtin(arena, BUILTIN_popcount, NODES(arena, bits)));
    }
    Node *holds = node_unary(arena, OP_NOT, node_unary(arena, OP_NOT, value));
    Node *division = node_binary(arena, OP_DIV, node_int(arena, 1), holds);
    division->line = importer->line;
    return node_cast(arena, type_void, division);
}

Node *import_call(Importer *importer, const Syntax *syntax) {
    CXCursor callee = clang_getCursorReferenced(syntax_inner(syntax->children.at[0])->cursor);
    if (callee.kind != CXCursor_FunctionDecl) return import_unsupported(importer, "a call through an expression");
    CXCursor definition = clang_getCursorDefinition(callee);
    if (!clang_Cursor_isNull(definition)) {
        Function *function = import_function(importer, definition);
        return node_call(importer->arena, function, import_arguments(importer, syntax, NULL));
    }
    const char *name = take_string(importer->scratch, clang_getCursorSpelling(callee));
    if (string_starts_with(name, "convert_") && syntax->children.count == 2)
        return import_conversion(importer, syntax, name);
    Node *node = node_new(importer->arena, NODE_BUILTIN);
    if (builtin_find(name, &node->builtin, &node->lanes, &node->rounding))
        return import_builtin(importer, syntax, node);
    /* INFINITY, HUGE_VAL and NAN are spelled with these. Clang folds others too, whatever their arguments do. */
    if (string_starts_with(name, "__builtin_inf") || string_starts_with(name, "__builtin_huge_val") ||
        string_starts_with(name, "__builtin_nan")) {
        Node *constant = import_constant(importer, syntax, import_type(importer, syntax_type(syntax)));
        if (constant) return constant;
    }
    Node *plain = import_clang_builtin(importer, syntax, name);
    return plain ? plain : import_unsupported(importer, "the function %s", name);
}
