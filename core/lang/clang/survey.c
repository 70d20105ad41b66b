/* One pass over the tokens of a source file, for what the preprocessor would hide from the syntax tree. */
#include "core/lang/clang/survey.h"

#include "core/base/random.h"
#include "core/lang/clang/lexer.h"

#include <string.h>

/* libclang parses on a stack of 8 MiB, which text within these bounds cannot fill. A token that opens a level of an
 * expression takes up to 10 KiB of it. */
enum { SAFE_BYTES = 256 << 10, SAFE_STATEMENT_KIB = 4000, SAFE_BRACKETS = 100, SAFE_CONTROL_WORDS = 500 };

#define DROPPED ", which the checker does not test and so drops"

enum {
    MACRO_OPEN = 1,    /* it may expand to a name that the text does not define, or overflow in an #if */
    MACRO_CERTAIN = 2, /* it is defined outside any #if */
};

typedef struct {
    Arena *arena;
    Survey *survey;
    const char *text;
    size_t conditionals, brackets, parentheses; /* open ones */
    size_t statement_kib, control_words;
    bool seen_code;     /* a function may have come before this point */
    bool seen_undef;    /* so any macro may have changed */
    bool takes_sampler; /* the statement so far declares one, or reads an image */
} Pass;

static void note_not_portable(Pass *pass, const char *before, Token token, const char *after) {
    enum { LONGEST_NAME = 60 };
    if (pass->survey->why_not_portable) return;
    pass->survey->why_not_portable = string_format(
        pass->arena, "%s%.*s%s", before, (int)(token.size < LONGEST_NAME ? token.size : LONGEST_NAME), token.at, after);
}

static void note_device_macro(Pass *pass, Token name) {
    note_not_portable(pass, "it tests or uses ", name, ", which is up to the device");
}

static bool is_device_macro(Token token) {
    static const char *const names[] = {"__func__", NULL};
    static const char *const prefixes[] = {"__opencl_",   "__clang",  "__llvm",   "__has_",
                                           "CL_VERSION_", "FP_FAST_", "FP_ILOGB", "cl_khr_"};
    if (token_starts_with(token, "__") && token.at[2] >= 'A' && token.at[2] <= 'Z') return true; /* as __LINE__ */
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (token_starts_with(token, prefixes[i])) return true;
    return token_is_any(token, names);
}

/* `open` follows sizeof. */
static bool measures_address(Token open) {
    static const char *const types[] = {"size_t", "ptrdiff_t", "intptr_t", "uintptr_t", NULL};
    Token last = open, token = token_next(open);
    for (; token.kind == TOKEN_NAME || token_is(token, "*"); token = token_next(token)) {
        if (token_is_any(token, types)) return true;
        last = token;
    }
    return token_is(last, "*") && token_is(token, ")");
}

/* A device with 64-bit addresses may still have 32-bit pointers to local and private memory, as AMD's have. */
static bool measures_short_address(Token open) {
    static const char *const wide[] = {"global", "__global", "constant", "__constant", NULL};
    Token last = open, token = token_next(open);
    for (; token.kind == TOKEN_NAME || token_is(token, "*"); last = token, token = token_next(token))
        if (token_is_any(token, wide)) return false;
    return token_is(last, "*") && token_is(token, ")");
}

/* `open` follows sizeof or alignof. Whether the type is, or may hide, one whose size is up to the device. */
static bool measures_open_type(const Survey *survey, Token open) {
    static const char *const after_pointer[] = {")", "[", "const", "volatile", "restrict", NULL};
    Token token = token_next(open);
    for (; token.kind == TOKEN_NAME || token_is(token, "*"); token = token_next(token)) {
        if (token_is(token, "bool") || map_find(&survey->defined, hash_bytes(token.at, token.size))) return true;
        if (token_is(token, "*") && token_is_any(token_next(token), after_pointer)) return true;
    }
    return token_is(token, "(") && token_is(token_next(token), "*") && token_is(token_next(token_next(token)), ")");
}

static void note_extension(Pass *pass, const char *name) {
    enum { ENOUGH = 16 }; /* more than the tree can ever need */
    StringList *extensions = &pass->survey->extensions;
    bool in_core = strstr(name, "int32") || strstr(name, "byte_addressable");
    if (!in_core && extensions->count < ENOUGH && !strings_contain(*extensions, name))
        list_push(pass->arena, extensions, name);
}

static bool names_type(Token name, const char *scalar) {
    return token_starts_with(name, scalar) && strlen(scalar) + strspn(name.at + strlen(scalar), "123468") == name.size;
}

/* Others, such as const or noreturn, are promises that a compiler relies on and the checker does not test. */
static void survey_attributes(Pass *pass, Token keyword) {
    enum { LONGEST_ARGUMENTS = 100 };
    static const char *const known[] = {"aligned",
                                        "packed",
                                        "reqd_work_group_size",
                                        "intel_reqd_sub_group_size",
                                        "noinline",
                                        "always_inline",
                                        "work_group_size_hint",
                                        "overloadable",
                                        "unused",
                                        "opencl_unroll_hint",
                                        "vec_type_hint",
                                        NULL};
    Token token = token_next(token_next(keyword));
    do {
        token = token_next(token);
        bool is_macro = map_find(&pass->survey->defined, hash_bytes(token.at, token.size));
        if (is_macro || !token_is_any(token, known)) note_not_portable(pass, "it has the attribute ", token, DROPPED);
        /* Without a number, the alignment is the device's own choice (6.11.1). */
        if (token_is(token, "aligned") && !token_is(token_next(token), "("))
            note_not_portable(pass, "it has the attribute ", token, " without a number, which is up to the device");
        token = token_next(token);
        if (!token_is(token, "(")) continue;
        const char *open = token.at;
        token = token_closing(token);
        if (token.at - open > LONGEST_ARGUMENTS) break;
        token = token_next(token);
    } while (token_is(token, ","));
    if (!token_is(token, ")") || !token_is(token_next(token), ")"))
        note_not_portable(pass, "it has an ", keyword, DROPPED);
}

static void survey_name(Pass *pass, Token name) {
    static const char *const promises[] = {"_Pragma", "_Noreturn", "_Atomic", "_Nonnull", NULL};
    static const char *const measures[] = {"sizeof", "_Alignof", "__alignof", "__alignof__", NULL};
    Survey *survey = pass->survey;
    if (is_device_macro(name)) note_device_macro(pass, name);
    if (token_is(name, "long") && (token_is(token_next(name), "long") || token_is(token_next(name), "double")))
        note_not_portable(pass, "it names the reserved type long ", token_next(name), "");
    if (token_is_any(name, promises)) note_not_portable(pass, "it has ", name, DROPPED);
    if (!survey->why_not_portable && token_starts_with(name, "__attribute")) survey_attributes(pass, name);
    if (names_type(name, "double")) note_extension(pass, "cl_khr_fp64");
    if (names_type(name, "half") && !token_is(name, "half")) note_extension(pass, "cl_khr_fp16");
    if (token_starts_with(name, "__typeof")) note_not_portable(pass, "it has ", name, ", which may hide a size_t");
    if (token_is(name, "L") && token_next(name).kind == TOKEN_QUOTED) note_device_macro(pass, token_next(name));
    if (name.at[name.size] == '\\' && token_next(name).at == name.at + name.size + 2 &&
        token_next(name).kind != TOKEN_MARK)
        note_not_portable(pass, "it splits a name after ", name, "");
    survey->sizes_sub_groups |= token_is(name, "intel_reqd_sub_group_size");
    survey->names_private |= token_is(name, "private") || token_is(name, "__private");
    if (token_is_any(name, measures) && token_is(token_next(name), "(") && measures_open_type(survey, token_next(name)))
        note_not_portable(pass, "it applies ", name, " to a type that may be up to the device");
    if (token_is(name, "sizeof") && token_is(token_next(name), "(")) {
        survey->measures_addresses |= measures_address(token_next(name));
        if (!survey->short_address_line && measures_short_address(token_next(name)))
            survey->short_address_line = survey->files == 1 ? line_at(pass->text, name.at) : 1;
    }
    if (token_is(name, "_Pragma")) {
        Token text = token_next(token_next(name));
        survey->may_exhaust_clang = true;
        survey->contraction_varies |= text.kind != TOKEN_QUOTED || memmem(text.at, text.size, "CONTRACT", 8);
    }
}

static void survey_pragma(Pass *pass, Token first) {
    Survey *survey = pass->survey;
    Token second = token_next(first);
    static const char *const known[] = {"EXTENSION", "FP_CONTRACT", "unroll", "nounroll", "pack", NULL};
    if (!token_is_any(token_is(first, "OPENCL") ? second : first, known))
        note_not_portable(pass, "it has #pragma ", first, DROPPED);
    if (!token_is(first, "OPENCL") && !token_is(first, "unroll")) survey->may_exhaust_clang = true;
    if (token_is(first, "clang") && token_is(second, "fp")) survey->contraction_varies = true;
    Token third = token_next(second);
    if (token_is(second, "EXTENSION")) note_extension(pass, string_slice(pass->arena, third.at, third.size));
    if (!token_is(second, "FP_CONTRACT")) return;
    bool off = token_is(third, "OFF");
    if (!off) survey->contraction_varies = true;
    if (off && token_is(first, "OPENCL") && pass->conditionals == 0 && !pass->seen_code) survey->contraction_off = true;
}

static void survey_include(Pass *pass, Token name) {
    pass->seen_code = true;
    if (name.kind != TOKEN_QUOTED && !token_is(name, "<")) return;
    list_push(pass->arena, &pass->survey->includes,
              (Bytes){(const uint8_t *)name.at + 1, strcspn(name.at + 1, "\">\n")});
}

/* Clang does not say whether the arithmetic of an #if overflowed, or shifted too far. */
static bool may_overflow(Token token) {
    bool shifts = (token_is(token, "<") || token_is(token, ">")) && token.at[1] == token.at[0];
    return shifts || token_is(token, "*") || (token.kind == TOKEN_NUMBER && token.size > 16);
}

/* A digraph or trigraph can spell a directive, and [[ an attribute, that this pass would not recognise. */
static void survey_spelling(Pass *pass, Token token) {
    bool trigraph = token.kind == TOKEN_QUOTED ? memmem(token.at, token.size, "?\?", 2) != NULL
                                               : token_is(token, "?") && token.at[1] == '?';
    if (trigraph || (token_is(token, "%") && token.at[1] == ':'))
        note_not_portable(pass, "it has a digraph or trigraph at ", token, "");
    if (token_is(token, "[") && token_is(token_next(token), "["))
        note_not_portable(pass, "it has an attribute in [", token, DROPPED);
}

/* Returns the directive's last token. */
static Token survey_directive(Pass *pass, Token hash) {
    Survey *survey = pass->survey;
    Token word = token_next(hash), last = word;
    if (word.starts_line) return hash;
    bool is_pragma = token_is(word, "pragma"), tests = token_starts_with(word, "if") || token_starts_with(word, "elif");
    Token first = token_next(word);
    if (is_pragma)
        survey_pragma(pass, first);
    else
        survey->may_exhaust_clang = true;
    bool defines = token_is(word, "define"), is_open = false;
    bool expands = token_is(word, "if") || token_is(word, "elif");
    pass->seen_undef |= token_is(word, "undef");
    if (token_is(word, "include")) survey_include(pass, first);
    if (token_starts_with(word, "if")) pass->conditionals++;
    if (token_is(word, "endif") && pass->conditionals > 0) pass->conditionals--;
    size_t count = 0;
    for (Token token = first; !token.starts_line; last = token, token = token_next(token)) {
        if (++count > SAFE_BRACKETS) survey->may_exhaust_clang = true;
        if (tests && token.kind == TOKEN_QUOTED) note_device_macro(pass, token); /* C99 6.10.1: of either sign */
        if (expands && may_overflow(token))
            note_not_portable(pass, "an #if computes with ", token, ", and may overflow");
        is_open |= may_overflow(token);
        survey_spelling(pass, token);
        if (defines && token_is(token, "#") && token.at[1] != '#' && token.at[-1] != '#')
            note_not_portable(pass, "the macro ", first, " spells out its argument, which may hold a device's macro");
        if (token.kind != TOKEN_NAME || is_pragma) continue;
        survey_name(pass, token);
        const MapEntry *macro = map_find(&survey->defined, hash_bytes(token.at, token.size));
        bool known = macro && !pass->seen_undef && macro->number & MACRO_CERTAIN,
             closed = known && !(macro->number & MACRO_OPEN);
        is_open |= token.at != first.at && !closed;
        if (tests && !token_is(token, "defined") && !(expands ? closed : known)) note_device_macro(pass, token);
    }
    if (defines)
        map_entry(pass->arena, &survey->defined, hash_bytes(first.at, first.size))->number |=
            (is_open ? MACRO_OPEN : 0) | (pass->conditionals ? 0 : MACRO_CERTAIN);
    return last;
}

/* For {[1 << 30] = 1} or {.a[1 << 30] = 1}, Clang makes every element before. */
static bool precedes_far_designator(Token token) {
    if (!token_is(token, "{") && !token_is(token, ",")) return false;
    Token next = token_next(token);
    return token_is(next, "[") || (token_is(next, ".") && !token_is(token_next(token_next(next)), "="));
}

static void survey_depth(Pass *pass, Token token) {
    static const char *const control_words[] = {"if", "else", "for", "while", "do", "switch", "case", NULL};
    pass->statement_kib += token.kind == TOKEN_NUMBER || strchr(",)]}", *token.at) ? 1 : 10;
    if (token.kind == TOKEN_NAME) pass->control_words += token_is_any(token, control_words);
    if (token.kind == TOKEN_MARK) {
        char mark = *token.at;
        if (strchr("([{", mark)) pass->brackets++;
        if (strchr(")]}", mark) && pass->brackets > 0) pass->brackets--;
        if (mark == '(') pass->parentheses++;
        if (mark == ')' && pass->parentheses > 0) pass->parentheses--;
        if (mark == ';' && pass->parentheses == 0) pass->statement_kib = 0;
        pass->seen_code |= mark == '{';
    }
    if (pass->statement_kib > SAFE_STATEMENT_KIB || pass->brackets > SAFE_BRACKETS ||
        pass->control_words > SAFE_CONTROL_WORDS || precedes_far_designator(token))
        pass->survey->may_exhaust_clang = true;
}

/* The specification names the properties of a sampler, and leaves their numbers to the device. */
static void survey_samplers(Pass *pass, Token token) {
    if (token.kind == TOKEN_MARK && strchr(";{}", *token.at)) pass->takes_sampler = false;
    if (token.kind != TOKEN_NAME) return;
    bool is_property = token_starts_with(token, "CLK_ADDRESS_") || token_starts_with(token, "CLK_FILTER_") ||
                       token_starts_with(token, "CLK_NORMALIZED_");
    pass->takes_sampler |= token_is(token, "sampler_t") || token_starts_with(token, "read_image");
    if (is_property && !pass->takes_sampler) note_device_macro(pass, token);
    if (!token_is(token, "sampler_t")) return;
    Token mark = token_next(token_next(token));
    if (token_is(mark, "=") && token_next(mark).kind == TOKEN_NUMBER)
        note_not_portable(pass, "it has the number ", token_next(mark), " for a sampler, which is up to the device");
}

/* Digraphs, trigraphs and spliced lines can spell what this pass would not recognise. */
static bool is_disguised(const char *text) {
    return strstr(text, "%:") || strstr(text, "<%") || strstr(text, "<:") || strstr(text, "?\?") || strchr(text, '\\');
}

void survey_text(Arena *arena, Survey *survey, const char *text) {
    Pass pass = {.arena = arena, .survey = survey, .text = text, .seen_code = survey->files++ > 0};
    if (strlen(text) > SAFE_BYTES || is_disguised(text)) survey->may_exhaust_clang = true;
    for (Token token = token_first(text); token.kind != TOKEN_END; token = token_next(token)) {
        if (token_is(token, "#")) {
            token = survey_directive(&pass, token);
            continue;
        }
        survey_depth(&pass, token);
        survey_spelling(&pass, token);
        survey_samplers(&pass, token);
        if (token.kind == TOKEN_NAME) survey_name(&pass, token);
    }
}
