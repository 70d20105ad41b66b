#include "core/case/link.h"

#include "core/case/directive.h"
#include "core/lang/query.h"

Status directive_link(Reading *reading, Scanner *scanner) {
    Case *c = reading->c;
    const char *name = NULL;
    TRY(scan_name(scanner, "a function's name", &name));
    bool is_inline = scan_keyword(scanner, "inline");
    TRY(scan_end(scanner));
    if (!c->program) return STATUS_OK;
    Function *function = program_function(c->program, name);
    if (!function) {
        StringList names = {0};
        for (size_t i = 0; i < c->program->functions.count; i++)
            list_push(scanner->arena, &names, c->program->functions.at[i]->name);
        return scan_unknown(scanner, "function", name, names);
    }
    function->attributes |= FUNCTION_LINKED | (is_inline ? FUNCTION_LINKED_INLINE : 0);
    c->source_portable = false;
    c->why_not_portable = "it is split into files";
    reading->line_of_link = reading->line;
    return STATUS_OK;
}

static bool needs_main_file(const Node *node, const void *context) {
    (void)context;
    return (node->kind == NODE_CALL && !(node->callee->attributes & FUNCTION_LINKED)) ||
           (node->kind == NODE_VAR && !node->var->function) ||
           (node->kind == NODE_DECLARE && node->var->space != SPACE_PRIVATE);
}

Status links_validate(const Program *program, Error *error) {
    for (size_t i = 0; i < program->functions.count; i++) {
        const Function *function = program->functions.at[i];
        if (!(function->attributes & FUNCTION_LINKED)) continue;
        if (function->is_kernel)
            return fail(error, STATUS_INVALID, "%s is a kernel, and stays in the main file", function->name);
        const Node *use = node_find(function->body, needs_main_file, NULL);
        if (use)
            return fail(error, STATUS_INVALID, "%s cannot be a file of its own, since it uses %s", function->name,
                        use->kind == NODE_CALL ? use->callee->name : use->var->name);
    }
    return STATUS_OK;
}

bool case_is_linked(const Case *c) {
    for (size_t i = 0; c->program && i < c->program->functions.count; i++)
        if (c->program->functions.at[i]->attributes & FUNCTION_LINKED) return true;
    return false;
}

void links_write(Text *out, const Program *program) {
    for (size_t i = 0; program && i < program->functions.count; i++) {
        const Function *function = program->functions.at[i];
        if (function->attributes & FUNCTION_LINKED)
            text_format(out, "//@ link %s%s\n", function->name,
                        function->attributes & FUNCTION_LINKED_INLINE ? " inline" : "");
    }
}
