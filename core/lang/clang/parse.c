/* Source to tree: survey the text, let Clang parse it, and import what Clang built. */
#include "core/base/file.h"
#include "core/lang/clang/importer.h"
#include "core/lang/clang/lexer.h"
#include "core/lang/clang/survey.h"
#include "core/lang/print.h"

#include <string.h>
#include <sys/stat.h>

typedef struct {
    Arena *arena, scratch;
    const Source *source;
    Unit unit;
    Parsed *out;
    Error *error;
} Parse;

static bool is_device_or_pipe(const char *path) {
    struct stat file;
    return stat(path, &file) == 0 && !S_ISREG(file.st_mode) && !S_ISDIR(file.st_mode);
}

/* The trial parse would catch these too, but slowly and without a line. */
static Status refuse_endless_includes(Parse *parse, const Survey *survey) {
    const Source *source = parse->source;
    const char *folder = path_folder(&parse->scratch, source->path);
    for (size_t i = 0; i < survey->includes.count; i++) {
        const char *place = (const char *)survey->includes.at[i].at;
        const char *name = string_slice(&parse->scratch, place, survey->includes.at[i].size);
        const char *path = *name == '/' ? name : path_join(&parse->scratch, folder, name);
        for (size_t k = 0; k < source->include_folders.count && !file_exists(path); k++)
            path = path_join(&parse->scratch, source->include_folders.at[k], name);
        if (!is_device_or_pipe(path)) continue;
        return fail(parse->error, STATUS_INVALID, "%s:%u: the included %s is not a plain file", source->path,
                    line_at(source->text, place), name);
    }
    return STATUS_OK;
}

static Status refuse_undecoded(const Source *source, Error *error) {
    if (!strstr(source->text, UNDECODED)) return STATUS_OK;
    for (Token token = token_first(source->text); token.kind != TOKEN_END; token = token_next(token))
        if (memmem(token.at, token.size, UNDECODED, strlen(UNDECODED)))
            return fail(error, STATUS_INVALID, "%s:%u: " UNDECODED_ADVICE, source->path,
                        line_at(source->text, token.at));
    return STATUS_OK;
}

static void survey_inclusions(Parse *parse, Survey *survey) {
    for (size_t i = 0; i < parse->unit.inclusions.count; i++) {
        size_t size = 0;
        const char *text = clang_getFileContents(parse->unit.translation, parse->unit.inclusions.at[i].file, &size);
        if (text) survey_text(&parse->scratch, survey, string_slice(&parse->scratch, text, size));
        const char *name =
            path_name(take_string(&parse->scratch, clang_getFileName(parse->unit.inclusions.at[i].file)));
        if (!strings_contain(parse->out->headers, name))
            list_push(parse->arena, &parse->out->headers, string_copy(parse->arena, name));
    }
}

/* A device is skipped for what the tree needs, so the text must not need more: a typedef of double, say. */
static bool needs_more_than_tree(Arena *scratch, const Survey *survey, const Program *program) {
    Text pragmas = {.arena = scratch};
    print_pragmas(&pragmas, program);
    for (size_t i = 0; i < survey->extensions.count; i++)
        if (!strstr(text_string(&pragmas), survey->extensions.at[i])) return true;
    return false;
}

static const char *why_not_portable(const Parse *parse, const Survey *survey, const Importer *importer) {
    if (parse->out->headers.count > 0) return string_format(parse->arena, "it includes %s", parse->out->headers.at[0]);
    if (survey->why_not_portable) return string_copy(parse->arena, survey->why_not_portable);
    if (survey->sizes_sub_groups && parse->source->language < 300)
        return "it has the attribute intel_reqd_sub_group_size, which the checker drops without -cl-std=CL3.0";
    bool has_generic = parse->out->program && parse->out->program->has_generic;
    if (parse->unit.needs_later_features && parse->out->program && !has_generic && !parse->out->program->has_state)
        return "it holds code that no launch needs, and that a device may lack the features for";
    if (survey->names_private && parse->source->language >= 200 && !has_generic)
        return "it names private memory, which from OpenCL C 2.0 on may differ from where a plain pointer points";
    if (importer->why_not_portable || !parse->out->program) return importer->why_not_portable;
    return needs_more_than_tree(importer->scratch, survey, importer->program)
               ? "it names an extension that no launch needs, and that a device may lack"
               : NULL;
}

static Status run_parse(void *context) {
    Parse *parse = context;
    const Source *source = parse->source;
    Survey survey = {0};
    survey_text(&parse->scratch, &survey, source->text);
    TRY(refuse_undecoded(source, parse->error));
    TRY(refuse_endless_includes(parse, &survey));
    if (survey.may_exhaust_clang || source->defines.count > 0) TRY(unit_trial_parse(source, parse->error));
    Status status = unit_open(&parse->scratch, source, &parse->unit, parse->error);
    if (status != STATUS_OK && status != STATUS_UNSUPPORTED) return status;
    survey_inclusions(parse, &survey);

    Program *program = NEW(parse->arena, Program);
    program->contraction_off = survey.contraction_off && !survey.contraction_varies;
    program->assumes_64_bit = survey.measures_addresses;
    Importer importer = {.arena = parse->arena,
                         .scratch = &parse->scratch,
                         .unit = &parse->unit,
                         .source = source,
                         .program = program,
                         .zeros_left = source->limits.expansion};
    parse->out->fault = parse->unit.fault;
    parse->out->unsupported_line = parse->unit.unsupported_line;
    if (status == STATUS_OK) status = import_program(&importer, parse->out, parse->error);
    if (status == STATUS_OK && survey.short_address_line) {
        *parse->out = (Parsed){.headers = parse->out->headers,
                               .fault = FAULT_IMPLEMENTATION_DEFINED,
                               .unsupported_line = survey.short_address_line};
        status = fail(parse->error, STATUS_UNSUPPORTED, SHORT_ADDRESS_MESSAGE);
    }
    parse->out->why_not_portable = why_not_portable(parse, &survey, &importer);
    parse->out->warning = importer.warning;
    return status;
}

Status parse_source(Arena *arena, const Source *source, Parsed *out, Error *error) {
    Parse parse = {.arena = arena, .source = source, .out = out, .error = error};
    *out = (Parsed){0};
    Status status = arena_try(run_parse, &parse, error);
    unit_close(&parse.unit);
    arena_free(&parse.scratch);
    return status;
}
