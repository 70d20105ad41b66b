#include "core/lang/tree.h"

Function *program_function(const Program *program, const char *name) {
    Function *found = NULL;
    for (size_t i = 0; i < program->functions.count; i++) {
        Function *function = program->functions.at[i];
        if (string_equal(function->name, name) && (!found || function->is_kernel)) found = function;
    }
    return found;
}

const char *op_spelling(Op op) {
    static const char *const spellings[OP_COUNT] = {
        [OP_NONE] = "",
        [OP_ADD] = "+",
        [OP_SUB] = "-",
        [OP_MUL] = "*",
        [OP_DIV] = "/",
        [OP_REM] = "%",
        [OP_AND] = "&",
        [OP_OR] = "|",
        [OP_XOR] = "^",
        [OP_SHL] = "<<",
        [OP_SHR] = ">>",
        [OP_EQ] = "==",
        [OP_NE] = "!=",
        [OP_LT] = "<",
        [OP_LE] = "<=",
        [OP_GT] = ">",
        [OP_GE] = ">=",
        [OP_LOGICAL_AND] = "&&",
        [OP_LOGICAL_OR] = "||",
        [OP_COMMA] = ",",
        [OP_PLUS] = "+",
        [OP_NEGATE] = "-",
        [OP_NOT] = "!",
        [OP_COMPLEMENT] = "~",
        [OP_PRE_INCREMENT] = "++",
        [OP_PRE_DECREMENT] = "--",
        [OP_POST_INCREMENT] = "++",
        [OP_POST_DECREMENT] = "--",
    };
    return spellings[op];
}

bool op_is_comparison(Op op) {
    return op >= OP_EQ && op <= OP_GE;
}

const char *node_kind_name(NodeKind kind) {
    static const char *const names[NODE_KIND_COUNT] = {
        [NODE_LITERAL] = "literal",
        [NODE_VAR] = "variable",
        [NODE_UNARY] = "unary operator",
        [NODE_INCREMENT] = "increment",
        [NODE_BINARY] = "binary operator",
        [NODE_ASSIGN] = "assignment",
        [NODE_CONDITIONAL] = "conditional operator",
        [NODE_ADDRESS] = "address",
        [NODE_DEREF] = "dereference",
        [NODE_INDEX] = "subscript",
        [NODE_MEMBER] = "member",
        [NODE_SWIZZLE] = "swizzle",
        [NODE_CAST] = "cast",
        [NODE_CONVERT] = "conversion",
        [NODE_REINTERPRET] = "reinterpretation",
        [NODE_VECTOR] = "vector literal",
        [NODE_CALL] = "call",
        [NODE_BUILTIN] = "built-in call",
        [NODE_INIT_LIST] = "initialiser list",
        [NODE_COMPOUND_LITERAL] = "compound literal",
        [NODE_STATEMENT_VALUE] = "statement expression",
        [NODE_BLOCK] = "block",
        [NODE_DECLARE] = "declaration",
        [NODE_IF] = "if",
        [NODE_FOR] = "for",
        [NODE_WHILE] = "while",
        [NODE_DO] = "do",
        [NODE_SWITCH] = "switch",
        [NODE_CASE] = "case",
        [NODE_DEFAULT] = "default",
        [NODE_LABEL] = "label",
        [NODE_GOTO] = "goto",
        [NODE_BREAK] = "break",
        [NODE_CONTINUE] = "continue",
        [NODE_RETURN] = "return",
    };
    return names[kind];
}
