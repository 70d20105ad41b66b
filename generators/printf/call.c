#include "generators/printf/call.h"

#include "core/lang/format.h"

#include <string.h>

static const char *size_of(Arena *arena, const Type *type) {
    size_t size = scalar_size(type->scalar);
    const char *length = size == 1 ? "hh" : size == 2 ? "h" : size == 8 ? "l" : type->lanes > 1 ? "hl" : "";
    if (type->lanes > 1) return string_format(arena, "v%u%s", type->lanes, length);
    return type_is_floating(type) ? "" : length;
}

const char *printf_conversion(Arena *arena, const Type *type) {
    const char *letter = type_is_floating(type) ? "g" : scalar_is_signed(type->scalar) ? "d" : "u";
    return string_format(arena, "%%%s%s", size_of(arena, type), letter);
}

static char pick_letter(Rng *rng, const char *letters) {
    return letters[rng_below(rng, strlen(letters))];
}

static void add_options(Kit *kit, Text *format, char conversion) {
    const char *flags = format_is_floating(conversion)  ? "-+ #0"
                        : strchr("di", conversion)      ? "-+ 0"
                        : conversion == 'u'             ? "-0"
                        : format_is_integer(conversion) ? "-#0"
                                                        : "-";
    for (; *flags; flags++)
        if (rng_one_in(kit->rng, 6)) text_add_bytes(format, flags, 1);
    if (rng_one_in(kit->rng, 3)) text_format(format, "%zu", 1 + rng_below(kit->rng, 14));
    if (conversion == 'c' || !rng_one_in(kit->rng, 3)) return;
    text_add(format, ".");
    if (!rng_one_in(kit->rng, 8)) text_format(format, "%zu", rng_below(kit->rng, 10));
}

static Node *add_conversion(Kit *kit, Text *format, bool is_plain) {
    static const char *const words[] = {"", "a", "word", "two words", "50%", "%d", "tab\t"};
    Arena *arena = kit->arena;
    const Type *type = rng_one_in(kit->rng, 6) ? NULL : kit_type(kit);
    const char *letters = !type                            ? "ssc"
                          : type_is_floating(type)         ? "fffFeeEggGaA"
                          : scalar_is_signed(type->scalar) ? "ddi"
                                                           : "uoxX";
    char conversion = pick_letter(kit->rng, letters);
    text_add(format, "%");
    if (!is_plain) add_options(kit, format, conversion);
    text_format(format, "%s%c", type ? size_of(arena, type) : "", conversion);
    if (conversion == 's') return node_string(arena, RNG_PICK(kit->rng, words));
    if (conversion == 'c')
        return node_binary(arena, OP_ADD, node_coerce(arena, type_int, kit_small(kit, 25, MAY_VARY)),
                           node_int(arena, 'a'));
    ValueRange range = rng_one_in(kit->rng, 3) ? RANGE_SMALL : RANGE_FULL;
    if (is_plain) return kit_operand(kit, type, MAY_VARY);
    return rng_one_in(kit->rng, 3) ? kit_constant(kit, type, range) : kit_input(kit, type, MAY_VARY, range);
}

Node *printf_call(Kit *kit, bool is_plain) {
    static const char *const between[] = {" ", " ", " ", " ", " ", "|", "", "x=", "%%", "\"", "\\"};
    Text format = {.arena = kit->arena};
    NodeList arguments = NODES(kit->arena, node_string(kit->arena, ""));
    for (size_t count = rng_one_in(kit->rng, 2) ? 1 : 1 + rng_below(kit->rng, 3); count > 0; count--) {
        list_push(kit->arena, &arguments, add_conversion(kit, &format, is_plain));
        text_add(&format, is_plain ? " " : RNG_PICK(kit->rng, between));
    }
    if (!rng_one_in(kit->rng, 8)) text_add(&format, "\n");
    arguments.at[0]->string = text_string(&format);
    return node_builtin(kit->arena, BUILTIN_printf, arguments);
}

Node *printf_by_one(Kit *kit, Node *statement) {
    Node *is_chosen = node_binary(kit->arena, OP_EQ, kit_item_in_full(kit), node_int(kit->arena, 0));
    return node_if(kit->arena, is_chosen, statement, NULL);
}
