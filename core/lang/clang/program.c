/* The declarations at program scope. Each is imported on its own, so that a construct that we cannot hold costs
 * only the kernels that need it. */
#include "core/lang/clang/importer.h"
#include "core/lang/clang/lexer.h"
#include "core/lang/query.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

Node *import_unsupported(Importer *importer, const char *format, ...) {
    if (!importer->failure.construct) {
        char construct[512];
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(construct, sizeof construct, format, arguments);
        va_end(arguments);
        importer->failure = (Failure){string_copy(importer->scratch, construct), importer->line, FAULT_NONE};
    }
    Node *node = node_new(importer->arena, NODE_LITERAL);
    node->named_type = node->type = node->used_as = type_invalid;
    return node;
}

Node *import_fault(Importer *importer, SourceFault fault, const char *message) {
    bool is_first = !importer->failure.construct;
    Node *node = import_unsupported(importer, "%s", message);
    if (is_first) importer->failure.fault = fault;
    return node;
}

Entity *import_entity(Importer *importer, CXCursor declaration) {
    declaration = clang_getCanonicalCursor(declaration);
    /* Clang's hash has 32 bits; the upper half of the key tells apart the cursors that share one. */
    for (uint64_t key = clang_hashCursor(declaration);; key += UINT64_C(1) << 32) {
        MapEntry *entry = map_entry(importer->scratch, &importer->entities, key);
        if (!entry->pointer)
            entry->pointer = arena_copy(importer->scratch, &(Entity){.cursor = declaration}, sizeof(Entity));
        Entity *entity = entry->pointer;
        if (!clang_equalCursors(entity->cursor, declaration)) continue;
        if (!importer->failure.construct) importer->failure = entity->failure;
        return entity;
    }
}

/* Clang describes what has no name, as in "(unnamed struct at ...)". */
const char *import_name(Importer *importer, CXCursor declaration) {
    const char *name = take_string(importer->arena, clang_getCursorSpelling(declaration));
    return *name && token_first(name).size == strlen(name) ? name : NULL;
}

Function *import_function(Importer *importer, CXCursor definition) {
    Entity *entity = import_entity(importer, definition);
    if (entity->function) return entity->function;
    Function *function = entity->function = NEW(importer->arena, Function);
    Failure callers = importer->failure;
    uint32_t callers_line = importer->line;
    importer->failure = (Failure){0};
    function->name = import_name(importer, definition);
    function->line = importer->line = unit_line(importer->unit, definition);
    import_function_attributes(importer, definition, function);
    function->result = import_type(importer, clang_getCursorResultType(definition));
    for (int i = 0; i < clang_Cursor_getNumArguments(definition); i++)
        list_push(importer->arena, &function->parameters,
                  import_var(importer, clang_Cursor_getArgument(definition, (unsigned)i)));
    entity->failure = importer->failure;
    if (callers.construct) importer->failure = callers;
    importer->line = callers_line;
    return function;
}

static void import_global(Importer *importer, const Syntax *syntax) {
    Node *declaration = import_declaration(importer, syntax);
    if (importer->failure.construct) return;
    list_push(importer->arena, &importer->program->globals, declaration);
    if (declaration->var->type->kind != TYPE_SAMPLER || syntax->children.count == 0) return;
    CXSourceLocation value = clang_getRangeStart(clang_getCursorExtent(syntax->children.at[0]->cursor));
    list_push(importer->scratch, &importer->samplers, (GlobalSampler){value, declaration->var});
}

typedef LIST(Entity *) EntityList;

typedef struct {
    Importer *importer;
    EntityList functions;
    uint32_t too_deep_line;
    Failure fault; /* in a constant, which spoils the whole program */
    bool failed;
} Walk;

/* Our Clang declares a built-in only where the program has not; a driver's header may declare them all. */
static bool redeclares_builtin(Importer *importer, CXCursor function) {
    const char *name = take_string(importer->scratch, clang_getCursorSpelling(function));
    Node found = {0};
    /* unit.c declares Intel's itself. */
    return builtin_find(name, &found.builtin, &found.lanes, &found.rounding) &&
           builtin_info(found.builtin)->feature != FEATURE_INTEL_SUB_GROUPS;
}

/* A driver's header may declare these once -cl-std is 2.0 or later. */
static bool is_later_builtin(const char *name) {
    static const char *const prefixes[] = {
        "work_group_", "sub_group_", "get_sub_group_", "atomic_fetch_", "atomic_compare_exchange_", NULL};
    static const char *const names[] = {"ctz",
                                        "atomic_init",
                                        "atomic_load",
                                        "atomic_store",
                                        "atomic_exchange",
                                        "get_global_linear_id",
                                        "get_local_linear_id",
                                        "get_enqueued_local_size",
                                        NULL};
    for (const char *const *prefix = prefixes; *prefix; prefix++)
        if (string_starts_with(name, *prefix)) return true;
    return token_is_any(token_first(name), names);
}

/* C99 6.9.2: a variable that has no initialiser anywhere is defined all the same. */
static bool defines(CXCursor cursor) {
    if (clang_isCursorDefinition(cursor)) return true;
    return cursor.kind == CXCursor_VarDecl && clang_Cursor_isNull(clang_getCursorDefinition(cursor)) &&
           !clang_Cursor_hasVarDeclExternalStorage(cursor) &&
           clang_equalCursors(cursor, clang_getCanonicalCursor(cursor));
}

static enum CXChildVisitResult import_definition(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent;
    Walk *walk = data;
    Importer *importer = walk->importer;
    if (clang_Location_isInSystemHeader(clang_getCursorLocation(cursor))) return CXChildVisit_Continue;
    importer->failure = (Failure){0};
    import_verify_constants(importer, cursor);
    walk->fault = importer->failure;
    if (walk->fault.construct) return CXChildVisit_Break;
    bool is_function = cursor.kind == CXCursor_FunctionDecl;
    if (is_function && redeclares_builtin(importer, cursor)) importer->uses_extensions = true;
    if ((!is_function && cursor.kind != CXCursor_VarDecl) || !defines(cursor)) return CXChildVisit_Continue;
    SyntaxTree tree = syntax_read(importer->scratch, importer->unit, cursor, importer->source->limits.nesting);
    if (tree.too_deep) {
        walk->too_deep_line = unit_line(importer->unit, tree.too_deep->cursor);
        return CXChildVisit_Break;
    }
    importer->failure = (Failure){0};
    importer->line = unit_line(importer->unit, cursor);
    if (tree.has_range) import_unsupported(importer, "a range written with ...");
    if (is_function) {
        Function *function = import_function(importer, cursor);
        if (importer->source->language >= 200 && function->name && is_later_builtin(function->name))
            import_unsupported(importer, "a function named %s, like a built-in of OpenCL C 2.0", function->name);
        if (tree.root->children.count != 1)
            import_unsupported(importer, "a function without a body");
        else
            function->body = import_block(importer, tree.root->children.at[0]);
        list_push(importer->scratch, &walk->functions, import_entity(importer, cursor));
    } else {
        import_global(importer, tree.root);
    }
    if (tree.unreadable) import_unsupported(importer, "a swizzle whose lanes libclang does not show");
    import_entity(importer, cursor)->failure = importer->failure;
    walk->failed |= importer->failure.construct != NULL;
    return CXChildVisit_Continue;
}

static bool calls_failed(const Node *node, const void *failed) {
    return node->kind == NODE_CALL && map_find(failed, (uintptr_t)node->callee);
}

/* A call may come before the callee's body, and so before its failure was known. */
static void fail_callers(Arena *scratch, EntityList functions) {
    Map failed = {0};
    for (size_t known = SIZE_MAX; known != failed.count;) {
        known = failed.count;
        for (size_t i = 0; i < functions.count; i++) {
            Entity *entity = functions.at[i];
            const Node *call =
                entity->failure.construct ? NULL : node_find(entity->function->body, calls_failed, &failed);
            if (call) entity->failure = *(Failure *)map_find(&failed, (uintptr_t)call->callee)->pointer;
            if (entity->failure.construct)
                map_entry(scratch, &failed, (uintptr_t)entity->function)->pointer = &entity->failure;
        }
    }
}

/* The failure of a kernel that is launched; or, where none is named and none is left, of the first. */
static Failure fatal_failure(const Source *source, EntityList functions) {
    Failure first = {0};
    bool any_left = false;
    for (size_t i = 0; i < functions.count; i++) {
        const Entity *entity = functions.at[i];
        if (!entity->function->is_kernel) continue;
        if (entity->failure.construct && strings_contain(source->kernels, entity->function->name))
            return entity->failure;
        if (!first.construct) first = entity->failure;
        any_left |= !entity->failure.construct;
    }
    return any_left || source->kernels.count > 0 ? (Failure){0} : first;
}

/* Clang took the program, so what our rules refuse is valid only as its extension. The line moves out of the text. */
static Status refusal_as_unsupported(Parsed *out, Error *error) {
    if (!error || !string_starts_with(error->text, "line ")) return STATUS_UNSUPPORTED;
    char *rest = NULL;
    out->unsupported_line = (uint32_t)strtoul(error->text + strlen("line "), &rest, 10);
    return fail(error, STATUS_UNSUPPORTED, "%s", rest + strspn(rest, ": "));
}

Status import_program(Importer *importer, Parsed *out, Error *error) {
    Walk walk = {.importer = importer};
    const Source *source = importer->source;
    clang_visitChildren(clang_getTranslationUnitCursor(importer->unit->translation), import_definition, &walk);
    if (walk.too_deep_line)
        return fail(error, STATUS_LIMIT, "%s:%u: the code is nested more than %" PRIu64 " deep; see --max-nesting",
                    source->path, walk.too_deep_line, source->limits.nesting);
    out->uses_extensions = importer->uses_extensions || importer->unit->uses_extensions;
    if (walk.failed) importer->why_not_portable = "it holds code that no launch needs and the checker does not take";
    if (walk.failed) fail_callers(importer->scratch, walk.functions);
    Failure failure = walk.fault.construct ? walk.fault : fatal_failure(source, walk.functions);
    out->unsupported_line = failure.line;
    out->fault = failure.fault;
    if (failure.construct) return fail(error, STATUS_UNSUPPORTED, "%s", failure.construct);
    for (size_t i = 0; i < walk.functions.count; i++) {
        Function *function = walk.functions.at[i]->function;
        failure = walk.functions.at[i]->failure;
        if (!failure.construct)
            list_push(importer->arena, &importer->program->functions, function);
        else if (function->is_kernel)
            list_push(
                importer->arena, &out->left_out,
                (UnsupportedKernel){function->name, string_copy(importer->arena, failure.construct), failure.line});
    }
    if (program_resolve(importer->arena, importer->program, error) != STATUS_OK)
        return refusal_as_unsupported(out, error);
    out->program = importer->program;
    return STATUS_OK;
}
