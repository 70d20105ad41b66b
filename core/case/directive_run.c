/* The run line: KERNEL(ARGUMENTS) global X [local X] [offset X], and the clauses of any enqueued command. */
#include "core/case/directive.h"
#include "core/case/read.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static Status read_value(Scanner *scanner, const Type *type, Argument *argument) {
    uint64_t lanes[MAX_LANES] = {0};
    unsigned count = 0;
    TRY(scan_refuse_ambiguous_commas(scanner, type->scalar, type->lanes));
    do {
        if (count == type->lanes) return scan_expected(scanner, "')'");
        TRY(scan_number(scanner, type->scalar, &lanes[count++]));
    } while (!scan_mark(scanner, ')'));
    if (count != 1 && count != type->lanes)
        return fail(scanner->error, STATUS_INVALID, "%s%u takes one value or %u, not %u", scalar_name(type->scalar),
                    type->lanes, type->lanes, count);
    for (; count < type->lanes; count++) lanes[count] = lanes[0];
    *argument = argument_value(scanner->arena, type, lanes);
    return STATUS_OK;
}

static Status read_bytes(Scanner *scanner, Argument *argument) {
    LIST(uint8_t) bytes = {0};
    while (!scan_mark(scanner, ')')) {
        const char *at = scanner->at;
        if (!isxdigit((unsigned char)at[0]) || !isxdigit((unsigned char)at[1]))
            return scan_expected(scanner, "pairs of hexadecimal digits, as in bytes(0a0b0c0d)");
        list_push(scanner->arena, &bytes, (uint8_t)strtoul((char[]){at[0], at[1], '\0'}, NULL, 16));
        scanner->at += 2;
    }
    *argument = (Argument){.kind = ARGUMENT_BYTES, .bytes = bytes.at, .size = bytes.count};
    return STATUS_OK;
}

static Status read_sampler(Scanner *scanner, Argument *argument) {
    static const char *words[] = {
#define SAMPLER_WORD(word, mask, value) word,
#include "core/case/sampler.def"
#undef SAMPLER_WORD
    };
    static const struct {
        unsigned mask, value;
    } meanings[] = {
#define SAMPLER_WORD(word, mask, value) {mask, value},
#include "core/case/sampler.def"
#undef SAMPLER_WORD
    };
    unsigned flags = SAMPLER_NEAREST, decided = 0;
    while (!scan_mark(scanner, ')')) {
        size_t i = 0;
        TRY(scan_choice(scanner, "sampler setting", (StringList){.at = words, .count = COUNT_OF(words)}, &i));
        if (decided & meanings[i].mask)
            return fail(scanner->error, STATUS_INVALID, "'%s' decides what the sampler has already said", words[i]);
        decided |= meanings[i].mask;
        flags = (flags & ~meanings[i].mask) | meanings[i].value;
    }
    *argument = (Argument){.kind = ARGUMENT_SAMPLER, .sampler = flags};
    return STATUS_OK;
}

static Status read_local(Scanner *scanner, Argument *argument) {
    *argument = (Argument){.kind = ARGUMENT_LOCAL};
    TRY(scan_size(scanner, "a number of bytes", &argument->size));
    return scan_required_mark(scanner, ')');
}

/* After "name(". */
static Status read_constructed(Scanner *scanner, const char *name, Argument *argument) {
    const char *word = string_lower(scanner->arena, name);
    if (string_equal(word, "local")) return read_local(scanner, argument);
    if (string_equal(word, "bytes")) return read_bytes(scanner, argument);
    if (string_equal(word, "sampler")) return read_sampler(scanner, argument);
    const Type *type = type_named(word);
    if (type && type_is_numeric(type) && type->scalar != SCALAR_BOOL) return read_value(scanner, type, argument);
    StringList choices = element_type_names(scanner->arena);
    list_push(scanner->arena, &choices, "local");
    list_push(scanner->arena, &choices, "bytes");
    list_push(scanner->arena, &choices, "sampler");
    return scan_unknown(scanner, "kind of argument", name, choices);
}

Status scan_argument(const Reading *reading, Scanner *scanner, Argument *argument) {
    char number[LONGEST_ITEM];
    Scanner ahead = *scanner;
    if (scan_item(&ahead, number) && strchr("0123456789+-.", number[0]))
        return fail(scanner->error, STATUS_INVALID, "a value needs its type, as in %s(%s)",
                    strchr(number, '.') ? "float" : "int", number);
    const char *name = NULL;
    TRY(scan_name(scanner, "an argument or ')'", &name));
    if (scan_mark(scanner, '(')) return read_constructed(scanner, name, argument);
    if (!reading_has_buffer(reading, name) && string_equal(string_lower(scanner->arena, name), "null")) {
        *argument = (Argument){.kind = ARGUMENT_NULL};
        return STATUS_OK;
    }
    *argument = (Argument){.kind = ARGUMENT_BUFFER};
    return reading_find_memory(reading, scanner, name, &argument->buffer, &argument->view);
}

static Status read_sizes(Reading *reading, Scanner *scanner, Launch *launch, HostCommand *run) {
    enum { GLOBAL, LOCAL, OFFSET };
    static const char *words[] = {"global", "local", "offset"};
    static const char *descriptions[] = {"the global size", "the local size", "the offset"};
    size_t *extents[] = {launch->global, launch->local, launch->offset};
    unsigned dimensions[COUNT_OF(words)] = {0};
    StringList choices = {0};
    for (size_t i = 0; i < COUNT_OF(words); i++) list_push(scanner->arena, &choices, words[i]);
    command_words_list(scanner->arena, COMMAND_RUN, &choices);
    while (!scan_at_end(scanner)) {
        size_t i = 0;
        bool is_clause = false;
        TRY(scan_run_clause(reading, scanner, run, &is_clause));
        if (is_clause) continue;
        TRY(scan_choice(scanner, "word", choices, &i));
        if (dimensions[i]) return fail(scanner->error, STATUS_INVALID, "%s is given twice", descriptions[i]);
        scan_mark(scanner, '=');
        TRY(scan_extent(scanner, descriptions[i], extents[i], &dimensions[i]));
    }
    if (!dimensions[GLOBAL]) return scan_expected(scanner, "'global' and the number of work-items");
    for (size_t i = LOCAL; i <= OFFSET; i++)
        if (dimensions[i] && dimensions[i] != dimensions[GLOBAL])
            return fail(scanner->error, STATUS_INVALID, "%s must have as many dimensions as the global size, %u",
                        descriptions[i], dimensions[GLOBAL]);
    launch->dimensions = dimensions[GLOBAL];
    launch->driver_picks_local = !dimensions[LOCAL];
    return STATUS_OK;
}

Status directive_run(Reading *reading, Scanner *scanner) {
    Launch launch = {.global = {1, 1, 1}, .local = {1, 1, 1}, .line = reading->line};
    TRY(scan_name(scanner, "a kernel's name", &launch.kernel));
    TRY(scan_required_mark(scanner, '('));
    while (!scan_mark(scanner, ')')) {
        Argument argument = {0};
        TRY(scan_argument(reading, scanner, &argument));
        list_push(scanner->arena, &launch.arguments, argument);
    }
    HostCommand run = {.kind = COMMAND_RUN, .line = reading->line};
    TRY(read_sizes(reading, scanner, &launch, &run));
    TRY(launch_within_limits(&launch, &reading->options.limits, scanner->error));
    list_push(scanner->arena, &reading->c->launches, launch);
    list_push(scanner->arena, &reading->c->commands, run);
    return STATUS_OK;
}
