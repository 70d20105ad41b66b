/* The traits of a call of printf: each kind of conversion, and each thing that modifies one. */
#include "core/lang/format.h"
#include "core/lang/query.h"
#include "fuzzer/triage/shape/search.h"

#include <ctype.h>

static void note_conversion(TraitSearch *search, const FormatPart *part, Node *call) {
    Arena *arena = search->arena;
    char letter = format_is_integer(part->conversion) ? 'd' : (char)tolower(part->conversion);
    const char *name = string_format(arena, "printf of %%%c", letter);
    trait_add_as(search, TRAIT_BUILTIN, name, string_format(arena, "printf of %s", part->text), call);
    if (isupper(part->conversion)) trait_add(search, TRAIT_BUILTIN, "capitals in a format", call);
    if (letter == 'd' && tolower(part->conversion) != 'd' && part->conversion != 'i' && part->conversion != 'u')
        trait_add(search, TRAIT_BUILTIN, "a base other than ten in a format", call);
    if (part->lanes > 1) trait_add(search, TRAIT_BUILTIN, "a vector in a format", call);
    if (part->width >= 0) trait_add(search, TRAIT_BUILTIN, "a width in a format", call);
    if (part->precision >= 0) trait_add(search, TRAIT_BUILTIN, "a precision in a format", call);
    if (part->length != LENGTH_NONE && part->length != LENGTH_HL)
        trait_add(search, TRAIT_BUILTIN,
                  part->length == LENGTH_L ? "a long length in a format" : "a short length in a format", call);
    for (const char *flag = part->flags; *flag; flag++)
        trait_add(search, TRAIT_BUILTIN, string_format(arena, "the flag '%c' in a format", *flag), call);
}

static void note_call(TraitSearch *search, Node *call) {
    FormatParts parts;
    /* Reduction would have dropped the result if the fault were in the text. */
    if (!node_is_statement(call)) {
        trait_add(search, TRAIT_BUILTIN, "the result of printf", call);
        return;
    }
    if (format_parse(search->arena, call->items.at[0]->string, &parts)) return;
    size_t conversions = 0;
    for (size_t i = 0; i < parts.count; i++) {
        if (parts.at[i].conversion) note_conversion(search, &parts.at[i], call);
        if (string_equal(parts.at[i].text, "%")) trait_add(search, TRAIT_BUILTIN, "printf of %%", call);
        conversions += parts.at[i].conversion != 0;
    }
    if (conversions > 1) trait_add(search, TRAIT_BUILTIN, "several conversions in a format", call);
    if (conversions == 0) trait_add(search, TRAIT_BUILTIN, "printf of plain text", call);
}

void find_format_traits(TraitSearch *search) {
    const Program *program = search->c->program;
    for (size_t id = 1; id < program->nodes.count; id++)
        if (node_is_builtin(program->nodes.at[id], BUILTIN_printf)) note_call(search, program->nodes.at[id]);
}
