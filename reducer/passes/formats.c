/* plain-format: a printf loses one part of its format, with its argument; or one flag, width or precision; or prints
 * one lane of a vector, or an int in place of another integer. */
#include "core/lang/format.h"
#include "reducer/passes/toolkit.h"

#include <string.h>

typedef enum { DROP_PART, DROP_WIDTH, DROP_PRECISION, ONE_LANE, PLAIN_LENGTH, PLAIN_LETTER, DROP_FLAG } Change;
enum { MOST_FLAGS = 5, CHANGES = DROP_FLAG + MOST_FLAGS };

static char plain_letter(char conversion) {
    if (format_is_floating(conversion)) return 'f';
    return conversion == 'i' ? 'd' : strchr("oxX", conversion) ? 'u' : conversion;
}

/* False if it changes nothing. `*argument` becomes NULL if it is to go. */
static bool change_part(Arena *arena, FormatPart *part, unsigned change, Node **argument) {
    FormatPart old = *part;
    if (change == DROP_PART) {
        *part = (FormatPart){.text = ""};
        *argument = NULL;
        return true;
    }
    if (!part->conversion || !*argument) return false;
    switch (change) {
    case DROP_WIDTH: part->width = -1; return old.width >= 0;
    case DROP_PRECISION: part->precision = -1; return old.precision >= 0;
    case PLAIN_LETTER: part->conversion = plain_letter(old.conversion); return part->conversion != old.conversion;
    case ONE_LANE:
        if (old.lanes == 1) return false;
        part->lanes = 1;
        if (old.length == LENGTH_HL || format_is_floating(old.conversion)) part->length = LENGTH_NONE;
        *argument = node_lane(arena, *argument, 0);
        return true;
    case PLAIN_LENGTH:
        if (!format_is_integer(old.conversion) || old.length == LENGTH_NONE || old.length == LENGTH_HL) return false;
        part->length = old.lanes > 1 ? LENGTH_HL : LENGTH_NONE;
        *argument = node_coerce(arena, type_vector(format_integer(part), old.lanes), *argument);
        return true;
    default: {
        size_t flag = change - DROP_FLAG;
        if (flag >= strlen(old.flags)) return false;
        part->flags = string_format(arena, "%.*s%s", (int)flag, old.flags, old.flags + flag + 1);
        return true;
    }
    }
}

/* The call with that change, made of the same arguments; NULL if there is no such change. */
static Node *changed_call(Arena *arena, const Node *call, uint64_t choice) {
    FormatParts parts;
    if (format_parse(arena, call->items.at[0]->string, &parts) || choice / CHANGES >= parts.count) return NULL;
    Text format = {.arena = arena};
    NodeList arguments = NODES(arena, node_string(arena, ""));
    for (size_t i = 0, next = 1; i < parts.count; i++) {
        Node *argument =
            parts.at[i].conversion && next < call->items.count ? node_clone(arena, call->items.at[next++]) : NULL;
        if (i == choice / CHANGES && !change_part(arena, &parts.at[i], (unsigned)(choice % CHANGES), &argument))
            return NULL;
        format_write(&format, &parts.at[i]);
        if (argument) list_push(arena, &arguments, argument);
    }
    arguments.at[0]->string = text_string(&format);
    return node_builtin(arena, BUILTIN_printf, arguments);
}

static void list_format(Listing *listing, const Node *node) {
    if (!node_is_builtin(node, BUILTIN_printf)) return;
    const char *format = node->items.at[0]->string;
    FormatParts parts;
    if (format_parse(listing->arena, format, &parts)) return;
    for (uint64_t choice = 0; choice < parts.count * CHANGES; choice++) {
        bool is_last_part = parts.count == 1 && choice == DROP_PART;
        if (!is_last_part && changed_call(listing->arena, node, choice))
            listing_add(listing, (Reduction){.node = node, .name = format, .choice = choice, .chance = 0.6, .gain = 8});
    }
}

static bool plain_format(const Site *site) {
    Node *call = site->node;
    if (!node_is_builtin(call, BUILTIN_printf) || !string_equal(call->items.at[0]->string, site->name)) return false;
    Node *changed = changed_call(site->arena, call, site->choice);
    if (changed) call->items = changed->items;
    return changed != NULL;
}

const Pass pass_plain_format = {"plain-format", "simplify a format of printf", TIER_EXPRESSION, .list_at = list_format,
                                .apply = plain_format};
