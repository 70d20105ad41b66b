/* printf, 6.12.13. Where the specification leaves the characters of a conversion open, the text gets a PRINTED_ANY. */
#include "core/check/run/machine.h"
#include "core/check/value/real.h"
#include "core/lang/format.h"

#include <float.h>
#include <math.h>

/* A device keeps a call's text or its arguments, in a layout of its own; this much is allowed for on top. */
enum { BYTES_A_CALL = 64, BYTES_AN_ARGUMENT = 16, LONGEST_OUTPUT = 1 << 20 };

static void add_any(Text *out) {
    text_add_bytes(out, &(char){PRINTED_ANY}, 1);
}

/* The same conversion for the host's printf, of one lane. */
static const char *host_format(Arena *arena, const FormatPart *part, const char *length) {
    Text format = {.arena = arena};
    FormatPart bare = *part;
    bare.lanes = 1;
    bare.length = LENGTH_NONE;
    format_write(&format, &bare);
    return string_format(arena, "%.*s%s%c", (int)format.size - 1, format.at, length, part->conversion);
}

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-nonliteral" /* format_parse() has vouched for each part */

/* C99 7.15.1.1 lets an argument have the other signedness only if both types hold its value. */
static void add_integer(Text *out, const FormatPart *part, const Type *type, uint64_t bits) {
    Scalar printed = format_integer(part);
    bool is_converted = part->lanes == 1 && scalar_size(printed) < sizeof(int32_t);
    uint64_t value = scalar_wrap(printed, bits);
    bool is_negative = scalar_is_signed(type->scalar) && (int64_t)bits < 0;
    if (!is_converted && (value != bits || is_negative != (scalar_is_signed(printed) && (int64_t)value < 0)))
        add_any(out);
    else
        text_format(out, host_format(out->arena, part, "ll"), (unsigned long long)value);
}

/* The spellings of an infinity, a NaN and a hexadecimal float are up to the device, but for these characters. */
static void add_around(Text *out, const FormatPart *part, const char *lower, const char *upper) {
    add_any(out);
    text_add(out, part->conversion >= 'a' ? lower : upper);
    add_any(out);
}

/* The digits count only if all allowed values give the same, and would if they were a little larger or smaller: the
 * specification does not say how a tie is rounded, nor promise more digits than a double has. */
static void add_real(Machine *m, Text *out, const FormatPart *part, Scalar scalar, const Lane *lane) {
    double value = scalar_to_real(scalar, lane->bits);
    OpenValue range = {.low = value, .high = value};
    bool is_open = lane_allowed(m->mode, scalar, lane, &range);
    bool only_nan = is_open ? range.low > range.high : isnan(value);
    bool may_flush = real_is_denormal(scalar, value);
    bool has_lost_sign = value == 0 && m->mode.no_signed_zeros;
    if ((m->mode.finite_only && !isfinite(value)) || (range.may_be_nan && !only_nan) || may_flush || has_lost_sign) {
        add_any(out);
    } else if (only_nan) {
        add_around(out, part, "nan", "NAN");
    } else if (isinf(range.low) && range.low == range.high) {
        add_around(out, part, value < 0 ? "-inf" : "inf", value < 0 ? "-INF" : "INF");
    } else if (strchr("aA", part->conversion) && isfinite(range.low) && isfinite(range.high)) {
        add_around(out, part, "0x", "0X");
    } else {
        const char *format = host_format(out->arena, part, "L");
        long double margin = DBL_EPSILON, low = range.low, high = range.high;
        const char *least = string_format(out->arena, format, low * (signbit(low) ? 1 + margin : 1 - margin));
        const char *most = string_format(out->arena, format, high * (signbit(high) ? 1 - margin : 1 + margin));
        if (string_equal(least, most))
            text_add(out, least);
        else
            add_any(out);
    }
}

static void add_conversion(Machine *m, Text *out, const FormatPart *part, const Node *argument, Register where) {
    const Type *type = argument->used_as;
    bool fits = part->conversion == 's'   ? argument->string != NULL
                : part->conversion == 'p' ? type->kind == TYPE_POINTER
                                          : format_takes(part, type);
    if (!fits)
        stop(m, CHECK_UNDEFINED, "printf-argument", "%s is not %s that `%s` takes", quoted(m, argument),
             part->conversion == 's' ? "the string literal" : "of the type", part->text);
    if (part->conversion == 's') text_format(out, host_format(out->arena, part, ""), argument->string);
    if (part->conversion == 'p') add_any(out);
    if (!type_is_numeric(type)) return;

    Lane spare;
    const Lane *lanes = lanes_get(m, where, type->scalar, type->lanes, &spare);
    for (unsigned i = 0; i < type->lanes; i++) {
        if (i) text_add(out, ",");
        if (part->conversion == 'c') /* a NUL comes out as PRINTED_ANY, which suits a stream of text */
            text_format(out, host_format(out->arena, part, ""), (int)(uint8_t)lanes[i].bits);
        else if (type_is_floating(type))
            add_real(m, out, part, type->scalar, &lanes[i]);
        else
            add_integer(out, part, type, lanes[i].bits);
    }
}

#pragma GCC diagnostic pop

/* Two calls among the operands of one operator may come in either order. */
static void note_printer(Machine *m) {
    Printing *printing = &m->printing;
    uint64_t printer = m->item->linear_id + UINT64_C(1);
    if (printing->launch != m->launch) printing->printer = printing->bytes = 0;
    printing->launch = m->launch;
    printing->mixed |= (printing->printer && printing->printer != printer) || m->item->logging;
    printing->printer = printer;
}

static void count_bytes(Machine *m, size_t bytes) {
    Printing *printing = &m->printing;
    printing->bytes += bytes;
    if (printing->bytes > LONGEST_OUTPUT)
        stop(m, CHECK_UNSUPPORTED, "printf-limit", "the launch prints more than a device has to keep");
    if (printing->bytes > m->out->needs.printf_bytes) m->out->needs.printf_bytes = printing->bytes;
}

static const FormatParts *parts_of(Machine *m, const Node *format) {
    MapEntry *entry = map_entry(m->arena, &m->printing.formats, format->id);
    if (entry->pointer) return entry->pointer;
    FormatParts *parts = entry->pointer = NEW(m->arena, FormatParts);
    const char *fault = format_parse(m->arena, format->string, parts);
    if (fault) stop(m, CHECK_UNDEFINED, "printf-format", "%s", fault);
    return parts;
}

void run_printf(Machine *m, const Instruction *in) {
    NodeList arguments = in->node->items;
    const FormatParts *parts = parts_of(m, arguments.at[0]);
    Text *text = &m->printing.text;
    text->arena = m->arena;
    paths_require_one(m);
    note_printer(m);
    count_bytes(m, BYTES_A_CALL + strlen(arguments.at[0]->string));
    for (size_t i = 0, next = 1; i < parts->count; i++) {
        const FormatPart *part = &parts->at[i];
        if (!part->conversion) {
            text_add(text, part->text);
            continue;
        }
        if (next == arguments.count) stop(m, CHECK_UNDEFINED, "printf-argument", "`%s` has no argument", part->text);
        size_t before = text->size, digits = (size_t)(part->width + 1) + (size_t)(part->precision + 1);
        count_bytes(m, BYTES_AN_ARGUMENT + part->lanes * (sizeof(uint64_t) + digits));
        add_conversion(m, text, part, arguments.at[next], in->arguments[next]);
        count_bytes(m, text->size - before);
        spend(m, 16 * part->lanes);
        next++;
    }
    *word_at(m->item->frame, in->to) = 0;
}

uint64_t printing_fingerprint(const Machine *m) {
    const Text *text = &m->printing.text;
    if (!m->printing.mixed) return text->size ? hash_bytes(text->at, text->size) : 0;
    uint64_t sum = 0;
    for (size_t i = 0; i < text->size; i++) sum += hash_mix(1, (uint8_t)text->at[i]);
    return sum;
}

void printing_finish(Machine *m) {
    const Text *text = &m->printing.text;
    if (!text->size) return;
    m->out->printed = (Printed){{arena_copy(m->results, text->at, text->size), text->size}, m->printing.mixed};
    bool says_something = false;
    for (size_t i = 0; i < text->size; i++) says_something |= text->at[i] != PRINTED_ANY;
    m->out->elements++;
    m->out->compared += says_something;
}
