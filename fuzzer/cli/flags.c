/* Reads a command's words into an Invocation, from its table of flags and those of the groups that it takes. */
#include "core/base/version.h"
#include "fuzzer/cli/command.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define IN(field) offsetof(Invocation, field)

static const Flag json_flags[] = {
    {"json", 0, FLAG_SWITCH, IN(json), NULL, "print one JSON object a line", false},
    {0},
};

static const Flag device_flags[] = {
    {"device", 'd', FLAG_STRINGS, IN(devices.wanted), "DEV",
     "a name from `devices`, an .icd file or a vendor library; may be repeated", false},
    {"oracle", 0, FLAG_STRING, IN(devices.oracle), "DEV", "the POCL to compare with", false},
    {"timeout", 0, FLAG_DURATION, IN(runner.patience), "TIME",
     "CPU time after which a build or launch has hung (default 20s)", false},
    {"worker-memory", 0, FLAG_NUMBER, IN(runner.memory_mib), "MIB", "most memory of one driver (default 4096)", false},
    {"keep-gpu", 0, FLAG_SWITCH, IN(runner.keep_gpu), NULL, "go on using a GPU after a launch hung or failed on it",
     false},
    {0},
};

static const Flag case_flags[] = {
    {"include", 'I', FLAG_STRINGS, IN(read.include_folders), "DIR", "look for #include files here", false},
    {"define", 'D', FLAG_STRINGS, IN(read.defines), "NAME[=VALUE]", "define a macro", false},
    {"max-source-bytes", 0, FLAG_NUMBER, IN(read.limits.source_bytes), "N", "largest file", false},
    {"max-nesting", 0, FLAG_NUMBER, IN(read.limits.nesting), "N", "deepest syntax tree", false},
    {"max-expansion", 0, FLAG_NUMBER, IN(read.limits.expansion), "N", "most tokens after macro expansion", false},
    {"max-buffer-bytes", 0, FLAG_NUMBER, IN(read.limits.buffer_bytes), "N", "most memory of one case", false},
    {"max-work-items", 0, FLAG_NUMBER, IN(read.limits.work_items), "N", "most work-items of one launch", false},
    {"max-steps", 0, FLAG_NUMBER, IN(read.limits.steps), "N", "most checker steps for one case", false},
    {0},
};

/* A flag, and where its value goes. */
typedef struct {
    const Flag *flag;
    void *value;
    bool given;
} Slot;

typedef struct {
    Arena *arena;
    const Command *command;
    const char *usage;
    LIST(Slot) slots;
    char **next; /* the words still to read */
    Error error;
} Parser;

static void add_slots(Parser *parser, const Flag *flags, void *base) {
    for (const Flag *flag = flags; flag && flag->name; flag++)
        list_push(parser->arena, &parser->slots, (Slot){.flag = flag, .value = (char *)base + flag->offset});
}

/* Help */

static const char *short_spelling(Arena *arena, const Flag *flag) {
    return flag->letter ? string_format(arena, "-%c", flag->letter) : string_format(arena, "--%s", flag->name);
}

static void print_flag(Arena *arena, const Slot *slot) {
    const Flag *flag = slot->flag;
    const char *letter = flag->letter ? string_format(arena, "-%c,", flag->letter) : "";
    const char *value = flag->value_name ? flag->value_name : "";
    printf("  %-3s %-23s %s", letter, string_format(arena, "--%s %s", flag->name, value), flag->help);
    if (flag->kind == FLAG_NUMBER && string_starts_with(flag->name, "max-") && *(uint64_t *)slot->value)
        printf(" (default %" PRIu64 ")", *(uint64_t *)slot->value);
    putchar('\n');
}

static const char *usage_line(const Parser *parser) {
    Text line = {.arena = parser->arena};
    text_format(&line, "Usage: %s", parser->usage);
    if (parser->command->operands && *parser->command->operands) text_format(&line, " %s", parser->command->operands);
    for (size_t i = 0; i < parser->slots.count; i++) {
        const Flag *flag = parser->slots.at[i].flag;
        if (flag->required) text_format(&line, " %s %s", short_spelling(parser->arena, flag), flag->value_name);
    }
    text_add(&line, parser->command->passes_on ? " [FLAG]... [-- WORD...]" : " [FLAG]...");
    return text_string(&line);
}

static void print_help(const Parser *parser) {
    printf("%s\n\n%s\n\nFlags:\n", usage_line(parser), parser->command->summary);
    for (size_t i = 0; i < parser->slots.count; i++) print_flag(parser->arena, &parser->slots.at[i]);
    printf("  -h, %-23s show this help\n      %-23s show the version\n", "--help", "--version");
}

/* --help and --version win over any mistake beside them. */
static bool answer_question(const Parser *parser) {
    for (char **word = parser->next; *word && !string_equal(*word, "--"); word++) {
        if (string_equal(*word, "--help") || string_equal(*word, "-h"))
            print_help(parser);
        else if (string_equal(*word, "--version"))
            puts("cldiverge " CLDIVERGE_VERSION);
        else
            continue;
        return true;
    }
    return false;
}

/* Values */

static bool read_number(const char *text, uint64_t *out) {
    char *end;
    errno = 0;
    *out = strtoull(text, &end, string_starts_with(text, "0x") ? 16 : 10);
    return isdigit((unsigned char)*text) && !*end && !errno;
}

/* "90", "1.5h" or "1h30m". */
static bool read_duration(const char *text, double *out) {
    static const char units[] = "smhd";
    static const double unit_seconds[] = {1, 60, 3600, 86400};
    *out = 0;
    while (*text) {
        char *end;
        double amount = strtod(text, &end);
        if (end == text || end != text + strspn(text, "0123456789.")) return false;
        const char *unit = *end ? strchr(units, *end++) : units;
        if (!unit) return false;
        *out += amount * unit_seconds[unit - units];
        text = end;
    }
    return *out > 0 && isfinite(*out);
}

static Status set_value(Parser *parser, Slot *slot, const char *spelling, const char *text) {
    switch (slot->flag->kind) {
    case FLAG_NUMBER:
        if (read_number(text, slot->value)) break;
        return fail(&parser->error, STATUS_INVALID, "%s needs a whole number below 2^64, not '%s'", spelling, text);
    case FLAG_DURATION:
        if (read_duration(text, slot->value)) break;
        return fail(&parser->error, STATUS_INVALID, "%s needs a time above zero such as 90s, 10m or 8h, not '%s'",
                    spelling, text);
    case FLAG_STRING: *(const char **)slot->value = text; break;
    case FLAG_STRINGS: list_push(parser->arena, (StringList *)slot->value, text); break;
    case FLAG_NAMES: {
        StringList names = string_split(parser->arena, text, ", ");
        if (names.count == 0) return fail(&parser->error, STATUS_INVALID, "%s needs at least one name", spelling);
        for (size_t i = 0; i < names.count; i++) list_push(parser->arena, (StringList *)slot->value, names.at[i]);
        break;
    }
    case FLAG_SWITCH: return fail(&parser->error, STATUS_INVALID, "%s takes no value", spelling);
    }
    return STATUS_OK;
}

/* Flags */

static Slot *find_slot(Parser *parser, const char *spelling) {
    for (size_t i = 0; i < parser->slots.count; i++) {
        const Flag *flag = parser->slots.at[i].flag;
        if (spelling[1] == '-' ? string_equal(spelling + 2, flag->name) : spelling[1] == flag->letter)
            return &parser->slots.at[i];
    }
    return NULL;
}

static Status refuse_flag(Parser *parser, const char *word) {
    StringList names = {0};
    list_push(parser->arena, &names, "help");
    list_push(parser->arena, &names, "version");
    for (size_t i = 0; i < parser->slots.count; i++) list_push(parser->arena, &names, parser->slots.at[i].flag->name);
    const char *name = word + strspn(word, "-");
    const char *nearest = strings_nearest(names, string_slice(parser->arena, name, strcspn(name, "=")));
    if (!nearest) return fail(&parser->error, STATUS_INVALID, "unknown flag '%s'", word);
    return fail(&parser->error, STATUS_INVALID, "unknown flag '%s'; did you mean '--%s'?", word, nearest);
}

/* --name VALUE, --name=VALUE, -x VALUE or -xVALUE. */
static Status read_flag(Parser *parser, const char *word) {
    bool is_long = word[1] == '-';
    size_t length = is_long ? strcspn(word, "=") : 2;
    const char *spelling = string_slice(parser->arena, word, length);
    Slot *slot = find_slot(parser, spelling);
    /* "-only" is a long flag that lost a dash, not -o with the value "nly". */
    bool lost_dash = !is_long && word[2] && find_slot(parser, string_format(parser->arena, "-%s", word));
    if (!slot || lost_dash) return refuse_flag(parser, word);

    slot->given = true;
    if (slot->flag->kind == FLAG_SWITCH && !word[length]) {
        *(bool *)slot->value = true;
        return STATUS_OK;
    }
    const char *text = word + length + (word[length] == '=');
    if (!word[length] && *parser->next && !string_starts_with(*parser->next, "--")) text = *parser->next++;
    if (!*text && slot->flag->kind != FLAG_SWITCH)
        return fail(&parser->error, STATUS_INVALID, "%s needs a value: %s %s", spelling, spelling,
                    slot->flag->value_name);
    return set_value(parser, slot, spelling, text);
}

static Status read_words(Parser *parser, Invocation *out) {
    while (*parser->next) {
        const char *word = *parser->next++;
        if (string_equal(word, "--")) break;
        if (word[0] == '-' && word[1])
            TRY(read_flag(parser, word));
        else
            list_push(parser->arena, &out->operands, word);
    }
    StringList *rest = parser->command->passes_on ? &out->passed_on : &out->operands;
    for (; *parser->next; parser->next++) list_push(parser->arena, rest, *parser->next);
    return STATUS_OK;
}

static Status check_complete(Parser *parser, StringList operands) {
    const Command *command = parser->command;
    if (operands.count < command->least_operands)
        return fail(&parser->error, STATUS_INVALID, "missing %s", command->operands);
    if (operands.count > command->most_operands)
        return fail(&parser->error, STATUS_INVALID, "unexpected operand '%s'", operands.at[command->most_operands]);
    for (size_t i = 0; i < parser->slots.count; i++) {
        const Flag *flag = parser->slots.at[i].flag;
        if (flag->required && !parser->slots.at[i].given)
            return fail(&parser->error, STATUS_INVALID, "missing %s %s", short_spelling(parser->arena, flag),
                        flag->value_name);
    }
    return STATUS_OK;
}

static Invocation without_flags(Arena *arena) {
    return (Invocation){.arena = arena, .runner.stopping = cli_interrupted, .read.limits = DEFAULT_LIMITS};
}

bool cli_parse(Arena *arena, const Command *command, const char *usage, char **words, Invocation *out,
               ExitStatus *status) {
    *out = without_flags(arena);
    out->settings = arena_alloc(arena, 1, command->settings_size);
    if (command->defaults) memcpy(out->settings, command->defaults, command->settings_size);

    Parser parser = {.arena = arena, .command = command, .usage = usage, .next = words};
    add_slots(&parser, command->flags, out->settings);
    if (command->takes & TAKES_JSON) add_slots(&parser, json_flags, out);
    if (command->takes & TAKES_DEVICES) add_slots(&parser, device_flags, out);
    if (command->takes & TAKES_CASES) add_slots(&parser, case_flags, out);

    *status = EXIT_CLEAN;
    if (answer_question(&parser)) return false;
    if (read_words(&parser, out) == STATUS_OK && check_complete(&parser, out->operands) == STATUS_OK) return true;
    *status = cli_error("%s\n%s\n`%s --help` lists the flags.", parser.error.text, usage_line(&parser), usage);
    return false;
}

/* Spelling flags out again */

/* The values that the flag was given; none if it has the `usual` one. */
static StringList given_values(Arena *arena, FlagKind kind, const void *value, const void *usual) {
    if (kind == FLAG_STRINGS || kind == FLAG_NAMES) return *(const StringList *)value;
    StringList values = {0};
    if (kind == FLAG_STRING && *(const char *const *)value) list_push(arena, &values, *(const char *const *)value);
    if (kind == FLAG_DURATION && *(const double *)value > 0)
        list_push(arena, &values, string_format(arena, "%.15g", *(const double *)value));
    if (kind == FLAG_NUMBER && *(const uint64_t *)value != *(const uint64_t *)usual)
        list_push(arena, &values, string_format(arena, "%" PRIu64, *(const uint64_t *)value));
    return values;
}

static void spell_flags(const Invocation *invocation, const Flag *flags, StringList *words) {
    Arena *arena = invocation->arena;
    Invocation usual = without_flags(arena);
    for (const Flag *flag = flags; flag->name; flag++) {
        if (flag->offset == IN(devices.wanted)) continue;
        const void *value = (const char *)invocation + flag->offset;
        if (flag->kind == FLAG_SWITCH && *(const bool *)value) list_push(arena, words, short_spelling(arena, flag));
        StringList values = given_values(arena, flag->kind, value, (const char *)&usual + flag->offset);
        for (size_t i = 0; i < values.count; i++) {
            list_push(arena, words, short_spelling(arena, flag));
            list_push(arena, words, values.at[i]);
        }
    }
}

void cli_spell_shared_flags(const Invocation *invocation, StringList *words) {
    spell_flags(invocation, device_flags, words);
    spell_flags(invocation, case_flags, words);
}
