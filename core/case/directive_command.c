/* The lines of host commands. The command's row says which parts one has: its operands come first, and then clauses
 * and flags in any order. */
#include "core/case/directive.h"

#include <ctype.h>
#include <string.h>

typedef enum { ON, AFTER, EVENT, AT, PITCH, SIZE, WITH, AS, FROM, TO, OFFSET, INTO, CLAUSE_COUNT } Clause;

static const struct {
    const char *word;
    unsigned part; /* a command must have it to take the clause */
} clauses[CLAUSE_COUNT] = {
    [ON] = {"on", PART_QUEUE},       [AFTER] = {"after", PART_WAITS},  [EVENT] = {"event", PART_EVENT},
    [AT] = {"at", PART_SIZE},        [PITCH] = {"pitch", PART_FROM},   [SIZE] = {"size", PART_SIZE},
    [WITH] = {"with", PART_PATTERN}, [AS] = {"as", PART_AS},           [FROM] = {"from", PART_FROM},
    [TO] = {"to", PART_FROM},        [OFFSET] = {"offset", PART_SIZE}, [INTO] = {"into", PART_FROM},
};

typedef struct {
    Reading *reading;
    Scanner *scanner;
    HostCommand command;
    Region *region; /* the one that `at` and `pitch` speak of */
    unsigned given; /* bits by Clause; those of a region are cleared with the next */
    bool has_rows;  /* a size, an origin or a pitch is that of a rectangle */
} CommandLine;

Handle reading_handle_named(const Reading *reading, const char *name) {
    for (size_t i = 0; i < reading->c->handles.count; i++)
        if (string_equal(reading->c->handles.at[i], name)) return (Handle)i + 1;
    return 0;
}

Status reading_find_memory(const Reading *reading, const Scanner *scanner, const char *name, size_t *buffer,
                           Handle *view) {
    *view = reading_handle_named(reading, name);
    if (!*view) return reading_find_buffer(reading, scanner, name, buffer);
    const HostCommand *maker = command_making(reading->c, *view);
    if (!maker || maker->handle != *view || !command_has(maker, PART_TO))
        return fail(scanner->error, STATUS_INVALID, "%s is not a buffer", name);
    *buffer = maker->to.buffer;
    return STATUS_OK;
}

bool scan_host_flag(Scanner *scanner, unsigned allowed, unsigned *flags) {
    StringList words = host_flag_words();
    for (unsigned bit = 0; bit < words.count; bit++) {
        if (!(allowed >> bit & 1) || !scan_keyword(scanner, words.at[bit])) continue;
        *flags |= 1U << bit;
        return true;
    }
    return false;
}

void host_flags_list(Arena *arena, unsigned flags, StringList *words) {
    for (unsigned bit = 0; bit < HOST_FLAG_COUNT; bit++)
        if (flags >> bit & 1) list_push(arena, words, host_flag_words().at[bit]);
}

/* A list of events ends at such a word, so none may be a name. */
static bool is_at_keyword(const Scanner *scanner) {
    Scanner ahead = *scanner;
    for (Clause clause = 0; clause < CLAUSE_COUNT; clause++)
        if (scan_keyword(&ahead, clauses[clause].word)) return true;
    return scan_keyword(&ahead, "blocking") || scan_keyword(&ahead, "global") || scan_keyword(&ahead, "local") ||
           scan_host_flag(&ahead, UINT32_MAX, &(unsigned){0});
}

static Status read_new_handle(const CommandLine *line, Handle *handle) {
    Scanner *scanner = line->scanner;
    const char *name = NULL;
    if (is_at_keyword(scanner)) return scan_expected(scanner, "a name that is no keyword");
    TRY(scan_name(scanner, "a name", &name));
    if (reading_has_buffer(line->reading, name) || reading_handle_named(line->reading, name))
        return fail(scanner->error, STATUS_INVALID, "the name '%s' is already taken", name);
    list_push(scanner->arena, &line->reading->c->handles, name);
    *handle = (Handle)line->reading->c->handles.count;
    return STATUS_OK;
}

static Status read_handle(const CommandLine *line, const char *what, Handle *handle) {
    const char *name = NULL;
    TRY(scan_name(line->scanner, string_format(line->scanner->arena, "the %s's name", what), &name));
    *handle = reading_handle_named(line->reading, name);
    if (*handle) return STATUS_OK;
    Status status = scan_unknown(line->scanner, what, name, line->reading->c->handles);
    return fail(line->scanner->error, status, "%s (an earlier line must make it)", line->scanner->error->text);
}

static Status read_waits(CommandLine *line) {
    do {
        Handle event = 0;
        TRY(read_handle(line, "event", &event));
        list_push(line->scanner->arena, &line->command.waits, event);
    } while (!scan_at_end(line->scanner) && !is_at_keyword(line->scanner));
    return STATUS_OK;
}

static Status read_region(CommandLine *line, Region *region) {
    const char *name = NULL;
    line->region = region;
    line->given &= ~(1U << AT | 1U << PITCH);
    TRY(scan_name(line->scanner, "a buffer's name", &name));
    return reading_find_memory(line->reading, line->scanner, name, &region->buffer, &region->view);
}

/* One number, or up to `most` in parentheses. */
static Status read_numbers(CommandLine *line, const char *what, size_t *numbers, unsigned most) {
    Scanner *scanner = line->scanner;
    if (!scan_mark(scanner, '(')) {
        /* As a size is written, 0x2x1 would be an origin; as a number, it starts with 2. */
        TRY(scan_size(scanner, what, numbers));
        if (tolower((unsigned char)*scanner->at) != 'x') return STATUS_OK;
        return fail(scanner->error, STATUS_INVALID, "write the parts of %s in parentheses: (4, 2)", what);
    }
    unsigned count = 0;
    do TRY(scan_size(scanner, what, &numbers[count++]));
    while (count < most && isdigit((unsigned char)scanner->at[strspn(scanner->at, " \t,")]));
    line->has_rows |= count > 1;
    return scan_required_mark(scanner, ')');
}

static Status read_size(CommandLine *line) {
    const char *ahead = line->scanner->at + strspn(line->scanner->at, " \t");
    if (*ahead == '(' || string_starts_with(ahead, "0x")) return read_numbers(line, "the size", line->command.size, 3);
    unsigned dimensions = 0;
    TRY(scan_extent(line->scanner, "the size", line->command.size, &dimensions));
    line->has_rows |= dimensions > 1;
    return STATUS_OK;
}

static Status read_clause(CommandLine *line, Clause clause) {
    HostCommand *command = &line->command;
    clause = clause == OFFSET ? AT : clause == INTO ? TO : clause;
    if (line->given >> clause & 1)
        return fail(line->scanner->error, STATUS_INVALID, "'%s' is given twice", clauses[clause].word);
    line->given |= 1U << clause;
    scan_mark(line->scanner, '=');
    switch (clause) {
    case ON: return read_handle(line, "queue", &command->queue);
    case AFTER: return read_waits(line);
    case EVENT: return read_new_handle(line, &command->event);
    case AS: return read_new_handle(line, &command->handle);
    case AT: return read_numbers(line, "the origin", line->region->origin, 3);
    case PITCH: line->has_rows = true; return read_numbers(line, "the pitch", line->region->pitch, 2);
    case SIZE: return read_size(line);
    case WITH: return scan_argument(line->reading, line->scanner, &command->pattern);
    case FROM: return read_region(line, &command->from);
    default: return read_region(line, &command->to);
    }
}

/* `*found` is false, and nothing is taken, before any other word. */
static Status read_clause_or_flag(CommandLine *line, bool *found) {
    HostCommand *command = &line->command;
    unsigned flags = command_info(command->kind)->flags;
    *found = true;
    if (scan_host_flag(line->scanner, flags, &command->flags)) return STATUS_OK;
    if (flags & HOST_NONBLOCKING && scan_keyword(line->scanner, "blocking")) return STATUS_OK;
    for (Clause clause = 0; clause < CLAUSE_COUNT; clause++)
        if (command_has(command, clauses[clause].part) && scan_keyword(line->scanner, clauses[clause].word))
            return read_clause(line, clause);
    *found = false;
    return STATUS_OK;
}

void command_words_list(Arena *arena, CommandKind kind, StringList *words) {
    for (Clause clause = 0; clause < OFFSET; clause++)
        if (command_info(kind)->parts & clauses[clause].part) list_push(arena, words, clauses[clause].word);
    host_flags_list(arena, command_info(kind)->flags, words);
}

Status scan_run_clause(Reading *reading, Scanner *scanner, HostCommand *run, bool *found) {
    CommandLine line = {.reading = reading, .scanner = scanner, .command = *run};
    line.given = (run->queue ? 1U << ON : 0) | (run->event ? 1U << EVENT : 0);
    TRY(read_clause_or_flag(&line, found));
    *run = line.command;
    return STATUS_OK;
}

static bool is_at_memory(const CommandLine *line) {
    Scanner ahead = *line->scanner;
    ahead.error = NULL;
    const char *name = NULL;
    return scan_name(&ahead, "", &name) == STATUS_OK && reading_has_buffer(line->reading, name);
}

/* In `write a from data` the first name is the destination. */
static bool names_destination_first(const CommandLine *line) {
    StringList words =
        string_split(line->scanner->arena, string_lower(line->scanner->arena, line->scanner->at), " \t,");
    for (size_t i = 1; i < words.count && !string_starts_with(words.at[i], "//"); i++) {
        if (string_equal(words.at[i], "to") || string_equal(words.at[i], "into")) return false;
        if (string_equal(words.at[i], "from")) return true;
    }
    return false;
}

/* What follows the command's word with no keyword before it. */
static Status read_operands(CommandLine *line) {
    HostCommand *command = &line->command;
    bool is_bare = is_at_memory(line) || !is_at_keyword(line->scanner);
    if (command_has(command, PART_NAME)) TRY(read_new_handle(line, &command->handle));
    if (command->kind == COMMAND_SUB_BUFFER) scan_keyword(line->scanner, "of");
    if (command_has(command, PART_SUBJECT) && !(command_has(command, PART_TO) && is_at_memory(line)))
        return read_handle(line, "object", &command->handle);
    if (command_has(command, PART_FROM))
        return is_bare ? read_clause(line, names_destination_first(line) ? TO : FROM) : STATUS_OK;
    if (command_has(command, PART_TO)) return read_clause(line, TO);
    if (command_has(command, PART_EVENT) || !is_bare || scan_at_end(line->scanner)) return STATUS_OK;
    if (command_has(command, PART_WAITS)) return read_clause(line, AFTER);
    return command_has(command, PART_QUEUE) ? read_clause(line, ON) : STATUS_OK;
}

static Status complete(CommandLine *line) {
    static const Clause required[] = {FROM, TO, WITH, AS};
    HostCommand *command = &line->command;
    const Case *c = line->reading->c;
    const CommandInfo *info = command_info(command->kind);
    for (size_t i = 0; i < COUNT_OF(required); i++)
        if (command_has(command, clauses[required[i]].part) && !(line->given >> required[i] & 1))
            return fail(line->scanner->error, STATUS_INVALID, "'%s' is missing; the line is '%s %s'",
                        clauses[required[i]].word, info->word, info->usage);
    if (line->has_rows && !command_image(c, command)) command->flags |= info->flags & HOST_RECT;
    if (command->kind == COMMAND_MAP && !(command->flags & HOST_MAP_FLAGS))
        command->flags |= HOST_MAP_READ | HOST_MAP_WRITE;
    if (!command_has(command, PART_SIZE) || line->given >> SIZE & 1) return STATUS_OK;
    if (command->flags & HOST_RECT)
        return scan_expected(line->scanner, "'size' and the rectangle's bytes and rows: 16x4");
    command_fit_size(c, command);
    return STATUS_OK;
}

Status directive_command(Reading *reading, Scanner *scanner, CommandKind kind) {
    CommandLine line = {reading, scanner, .command = {.kind = kind, .size = {1, 1, 1}, .line = reading->line}};
    line.region = &line.command.to;
    if (reading->c->commands.count == MOST_COMMANDS)
        return fail(scanner->error, STATUS_INVALID, "a case has at most %d commands", MOST_COMMANDS);
    TRY(read_operands(&line));
    for (bool found = true; found;) TRY(read_clause_or_flag(&line, &found));
    if (!scan_at_end(scanner)) {
        StringList words = {0};
        command_words_list(scanner->arena, kind, &words);
        return words.count ? scan_choice(scanner, "word", words, &(size_t){0}) : scan_end(scanner);
    }
    TRY(complete(&line));
    list_push(scanner->arena, &reading->c->commands, line.command);
    return STATUS_OK;
}
