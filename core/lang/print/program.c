/* File scope: pragmas, records, constants, and functions, each before its first caller. */
#include "core/lang/print/printer.h"
#include "core/lang/query.h"

static bool holds_double(const Type *type) {
    while (type->target) type = type->target;
    return type_is_numeric(type) && type->scalar == SCALAR_DOUBLE;
}

static bool uses_doubles(const Program *program) {
    bool found = false;
    for (size_t id = 1; id < program->nodes.count; id++) found |= holds_double(program->nodes.at[id]->type);
    for (size_t i = 0; i < program->vars.count; i++) found |= holds_double(program->vars.at[i]->type);
    for (size_t i = 0; i < program->functions.count; i++) found |= holds_double(program->functions.at[i]->result);
    for (size_t i = 0; i < program->records.count; i++)
        for (size_t f = 0; f < program->records.at[i]->fields.count; f++)
            found |= holds_double(program->records.at[i]->fields.at[f]->type);
    return found;
}

static const char *const atomic_extensions[] = {
    "global_int32_base", "global_int32_extended", "local_int32_base", "local_int32_extended",
    "int64_base",        "int64_extended",
};

/* A bit for each of `atomic_extensions` that an atom_ function needs. */
static unsigned atomics_used(const Program *program) {
    unsigned used = 0;
    for (size_t id = 1; id < program->nodes.count; id++) {
        const Node *node = program->nodes.at[id];
        Feature feature = node->kind == NODE_BUILTIN ? builtin_info(node->builtin)->feature : FEATURE_CL12;
        bool extended = feature == FEATURE_ATOM_EXTENDED;
        if (!extended && feature != FEATURE_ATOM_BASE) continue;
        unsigned pair = type_size(node->type) == 8 ? 4 : node->items.at[0]->used_as->space == SPACE_LOCAL ? 2 : 0;
        /* Clang declares the 64-bit functions only when it has both of their extensions. */
        used |= (pair == 4 ? 3U : extended ? 2U : 1U) << pair;
    }
    return used;
}

void print_pragmas(Text *out, const Program *program) {
    if (uses_doubles(program)) text_add(out, "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n");
    if (program->has_halves) text_add(out, "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n");
    unsigned atomics = atomics_used(program);
    for (size_t i = 0; i < COUNT_OF(atomic_extensions); i++)
        if (atomics >> i & 1)
            text_format(out, "#pragma OPENCL EXTENSION cl_khr_%s_atomics : enable\n", atomic_extensions[i]);
    if (program->contraction_off) text_add(out, "#pragma OPENCL FP_CONTRACT OFF\n");
}

static void write_layout(Printer *printer, bool packed, size_t aligned) {
    if (packed) text_add(printer->out, " __attribute__((packed))");
    if (aligned) text_format(printer->out, " __attribute__((aligned(%zu)))", aligned);
}

static void write_record(Printer *printer, const Record *record) {
    enum { MOST_ON_ONE_LINE = 3 };
    bool one_line = record->fields.count <= MOST_ON_ONE_LINE;
    text_format(printer->out, "%s %s {", record->is_union ? "union" : "struct", name_of(printer, record, NULL));
    for (size_t i = 0; i < record->fields.count; i++) {
        const Field *field = record->fields.at[i];
        name_claim(printer, NAMES_FIELD, field, field->name, "");
        text_add(printer->out, one_line ? " " : "\n    ");
        text_add(printer->out,
                 declarator(printer, field->type, SPACE_PRIVATE, field->qualifiers, name_of(printer, field, NULL)));
        write_layout(printer, field->packed, field->aligned);
        text_add(printer->out, ";");
    }
    for (size_t i = 0; i < record->fields.count; i++) name_release(printer, NAMES_FIELD, record->fields.at[i]);
    text_add(printer->out, one_line ? " }" : "\n}");
    write_layout(printer, record->packed, record->aligned);
    text_add(printer->out, ";\n");
}

static void write_specifiers(Printer *printer, const Function *function) {
    const size_t *group = function->required_group;
    if (function->is_kernel) text_add(printer->out, "__kernel ");
    if (function->is_kernel && group[0])
        text_format(printer->out, "__attribute__((reqd_work_group_size(%zu, %zu, %zu)))\n", group[0], group[1],
                    group[2]);
    if (function->is_kernel && function->required_sub_group)
        text_format(printer->out, "__attribute__((intel_reqd_sub_group_size(%u)))\n", function->required_sub_group);
    if (function->attributes & FUNCTION_NOINLINE)
        text_add(printer->out, "__attribute__((noinline)) ");
    else if (function->attributes & FUNCTION_ALWAYS_INLINE)
        text_add(printer->out, "__attribute__((always_inline)) ");
    if (function->is_kernel) return;
    if (printer->in_files && function->attributes & FUNCTION_LINKED) {
        if (function->attributes & FUNCTION_LINKED_INLINE)
            text_add(printer->out, function == printer->own ? "extern inline " : "inline ");
        return;
    }
    /* A plain C99 `inline` defines no symbol, and would fail to link wherever it is not inlined. */
    if (function->attributes & (FUNCTION_STATIC | FUNCTION_INLINE)) text_add(printer->out, "static ");
    if (function->attributes & FUNCTION_INLINE) text_add(printer->out, "inline ");
}

static const char *signature(Printer *printer, const Function *function) {
    Text call = {.arena = printer->arena};
    text_format(&call, "%s(", name_of(printer, function, NULL));
    for (size_t i = 0; i < function->parameters.count; i++) {
        const Var *var = function->parameters.at[i];
        name_claim(printer, NAMES_ORDINARY, var, var->name, "");
        text_format(&call, "%s%s", i ? ", " : "",
                    declarator(printer, var->type, SPACE_PRIVATE, var->qualifiers, name_of(printer, var, NULL)));
    }
    text_add(&call, function->parameters.count ? ")" : "void)");
    return declarator(printer, function->result, SPACE_PRIVATE, 0, text_string(&call));
}

static void write_function(Printer *printer, const Function *function, bool *written, size_t start) {
    if (written[function->id]) return;
    written[function->id] = true;
    bool is_elsewhere = printer->in_files && function != printer->own &&
                        (function->attributes & (FUNCTION_LINKED | FUNCTION_LINKED_INLINE)) == FUNCTION_LINKED;
    NodeList nodes = is_elsewhere ? (NodeList){0} : node_list_all(printer->arena, function->body);
    for (size_t i = 0; i < nodes.count; i++)
        if (nodes.at[i]->kind == NODE_CALL) write_function(printer, nodes.at[i]->callee, written, start);

    for (size_t i = 0; i < nodes.count; i++)
        if (nodes.at[i]->kind == NODE_LABEL) name_claim(printer, NAMES_LABEL, nodes.at[i], nodes.at[i]->label, "");
    if (printer->out->size > start) text_add(printer->out, "\n");
    write_specifiers(printer, function);
    text_format(printer->out, "%s%s", signature(printer, function), is_elsewhere ? ";" : " ");
    if (!is_elsewhere) write_block(printer, function->body);
    text_add(printer->out, "\n");
    for (size_t i = 0; i < function->parameters.count; i++)
        name_release(printer, NAMES_ORDINARY, function->parameters.at[i]);
    for (size_t i = 0; i < nodes.count; i++)
        if (nodes.at[i]->kind == NODE_LABEL) name_release(printer, NAMES_LABEL, nodes.at[i]);
}

static void name_file_scope(Printer *printer, const Program *program) {
    for (size_t i = 0; i < program->functions.count; i++)
        if (program->functions.at[i]->is_kernel) name_fix(printer, program->functions.at[i]);
    for (size_t i = 0; i < program->functions.count; i++) {
        const Function *function = program->functions.at[i];
        if (!function->is_kernel) name_claim(printer, NAMES_ORDINARY, function, function->name, printer->suffix);
    }
    for (size_t i = 0; i < program->globals.count; i++)
        name_claim(printer, NAMES_ORDINARY, program->globals.at[i]->var, program->globals.at[i]->var->name,
                   printer->suffix);
    for (size_t i = 0; i < program->records.count; i++)
        name_claim(printer, NAMES_TAG, program->records.at[i], program->records.at[i]->name, printer->suffix);
}

static void write_file(Text *out, const Program *program, PrintOptions options, bool in_files, const Function *own) {
    Arena scratch = {0};
    Printer printer = {.arena = &scratch,
                       .out = out,
                       .suffix = options.suffix ? options.suffix : "",
                       .in_files = in_files,
                       .own = own,
                       .has_generic = program->has_generic};
    if (!options.omit_pragmas) print_pragmas(out, program);
    size_t start = out->size;
    name_file_scope(&printer, program);
    for (size_t i = 0; i < program->records.count; i++) write_record(&printer, program->records.at[i]);
    for (size_t i = 0; !own && i < program->globals.count; i++) {
        write_statement(&printer, program->globals.at[i]);
        text_add(out, "\n");
    }
    bool *written = NEW_ARRAY(&scratch, bool, program->functions.count);
    for (size_t i = 0; i < program->functions.count; i++)
        if (!own || program->functions.at[i] == own) write_function(&printer, program->functions.at[i], written, start);
    arena_free(&scratch);
}

void print_program(Text *out, const Program *program, PrintOptions options) {
    write_file(out, program, options, false, NULL);
}

StringList program_files(Arena *arena, const Program *program) {
    StringList files = {0};
    for (size_t i = 0; i <= program->functions.count; i++) {
        const Function *own = i ? program->functions.at[i - 1] : NULL;
        if (own && !(own->attributes & FUNCTION_LINKED)) continue;
        Text text = {.arena = arena};
        write_file(&text, program, (PrintOptions){0}, true, own);
        list_push(arena, &files, text_string(&text));
    }
    return files;
}

const char *program_text(Arena *arena, const Program *program) {
    Text text = {.arena = arena};
    print_program(&text, program, (PrintOptions){0});
    return text_string(&text);
}

size_t program_lines(const Program *program) {
    Arena scratch = {0};
    size_t lines = string_split(&scratch, program_text(&scratch, program), "\n").count;
    arena_free(&scratch);
    return lines;
}
