#include "fuzzer/target/batch.h"

#include "core/case/link.h"
#include "core/lang/print.h"
#include "fuzzer/target/signature.h"

#include <stdlib.h>
#include <string.h>

bool batch_needs_build(const Case *c) {
    return !c->program || c->program->functions.count > 0 || c->commands.count == 0;
}

const char *batch_kind(Arena *arena, const Case *c) {
    Text kind = {.arena = arena};
    text_format(&kind, "%s\n", c->options);
    if (c->program) print_pragmas(&kind, c->program);
    if (case_is_linked(c)) text_format(&kind, "alone: %p", (const void *)c->program);
    if (!batch_needs_build(c)) text_add(&kind, "nothing to build");
    return text_string(&kind);
}

const char *batch_suffix(Arena *arena, const Batch *batch, size_t unit) {
    return batch->units.count > 1 ? string_format(arena, BATCH_SUFFIX "%zu", unit) : "";
}

static void add_names(Arena *arena, StringList *names, const Program *program) {
    for (size_t i = 0; i < program->functions.count; i++) list_push(arena, names, program->functions.at[i]->name);
    for (size_t i = 0; i < program->vars.count; i++)
        if (program->vars.at[i] && program->vars.at[i]->name) list_push(arena, names, program->vars.at[i]->name);
}

static const char *joined_source(Arena *arena, Batch *batch) {
    Text source = {.arena = arena};
    size_t counted = 0, lines = 0;
    for (size_t i = 0; i < batch->units.count; i++) {
        PrintOptions options = {.suffix = batch->units.count > 1 ? batch_suffix(arena, batch, i) : NULL,
                                .omit_pragmas = i > 0};
        print_program(&source, batch->units.at[i]->c->program, options);
        for (; counted < source.size; counted++) lines += source.at[counted] == '\n';
        batch->last_lines[i] = lines;
    }
    return text_string(&source);
}

static void choose_source(Arena *arena, Batch *batch, bool wants_own_text) {
    const Case *c = batch->units.at[0]->c;
    bool may_send_own = wants_own_text && batch->units.count == 1 && c->source;
    batch->sent.own_text = !c->program || (may_send_own && c->source_portable);
    if (may_send_own && !batch->sent.own_text) batch->sent.why_parsed = c->why_not_portable;
    batch->source = batch->sent.own_text ? c->source : joined_source(arena, batch);
    if (!case_is_linked(c)) return;
    batch->other_files = program_files(arena, c->program);
    batch->source = batch->other_files.at[0];
    list_remove(&batch->other_files, 0);
}

Batch batch_make(Arena *arena, const Target *target, UnitList units, const RunOptions *options) {
    const Case *first = units.at[0]->c;
    Batch batch = {.units = units, .last_lines = NEW_ARRAY(arena, size_t, units.count)};
    batch.sent.options = options_join(arena, target_build_options(arena, target, first), options->options);
    batch.sent.route = target->settings.route;
    choose_source(arena, &batch, options->own_text);
    for (size_t i = 0; i < units.count && first->program; i++) add_names(arena, &batch.names, units.at[i]->c->program);
    return batch;
}

/* The line in "input.cl:12:5: error", or 0. */
static size_t line_number(const char *message) {
    for (const char *colon = message; (colon = strchr(colon, ':')); colon++) {
        char *end;
        size_t line = strtoul(colon + 1, &end, 10);
        if (line && *end == ':') return line;
    }
    return 0;
}

static size_t unit_meant(const Batch *batch, const char *message) {
    size_t line = line_number(message);
    for (size_t unit = 0; line && unit < batch->units.count; unit++)
        if (line <= batch->last_lines[unit]) return unit;
    const char *suffix = strstr(message, BATCH_SUFFIX);
    return suffix ? strtoul(suffix + strlen(BATCH_SUFFIX), NULL, 10) : SIZE_MAX;
}

const char **batch_errors(Arena *arena, const Batch *batch, const char *log) {
    const char **errors = NEW_ARRAY(arena, const char *, batch->units.count);
    StringList lines = string_split(arena, log, "\r\n");
    for (size_t i = 0; i < lines.count; i++) {
        size_t unit = strcasestr(lines.at[i], "error") ? unit_meant(batch, lines.at[i]) : SIZE_MAX;
        if (unit < batch->units.count && !errors[unit]) errors[unit] = lines.at[i];
    }
    return errors;
}
