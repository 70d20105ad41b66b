/* The lines that hold data: buffer, host, svm, image and expect. */
#include "core/base/random.h"
#include "core/case/call_rules.h"
#include "core/case/directive.h"
#include "core/case/image_format.h"
#include "core/case/number.h"
#include "core/case/read.h"

#include <math.h>
#include <string.h>

bool reading_has_buffer(const Reading *reading, const char *name) {
    return map_find(&reading->buffer_by_name, hash_string(name)) != NULL;
}

Status reading_find_buffer(const Reading *reading, const Scanner *scanner, const char *name, size_t *index) {
    const MapEntry *entry = map_find(&reading->buffer_by_name, hash_string(name));
    *index = entry ? entry->number : 0;
    if (entry) return STATUS_OK;
    StringList names = {0};
    for (size_t i = 0; i < reading->c->buffers.count; i++)
        list_push(scanner->arena, &names, reading->c->buffers.at[i].name);
    return scan_unknown(scanner, "buffer", name, names);
}

StringList element_type_names(Arena *arena) {
    StringList names = {0};
    for (Scalar scalar = SCALAR_CHAR; scalar < SCALAR_COUNT; scalar++) list_push(arena, &names, scalar_name(scalar));
    return names;
}

Status scan_number(Scanner *scanner, Scalar scalar, uint64_t *bits) {
    /* A line may hold millions of numbers, so their text is not kept. */
    Scanner ahead = *scanner;
    char word[LONGEST_ITEM];
    if (!scan_item(&ahead, word)) return scan_expected(scanner, "a number");
    *scanner = ahead;
    return number_parse(word, scalar, bits, scanner->error);
}

static Status read_random(Scanner *scanner, Buffer *buffer) {
    size_t seed = 0;
    bool has_arguments = scan_mark(scanner, '(');
    if (has_arguments) TRY(scan_size(scanner, "the seed", &seed));
    RandomFill fill = random_fill_default(buffer->scalar, seed);
    if (has_arguments && !scan_mark(scanner, ')')) {
        TRY(scan_number(scanner, buffer->scalar, &fill.low));
        TRY(scan_number(scanner, buffer->scalar, &fill.high));
        TRY(scan_required_mark(scanner, ')'));
    }
    if (!number_less(buffer->scalar, fill.low, fill.high))
        return fail(scanner->error, STATUS_INVALID, "in random(SEED, LOW, HIGH), LOW must be less than HIGH");
    buffer_fill_random(buffer, fill);
    return STATUS_OK;
}

static Status suggest_fill(const Scanner *scanner, Status status) {
    static const char *fills[] = {"iota", "random"};
    Scanner again = *scanner;
    char word[LONGEST_ITEM];
    if (!scan_item(&again, word)) return status;
    const char *nearest = strings_nearest((StringList){.at = fills, .count = COUNT_OF(fills)}, word);
    return nearest ? fail(scanner->error, status, "'%s' is not a number; did you mean '%s'?", word, nearest) : status;
}

/* `ignored` is NULL where _ may not stand. */
static Status read_list(Scanner *scanner, Buffer *buffer, bool **ignored) {
    size_t size = scalar_size(buffer->scalar), count = 0;
    bool braced = scan_mark(scanner, '{');
    TRY(scan_refuse_ambiguous_commas(scanner, buffer->scalar, buffer->count > 2 ? buffer->count : 0));
    Scanner start = *scanner;
    do {
        uint64_t bits = 0;
        if (count == buffer->count)
            return fail(scanner->error, STATUS_INVALID, "there are more values than the %zu element%s of %s",
                        buffer->count, buffer->count == 1 ? "" : "s", buffer->name);
        if (ignored && scan_keyword(scanner, "_")) {
            if (!*ignored) *ignored = NEW_ARRAY(scanner->arena, bool, buffer->count);
            (*ignored)[count] = true;
        } else {
            Status status = scan_number(scanner, buffer->scalar, &bits);
            if (status != STATUS_OK) return suggest_fill(&start, status);
        }
        scalar_store(buffer->scalar, buffer->data + count++ * size, bits);
    } while (braced ? !scan_mark(scanner, '}') : !scan_at_end(scanner));
    for (size_t i = count * size; i < buffer_size(buffer); i++) buffer->data[i] = buffer->data[i - count * size];
    for (size_t i = count; ignored && *ignored && i < buffer->count; i++) (*ignored)[i] = (*ignored)[i - count];
    return STATUS_OK;
}

static Status read_data(Scanner *scanner, Buffer *buffer, bool **ignored) {
    if (scan_keyword(scanner, "iota"))
        buffer_fill_iota(buffer);
    else if (scan_keyword(scanner, "random"))
        TRY(read_random(scanner, buffer));
    else
        TRY(read_list(scanner, buffer, ignored));
    return scan_end(scanner);
}

static Status read_new_name(const Reading *reading, Scanner *scanner, Buffer *buffer) {
    TRY(scan_name(scanner, "a name", &buffer->name));
    if (!reading_has_buffer(reading, buffer->name)) return STATUS_OK;
    return fail(scanner->error, STATUS_INVALID, "there is already a buffer or image named '%s'", buffer->name);
}

static Status read_element_type(Scanner *scanner, Scalar *scalar) {
    Scanner ahead = *scanner;
    const char *word = NULL;
    TRY(scan_name(&ahead, "a type, as in int[16]", &word));
    const Type *type = type_named(word);
    if (type && type->kind == TYPE_VECTOR)
        return fail(scanner->error, STATUS_INVALID, "elements are scalars: write %s, and count %zu for each %s",
                    scalar_name(type->scalar), type_size(type) / scalar_size(type->scalar), word);
    size_t index = 0;
    TRY(scan_choice(scanner, "type", element_type_names(scanner->arena), &index));
    *scalar = (Scalar)(SCALAR_CHAR + index);
    return STATUS_OK;
}

/* [FLAG]... [noinit | = DATA] */
static Status finish_buffer(Reading *reading, Scanner *scanner, Buffer buffer) {
    enum { KERNEL_ACCESS = HOST_READONLY | HOST_WRITEONLY };
    unsigned flags = 0, allowed = KERNEL_ACCESS | HOST_POINTER_FLAGS | HOST_ACCESS_FLAGS | HOST_FINE_GRAIN;
    TRY(buffer_reserve(scanner->arena, &buffer, &reading->memory, &reading->options.limits, scanner->error));
    while (scan_host_flag(scanner, allowed, &flags))
        if (flags & KERNEL_ACCESS) allowed &= ~(unsigned)KERNEL_ACCESS;
    buffer.readonly = flags & HOST_READONLY;
    buffer.writeonly = flags & HOST_WRITEONLY;
    buffer.host_flags = flags & ~(unsigned)KERNEL_ACCESS;
    buffer.uninitialised = scan_keyword(scanner, "noinit");
    TRY(buffer_validate(&buffer, scanner->error));
    if (buffer_is_image(&buffer) && (buffer.writeonly || buffer.uninitialised))
        return fail(scanner->error, STATUS_INVALID, "only a buffer can be writeonly or noinit");
    if (buffer.uninitialised) {
        TRY(scan_end(scanner));
    } else if (scan_mark(scanner, '=')) {
        TRY(read_data(scanner, &buffer, NULL));
    } else if (!scan_at_end(scanner)) {
        Scanner ahead = *scanner;
        char word[LONGEST_ITEM];
        StringList choices = {0};
        host_flags_list(scanner->arena, allowed, &choices);
        list_push(scanner->arena, &choices, "noinit");
        if (scan_item(&ahead, word) && strings_nearest(choices, word))
            return scan_unknown(scanner, "word", word, choices);
        return scan_expected(scanner, flags ? "'=' and the data" : "'readonly', or '=' and the data");
    }
    map_entry(scanner->arena, &reading->buffer_by_name, hash_string(buffer.name))->number = reading->c->buffers.count;
    list_push(scanner->arena, &reading->c->buffers, buffer);
    return STATUS_OK;
}

Status directive_buffer(Reading *reading, Scanner *scanner, BufferKind kind) {
    Buffer buffer = {.kind = kind};
    TRY(read_new_name(reading, scanner, &buffer));
    Status status = read_element_type(scanner, &buffer.scalar);
    if (status != STATUS_OK && type_named(buffer.name))
        return fail(scanner->error, status, "the name comes before the type: buffer NAME %s[N]", buffer.name);
    TRY(status);
    TRY(scan_required_mark(scanner, '['));
    TRY(scan_size(scanner, "the number of elements", &buffer.count));
    TRY(scan_required_mark(scanner, ']'));
    return finish_buffer(reading, scanner, buffer);
}

static Status read_image_format(Scanner *scanner, Buffer *image) {
    StringList orders = {0}, types = {0};
    size_t order = 0, type = 0;
    for (size_t i = 0; i < CHANNEL_ORDER_COUNT; i++) list_push(scanner->arena, &orders, channel_orders[i].id.name);
    for (size_t i = 0; i < CHANNEL_TYPE_COUNT; i++) list_push(scanner->arena, &types, channel_types[i].id.name);
    TRY(scan_choice(scanner, "channel order", orders, &order));
    TRY(scan_choice(scanner, "channel type", types, &type));
    image_set_format(image, channel_orders[order].id.api_value, channel_types[type].id.api_value);
    return STATUS_OK;
}

Status directive_image(Reading *reading, Scanner *scanner) {
    Buffer image = {0};
    size_t extent[3] = {1, 1, 1};
    unsigned dimensions = 0;
    TRY(read_new_name(reading, scanner, &image));
    TRY(scan_extent(scanner, "the image's size", extent, &dimensions));
    bool is_array = scan_keyword(scanner, "array");
    if (is_array && dimensions == 1)
        return fail(scanner->error, STATUS_INVALID, "an array's size ends in its layers: 8x3");
    image.image_type = dimensions == 1   ? IMAGE_1D
                       : dimensions == 2 ? (is_array ? IMAGE_1D_ARRAY : IMAGE_2D)
                                         : (is_array ? IMAGE_2D_ARRAY : IMAGE_3D);
    TRY(read_image_format(scanner, &image));
    image.width = extent[0];
    image.height = extent[1];
    image.depth = dimensions == 3 ? extent[2] : 0;
    if (__builtin_mul_overflow(image.width, image.height, &image.count) ||
        __builtin_mul_overflow(image.count, extent[2], &image.count) ||
        __builtin_mul_overflow(image.count, image.channels, &image.count))
        image.count = SIZE_MAX;
    return finish_buffer(reading, scanner, image);
}

static Status read_tolerance(Scanner *scanner, Expectation *expect) {
    uint64_t bits = 0;
    TRY(scan_number(scanner, SCALAR_DOUBLE, &bits));
    expect->tolerance = scalar_to_real(SCALAR_DOUBLE, bits);
    if (isnan(expect->tolerance) || expect->tolerance < 0)
        return fail(scanner->error, STATUS_INVALID, "a tolerance is a number of 0 or more");
    expect->in_ulps = scan_keyword(scanner, "ulp") || scan_keyword(scanner, "ulps");
    return STATUS_OK;
}

/* The escapes of C, but for \x and \u. False if there is no such escape, or it stands for a NUL. */
static bool read_escape(const char **at, char *out) {
    static const char letters[] = "abfnrtv\\\"'?", meanings[] = "\a\b\f\n\r\t\v\\\"'?";
    const char *letter = **at ? strchr(letters, **at) : NULL;
    unsigned code = letter ? (unsigned)meanings[letter - letters] : 0;
    *at += letter != NULL;
    for (int digits = 0; !letter && digits < 3 && **at >= '0' && **at <= '7'; digits++)
        code = code * 8 + (unsigned)(*(*at)++ - '0');
    *out = (char)code;
    return code > 0 && code <= UINT8_MAX;
}

/* After the opening quote. Several lines add up. */
static Status read_expected_text(Case *c, Scanner *scanner) {
    Text text = {.arena = scanner->arena};
    text_add(&text, c->expected_text ? c->expected_text : "");
    while (*scanner->at != '"') {
        char next = *scanner->at++;
        if (!next) return fail(scanner->error, STATUS_INVALID, "the text has no closing quote");
        if (next == '\\' && !read_escape(&scanner->at, &next))
            return fail(scanner->error, STATUS_INVALID, "the text has an unknown escape; a backslash is written \\\\");
        text_add_bytes(&text, &next, 1);
    }
    scanner->at++;
    c->expected_text = text_string(&text);
    return scan_end(scanner);
}

Status directive_expect(Reading *reading, Scanner *scanner) {
    const char *name = NULL;
    size_t index = 0;
    if (!scan_at_end(scanner) && *scanner->at == '"') {
        scanner->at++;
        return read_expected_text(reading->c, scanner);
    }
    TRY(scan_name(scanner, "a buffer's name", &name));
    TRY(reading_find_buffer(reading, scanner, name, &index));
    Buffer *buffer = &reading->c->buffers.at[index];
    Expectation *expect = &buffer->expect;
    if (expect->data)
        return fail(scanner->error, STATUS_INVALID, "%s already has an expect line, on line %u", name, expect->line);
    if (scan_keyword(scanner, "within")) TRY(read_tolerance(scanner, expect));
    TRY(scan_required_mark(scanner, '='));
    Buffer expected = *buffer;
    expected.data = expect->data = arena_alloc(scanner->arena, buffer_size(buffer), 1);
    expect->line = reading->line;
    return read_data(scanner, &expected, &expect->ignored);
}
