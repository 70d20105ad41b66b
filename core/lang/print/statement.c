/* Statements, one a line. A body of one statement goes without braces where no `else` could be misread. */
#include "core/lang/build.h"
#include "core/lang/print/printer.h"
#include "core/lang/query.h"

static bool is_marker(const Node *node) {
    return node->kind == NODE_CASE || node->kind == NODE_DEFAULT || node->kind == NODE_LABEL;
}

static void new_line(Printer *printer, unsigned depth) {
    text_format(printer->out, "\n%*s", (int)(4 * depth), "");
}

static void write_declaration(Printer *printer, const Node *node) {
    const Var *var = node->var;
    if (node->function) name_claim(printer, NAMES_ORDINARY, var, var->name, "");
    bool bare_sampler = var->type->kind == TYPE_SAMPLER && var->space == SPACE_PRIVATE && !node->function;
    Qualifiers qualifiers = var->qualifiers | (bare_sampler ? QUAL_CONST : 0);
    if (node->function && var->space == SPACE_GLOBAL) text_add(printer->out, "static ");
    text_add(printer->out, declarator(printer, var->type, var->space, qualifiers, name_of(printer, var, var->name)));
    if (var->aligned) text_format(printer->out, " __attribute__((aligned(%zu)))", var->aligned);
    if (!node->init) return;
    text_add(printer->out, " = ");
    printer->in_constant = var->space == SPACE_CONSTANT || var->space == SPACE_GLOBAL;
    write_initialiser(printer, node->init);
    printer->in_constant = false;
}

static void end_scope(Printer *printer, const Node *node) {
    if (node && node->kind == NODE_DECLARE) name_release(printer, NAMES_ORDINARY, node->var);
}

void write_block(Printer *printer, const Node *block) {
    const NodeList *items = &block->items;
    text_add(printer->out, "{");
    printer->depth++;
    for (size_t i = 0; i < items->count; i++) {
        const Node *item = items->at[i];
        new_line(printer, printer->depth - is_marker(item));
        write_statement(printer, item);
        /* In C99 a label needs a statement after it, and a declaration is none. */
        if (is_marker(item) && (i + 1 == items->count || items->at[i + 1]->kind == NODE_DECLARE))
            text_add(printer->out, ";");
    }
    for (size_t i = 0; i < items->count; i++) end_scope(printer, items->at[i]);
    printer->depth--;
    if (items->count) new_line(printer, printer->depth);
    text_add(printer->out, "}");
}

static const Node *only_item(const Node *block) {
    return block->items.count == 1 ? block->items.at[0] : NULL;
}

static bool is_one_line(const Node *block) {
    const Node *only = only_item(block);
    return only && (node_is_expression(only) || only->kind >= NODE_GOTO);
}

static bool needs_no_braces(const Node *block) {
    const Node *only = only_item(block);
    if (!only || only->unroll) return false;
    if (only->kind == NODE_IF) return !only->otherwise && needs_no_braces(only->then);
    return only->kind == NODE_FOR || only->kind == NODE_WHILE ? needs_no_braces(only->body) : is_one_line(block);
}

static void write_body(Printer *printer, const Node *block, bool braces) {
    if (braces) {
        text_add(printer->out, " ");
        write_block(printer, block);
        return;
    }
    new_line(printer, ++printer->depth);
    write_statement(printer, only_item(block));
    printer->depth--;
}

static void write_head(Printer *printer, const char *keyword, const Node *cond) {
    text_format(printer->out, "%s (", keyword);
    write_expression(printer, cond);
    text_add(printer->out, ")");
}

static void write_if(Printer *printer, const Node *node) {
    write_head(printer, "if", node->cond);
    if (!node->otherwise) {
        write_body(printer, node->then, !needs_no_braces(node->then));
        return;
    }
    bool braces = !is_one_line(node->then) || !is_one_line(node->otherwise);
    write_body(printer, node->then, braces);
    if (!braces) new_line(printer, printer->depth);
    text_add(printer->out, braces ? " else" : "else");
    const Node *chained = only_item(node->otherwise);
    if (chained && chained->kind == NODE_IF) {
        text_add(printer->out, " ");
        write_if(printer, chained);
    } else {
        write_body(printer, node->otherwise, braces);
    }
}

static void write_for_head(Printer *printer, const Node *node) {
    text_add(printer->out, "for (");
    if (node->init) write_statement(printer, node->init);
    text_format(printer->out, "%s%s", node->init ? "" : ";", node->cond ? " " : "");
    if (node->cond) write_expression(printer, node->cond);
    text_add(printer->out, node->step ? "; " : ";");
    if (node->step) write_expression(printer, node->step);
    text_add(printer->out, ")");
}

static void write_loop(Printer *printer, const Node *node) {
    if (node->unroll) {
        text_add(printer->out, "#pragma unroll");
        if (node->unroll != UNROLL_FULLY) text_format(printer->out, " %d", node->unroll);
        new_line(printer, printer->depth);
    }
    if (node->kind == NODE_DO) {
        text_add(printer->out, "do");
        write_body(printer, node->body, true);
        write_head(printer, " while", node->cond);
        text_add(printer->out, ";");
        return;
    }
    if (node->kind == NODE_FOR)
        write_for_head(printer, node);
    else
        write_head(printer, "while", node->cond);
    write_body(printer, node->body, !needs_no_braces(node->body));
    end_scope(printer, node->init);
}

static void write_case(Printer *printer, const Node *node) {
    bool small = node->bits <= INT32_MAX;
    const Type *type = node->target && !small ? type_scalar(node->target->cond->used_as->scalar) : type_int;
    text_add(printer->out, "case ");
    write_expression(printer, node_literal(printer->arena, type, node->bits));
    text_add(printer->out, ":");
}

void write_statement(Printer *printer, const Node *node) {
    Text *out = printer->out;
    switch (node->kind) {
    case NODE_BLOCK: write_block(printer, node); return;
    case NODE_IF: write_if(printer, node); return;
    case NODE_FOR:
    case NODE_WHILE:
    case NODE_DO: write_loop(printer, node); return;
    case NODE_SWITCH:
        write_head(printer, "switch", node->cond);
        write_body(printer, node->body, true);
        return;
    case NODE_CASE: write_case(printer, node); return;
    case NODE_DEFAULT: text_add(out, "default:"); return;
    case NODE_LABEL: text_format(out, "%s:", name_of(printer, node, node->label)); return;
    case NODE_GOTO: text_format(out, "goto %s", name_of(printer, node->target, node->label)); break;
    case NODE_BREAK: text_add(out, "break"); break;
    case NODE_CONTINUE: text_add(out, "continue"); break;
    case NODE_RETURN:
        text_add(out, node->operand ? "return " : "return");
        if (node->operand) write_expression(printer, node->operand);
        break;
    case NODE_DECLARE: write_declaration(printer, node); break;
    default: write_expression(printer, node);
    }
    text_add(out, ";");
}
