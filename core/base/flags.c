/* The C library's argp splits the words and lays out the help. This file reads the values and words the mistakes. */
#include "core/base/flags.h"

#include "core/base/version.h"

#include <argp.h>
#include <errno.h>
#include <glib.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_LONG_KEY = 256 }; /* argp knows a flag with no letter by a number that is no character */

typedef struct {
    const Flag *flag;
    void *value;
    int key;
    bool given;
} Slot;

typedef struct {
    Arena *arena;
    const CommandSyntax *syntax;
    LIST(Slot) slots;
    LIST(struct argp_option) options;
    int word; /* the index of the word being read */
    CommandLine *out;
    Error *error;
} Parser;

static const char *shortest_spelling(Arena *arena, const Flag *flag) {
    return flag->letter ? string_format(arena, "-%c", flag->letter) : string_format(arena, "--%s", flag->name);
}

static void add_option(Parser *parser, const char *name, int key, const char *value_name, const char *help) {
    /* argp sorts the flags within a group, so each gets a group of its own. */
    int group = (int)parser->options.count + 1;
    list_push(parser->arena, &parser->options,
              (struct argp_option){.name = name, .key = key, .arg = value_name, .doc = help, .group = group});
}

static void add_group(Parser *parser, FlagGroup group) {
    for (const Flag *flag = group.flags; flag && flag->name; flag++) {
        Slot slot = {.flag = flag, .value = (char *)group.values + flag->offset};
        slot.key = flag->letter ? flag->letter : FIRST_LONG_KEY + (int)parser->slots.count;
        list_push(parser->arena, &parser->slots, slot);
        const char *help = flag->help;
        uint64_t usual = flag->kind == FLAG_NUMBER ? *(uint64_t *)slot.value : 0;
        bool has_default = usual != 0 && usual != UINT64_MAX; /* those two stand for "not given" */
        if (has_default) help = string_format(parser->arena, "%s (default %" PRIu64 ")", help, usual);
        add_option(parser, flag->name, slot.key, flag->value_name, help);
    }
}

/* Help */

static const char *usage_line(const Parser *parser) {
    const CommandSyntax *syntax = parser->syntax;
    Text line = {.arena = parser->arena};
    text_format(&line, "Usage: %s", syntax->program);
    if (syntax->operands && *syntax->operands) text_format(&line, " %s", syntax->operands);
    for (size_t i = 0; i < parser->slots.count; i++) {
        const Flag *flag = parser->slots.at[i].flag;
        if (flag->required) text_format(&line, " %s %s", shortest_spelling(parser->arena, flag), flag->value_name);
    }
    text_add(&line, syntax->passes_on ? " [FLAG]... [-- WORD...]" : " [FLAG]...");
    return text_string(&line);
}

static char *drop_note_on_optional_values(int key, const char *text, void *input) {
    (void)input;
    return key == ARGP_KEY_HELP_DUP_ARGS_NOTE ? NULL : (char *)text;
}

static Status write_help(Parser *parser) {
    add_option(parser, "help", 'h', NULL, "show this help");
    add_option(parser, "version", 0, NULL, "show the version");
    list_push(parser->arena, &parser->options, (struct argp_option){0});
    char *flags = NULL;
    size_t size;
    FILE *stream = open_memstream(&flags, &size);
    if (!stream) return fail_errno(parser->error, "cannot write the help");
    struct argp argp = {.options = parser->options.at, .help_filter = drop_note_on_optional_values};
    argp_help(&argp, stream, ARGP_HELP_LONG, NULL);
    (void)fclose(stream);
    parser->out->answer =
        string_format(parser->arena, "%s\n\n%s\n\nFlags:\n%s", usage_line(parser), parser->syntax->summary, flags);
    free(flags);
    return STATUS_OK;
}

/* Values */

static bool read_number(const char *text, uint64_t *out) {
    bool is_hex = string_starts_with(text, "0x");
    return g_ascii_string_to_unsigned(is_hex ? text + 2 : text, is_hex ? 16 : 10, 0, UINT64_MAX, out, NULL);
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

static Status set_value(Parser *parser, const Slot *slot, const char *spelling, const char *text) {
    Arena *arena = parser->arena;
    switch (slot->flag->kind) {
    case FLAG_SWITCH: *(bool *)slot->value = true; break;
    case FLAG_NUMBER:
        if (read_number(text, slot->value)) break;
        return fail(parser->error, STATUS_INVALID, "%s needs a whole number below 2^64, not '%s'", spelling, text);
    case FLAG_DURATION:
        if (read_duration(text, slot->value)) break;
        return fail(parser->error, STATUS_INVALID, "%s needs a time above zero such as 90s, 10m or 8h, not '%s'",
                    spelling, text);
    case FLAG_STRING: *(const char **)slot->value = text; break;
    case FLAG_STRINGS: list_push(arena, (StringList *)slot->value, text); break;
    case FLAG_ORDERED: list_push(arena, (FlagUses *)slot->value, (FlagUse){slot->flag, text}); break;
    case FLAG_NAMES: {
        StringList names = string_split(arena, text, ", ");
        if (names.count == 0) return fail(parser->error, STATUS_INVALID, "%s needs at least one name", spelling);
        for (size_t i = 0; i < names.count; i++) list_push(arena, (StringList *)slot->value, names.at[i]);
        break;
    }
    }
    return STATUS_OK;
}

/* Flags */

/* The part of a word that names the flag: "--time" of "--time=5", and "-j" of "-j4". */
static const char *flag_spelling(Arena *arena, const char *word) {
    return string_slice(arena, word, word[1] == '-' ? strcspn(word, "=") : 2);
}

static const Flag *find_flag(const Parser *parser, const char *spelling) {
    for (size_t i = 0; i < parser->slots.count; i++) {
        const Flag *flag = parser->slots.at[i].flag;
        if (spelling[1] == '-' ? string_equal(spelling + 2, flag->name) : spelling[1] == flag->letter) return flag;
    }
    return NULL;
}

static Status refuse_unknown(Parser *parser, const char *word) {
    StringList names = {0};
    list_push(parser->arena, &names, "help");
    list_push(parser->arena, &names, "version");
    for (size_t i = 0; i < parser->slots.count; i++) list_push(parser->arena, &names, parser->slots.at[i].flag->name);
    const char *name = word + strspn(word, "-");
    const char *nearest = strings_nearest(names, string_slice(parser->arena, name, strcspn(name, "=")));
    if (!nearest) return fail(parser->error, STATUS_INVALID, "unknown flag '%s'", word);
    return fail(parser->error, STATUS_INVALID, "unknown flag '%s'; did you mean '--%s'?", word, nearest);
}

static Status refuse_word(Parser *parser, const char *word) {
    const char *spelling = flag_spelling(parser->arena, word);
    const Flag *flag = find_flag(parser, spelling);
    if (!flag) return refuse_unknown(parser, word);
    if (flag->kind == FLAG_SWITCH) return fail(parser->error, STATUS_INVALID, "%s takes no value", spelling);
    return fail(parser->error, STATUS_INVALID, "%s needs a value: %s %s", spelling, spelling, flag->value_name);
}

static Status take_flag(Parser *parser, Slot *slot, const char *word, const char *text) {
    const char *spelling = flag_spelling(parser->arena, word);
    bool is_short = word[1] != '-', is_joined = word[strlen(spelling)];
    /* An abbreviation would change its meaning when a flag is added. */
    if (!find_flag(parser, spelling)) return refuse_unknown(parser, word);
    /* "-only" is a long flag that lost a dash, not -o with the value "nly". */
    if (is_short && find_flag(parser, string_format(parser->arena, "-%s", word))) return refuse_unknown(parser, word);
    if (slot->flag->kind != FLAG_SWITCH) {
        if (is_short && is_joined && *text == '=') text++;
        if (!*text || (!is_joined && string_starts_with(text, "--"))) return refuse_word(parser, word);
    }
    slot->given = true;
    return set_value(parser, slot, spelling, text);
}

static error_t take(int key, char *text, struct argp_state *state) {
    Parser *parser = state->input;
    Slot *slot = NULL;
    for (size_t i = 0; i < parser->slots.count; i++)
        if (parser->slots.at[i].key == key) slot = &parser->slots.at[i];
    if (key == ARGP_KEY_ARG)
        list_push(parser->arena, &parser->out->operands, text);
    else if (!slot)
        return ARGP_ERR_UNKNOWN;
    else if (take_flag(parser, slot, state->argv[parser->word], text) != STATUS_OK)
        return ECANCELED;
    parser->word = state->next;
    return 0;
}

static Status read_words(Parser *parser, StringList words) {
    list_push(parser->arena, &parser->options, (struct argp_option){0});
    struct argp argp = {.options = parser->options.at, .parser = take};
    error_t problem = argp_parse(&argp, (int)words.count, (char **)words.at, ARGP_SILENT | ARGP_IN_ORDER, NULL, parser);
    if (problem == ECANCELED) return STATUS_INVALID;
    return problem ? refuse_word(parser, words.at[parser->word]) : STATUS_OK;
}

static Status check_complete(Parser *parser) {
    const CommandSyntax *syntax = parser->syntax;
    StringList operands = parser->out->operands;
    if (operands.count < syntax->least_operands)
        return fail(parser->error, STATUS_INVALID, "missing %s", syntax->operands);
    if (operands.count > syntax->most_operands)
        return fail(parser->error, STATUS_INVALID, "unexpected operand '%s'", operands.at[syntax->most_operands]);
    for (size_t i = 0; i < parser->slots.count; i++) {
        const Flag *flag = parser->slots.at[i].flag;
        if (flag->required && !parser->slots.at[i].given)
            return fail(parser->error, STATUS_INVALID, "missing %s %s", shortest_spelling(parser->arena, flag),
                        flag->value_name);
    }
    return STATUS_OK;
}

Status flags_parse(Arena *arena, const CommandSyntax *syntax, char **words, CommandLine *out, Error *error) {
    *out = (CommandLine){0};
    Parser parser = {.arena = arena, .syntax = syntax, .word = 1, .out = out, .error = error};
    for (size_t i = 0; i < syntax->groups.count; i++) add_group(&parser, syntax->groups.at[i]);

    StringList own = {0};
    list_push(arena, &own, syntax->program);
    for (; *words && !string_equal(*words, "--"); words++) list_push(arena, &own, *words);
    /* These win over any mistake beside them. */
    if (strings_contain(own, "--help") || strings_contain(own, "-h")) return write_help(&parser);
    if (strings_contain(own, "--version")) {
        out->answer = "cldiverge " CLDIVERGE_VERSION "\n";
        return STATUS_OK;
    }

    Status status = read_words(&parser, own);
    StringList *rest = syntax->passes_on ? &out->passed_on : &out->operands;
    while (*words && *++words) list_push(arena, rest, *words);
    if (status == STATUS_OK && check_complete(&parser) == STATUS_OK) return STATUS_OK;
    return fail(error, STATUS_INVALID, "%s\n%s\n`%s --help` lists the flags.", error->text, usage_line(&parser),
                syntax->program);
}

/* Spelling flags out again */

static void spell_use(Arena *arena, const Flag *flag, const char *value, StringList *words) {
    if (string_starts_with(value, "--")) {
        list_push(arena, words, string_format(arena, "--%s=%s", flag->name, value));
        return;
    }
    list_push(arena, words, shortest_spelling(arena, flag));
    list_push(arena, words, value);
}

static void spell_flag(Arena *arena, const Flag *flag, const void *value, const void *usual, StringList *words) {
    switch (flag->kind) {
    case FLAG_SWITCH:
        if (*(const bool *)value) list_push(arena, words, shortest_spelling(arena, flag));
        break;
    case FLAG_NUMBER:
        if (*(const uint64_t *)value != *(const uint64_t *)usual)
            spell_use(arena, flag, string_format(arena, "%" PRIu64, *(const uint64_t *)value), words);
        break;
    case FLAG_DURATION:
        if (*(const double *)value > 0)
            spell_use(arena, flag, string_format(arena, "%.15g", *(const double *)value), words);
        break;
    case FLAG_STRING:
        if (*(const char *const *)value) spell_use(arena, flag, *(const char *const *)value, words);
        break;
    case FLAG_STRINGS:
    case FLAG_NAMES: {
        const StringList *texts = value;
        for (size_t i = 0; i < texts->count; i++) spell_use(arena, flag, texts->at[i], words);
        break;
    }
    case FLAG_ORDERED: {
        const FlagUses *uses = value;
        for (size_t i = 0; i < uses->count; i++) spell_use(arena, uses->at[i].flag, uses->at[i].value, words);
        break;
    }
    }
}

void flags_spell(Arena *arena, const Flag *flags, const void *values, const void *defaults, StringList *words) {
    for (const Flag *flag = flags; flag->name; flag++) {
        const Flag *first = flags; /* of those that share its field, which is spelled once */
        while (first->offset != flag->offset) first++;
        if (first == flag)
            spell_flag(arena, flag, (const char *)values + flag->offset, (const char *)defaults + flag->offset, words);
    }
}
