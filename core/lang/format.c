#include "core/lang/format.h"

#include <stdlib.h>
#include <string.h>

bool format_is_integer(char conversion) {
    return conversion && strchr("diouxX", conversion);
}

bool format_is_floating(char conversion) {
    return conversion && strchr("fFeEgGaA", conversion);
}

static int read_number(const char **at) {
    enum { LARGEST = 1 << 20 };
    int number = 0;
    for (; **at >= '0' && **at <= '9'; ++*at) number = number < LARGEST ? number * 10 + (**at - '0') : number;
    return number;
}

static LengthModifier read_length(const char **at) {
    static const struct {
        const char *spelling;
        LengthModifier length;
    } lengths[] = {{"hh", LENGTH_HH}, {"hl", LENGTH_HL}, {"h", LENGTH_H}, {"l", LENGTH_L}};
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        if (!string_starts_with(*at, lengths[i].spelling)) continue;
        *at += strlen(lengths[i].spelling);
        return lengths[i].length;
    }
    return LENGTH_NONE;
}

static const char *fault_of(const FormatPart *part, bool is_vector) {
    char conversion = part->conversion;
    bool is_integer = format_is_integer(conversion), is_floating = format_is_floating(conversion);
    if (!conversion || !(is_integer || is_floating || strchr("csp", conversion))) return "is no conversion of OpenCL C";
    if (is_vector && type_vector(SCALAR_INT, part->lanes)->kind != TYPE_VECTOR) return "has a size that no vector has";
    if (is_vector && !part->length) return "has a vector specifier without a length modifier";
    bool length_fits = is_vector ? is_integer || (is_floating && part->length != LENGTH_HH)
                                 : !part->length || (is_integer && part->length != LENGTH_HL);
    if (!length_fits) return "has a length modifier that does not go with it";
    if (part->precision >= 0 && strchr("cp", conversion)) return "may not have a precision";
    if (strchr(part->flags, '#') && !is_floating && !strchr("oxX", conversion)) return "may not have the flag #";
    return strchr(part->flags, '0') && !is_integer && !is_floating ? "may not have the flag 0" : NULL;
}

/* `*at` is at a %. */
static const char *read_conversion(Arena *arena, const char **at, FormatPart *part) {
    const char *start = (*at)++;
    *part = (FormatPart){.flags = string_slice(arena, *at, strspn(*at, "-+ #0")), .width = -1, .precision = -1};
    *at += strlen(part->flags);
    if (**at >= '1' && **at <= '9') part->width = read_number(at);
    if (**at == '.') {
        ++*at;
        part->precision = read_number(at);
    }
    bool is_vector = **at == 'v';
    *at += is_vector;
    part->lanes = is_vector ? (unsigned)read_number(at) : 1;
    part->length = read_length(at);
    part->conversion = **at;
    *at += part->conversion != 0;
    part->text = string_slice(arena, start, (size_t)(*at - start));
    const char *fault = fault_of(part, is_vector);
    return fault ? string_format(arena, "`%s` %s", part->text, fault) : NULL;
}

const char *format_parse(Arena *arena, const char *format, FormatParts *out) {
    *out = (FormatParts){0};
    for (const char *at = format; *at;) {
        FormatPart part = {.text = string_slice(arena, at, strcspn(at, "%"))};
        if (*part.text) {
            at += strlen(part.text);
        } else if (at[1] == '%') {
            part.text = "%";
            at += 2;
        } else {
            const char *fault = read_conversion(arena, &at, &part);
            if (fault) return fault;
        }
        list_push(arena, out, part);
    }
    return NULL;
}

void format_write(Text *out, const FormatPart *part) {
    static const char *const lengths[] = {"", "hh", "h", "hl", "l"};
    if (!part->conversion) {
        text_add(out, string_equal(part->text, "%") ? "%%" : part->text);
        return;
    }
    text_format(out, "%%%s", part->flags);
    if (part->width >= 0) text_format(out, "%d", part->width);
    if (part->precision >= 0) text_format(out, ".%d", part->precision);
    if (part->lanes > 1) text_format(out, "v%u", part->lanes);
    text_format(out, "%s%c", lengths[part->length], part->conversion);
}

static size_t size_of_length(LengthModifier length) {
    static const size_t sizes[] = {[LENGTH_NONE] = 4, [LENGTH_HH] = 1, [LENGTH_H] = 2, [LENGTH_HL] = 4, [LENGTH_L] = 8};
    return sizes[length];
}

Scalar format_integer(const FormatPart *part) {
    return scalar_integer(size_of_length(part->length), part->conversion == 'd' || part->conversion == 'i');
}

bool format_takes(const FormatPart *part, const Type *argument) {
    bool is_floating = format_is_floating(part->conversion);
    if (!type_is_numeric(argument) || argument->lanes != part->lanes || type_is_floating(argument) != is_floating)
        return false;
    size_t size = scalar_size(argument->scalar);
    if (part->lanes > 1) return size == size_of_length(part->length);
    return is_floating || (size == sizeof(int64_t)) == (part->length == LENGTH_L);
}

const char *string_quote(Arena *arena, Bytes text) {
    Text out = {.arena = arena};
    text_add(&out, "\"");
    for (size_t i = 0; i < text.size; i++) {
        uint8_t c = text.at[i];
        bool would_start_trigraph = c == '?' && i > 0 && text.at[i - 1] == '?';
        if (c == '\n' || c == '\t')
            text_add(&out, c == '\n' ? "\\n" : "\\t");
        else if (c == '"' || c == '\\' || would_start_trigraph)
            text_format(&out, "\\%c", c);
        else
            text_format(&out, c < ' ' || c > '~' ? "\\%03o" : "%c", c);
    }
    text_add(&out, "\"");
    return text_string(&out);
}
