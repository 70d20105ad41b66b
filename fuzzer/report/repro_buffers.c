/* Buffers in repro.c. Where more than one result is allowed, the program first overwrites each allowed value with the
 * expected one, and then compares bits. */
#include "fuzzer/report/elements.h"

#include "core/case/command.h"
#include "core/case/image_format.h"
#include "fuzzer/report/repro.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { LONGEST_PLAIN_TABLE = 16 };

const char *repro_number(Arena *arena, Scalar scalar, uint64_t bits) {
    if (scalar == SCALAR_LONG && bits == scalar_min(scalar)) return "CL_LONG_MIN";
    if (scalar == SCALAR_ULONG && bits > INT64_MAX) return string_format(arena, "%" PRIu64 "u", bits);
    const char *text = scalar_text(arena, scalar, bits);
    if (!scalar_is_floating(scalar)) return text;
    double real = scalar_to_real(scalar, bits);
    if (isnan(real)) return "NAN";
    if (isinf(real)) return real < 0 ? "-INFINITY" : "INFINITY";
    return string_format(arena, "%s%s%s", text, strpbrk(text, ".ep") ? "" : ".0", scalar == SCALAR_FLOAT ? "f" : "");
}

/* The host's type for a buffer: its own, or the integer of that size where literals could not give its bits. */
static Scalar host_scalar(const Facts *facts, size_t index) {
    const Buffer *buffer = &facts->c->buffers.at[index];
    const Allowed *allowed = &facts->check.allowed[index];
    bool needs_bits = buffer->scalar == SCALAR_HALF ||
                      elements_have_odd_nan((Elements){buffer->scalar, buffer->data, buffer->count}) ||
                      elements_have_odd_nan((Elements){buffer->scalar, allowed->bytes, buffer->count});
    return needs_bits ? scalar_integer(scalar_size(buffer->scalar), false) : buffer->scalar;
}

static bool is_iota(Arena *arena, Elements elements) {
    Buffer iota = {.scalar = elements.scalar, .count = elements.count};
    iota.data = arena_alloc(arena, buffer_size(&iota), 1);
    buffer_fill_iota(&iota);
    return memcmp(iota.data, elements.data, buffer_size(&iota)) == 0;
}

/* The API wants pixels aligned in the host's memory. */
static const char *storage(const Repro *repro) {
    return repro->facts->c->commands.count ? "static _Alignas(16)" : "static";
}

static void declare_table(Repro *repro, const char *name, Elements elements) {
    Arena *arena = repro->tables.arena;
    size_t listed = elements.count, period = elements_period(elements);
    while (listed > 0 && elements_at(elements, listed - 1) == 0) listed--;
    if (listed > LONGEST_PLAIN_TABLE && is_iota(arena, elements)) {
        text_format(&repro->fills, "    for (size_t i = 0; i < %zu; i++) %s[i] = (cl_%s)i;\n", elements.count, name,
                    scalar_name(elements.scalar));
        listed = 0;
    } else if (listed > LONGEST_PLAIN_TABLE && period < listed) {
        text_format(&repro->fills, "    repeat(%s, %zu * sizeof *%s, sizeof %s);\n", name, period, name, name);
        repro->uses[HELPER_REPEAT] = true;
        listed = period;
    }
    if (listed > 0 && elements.count <= LONGEST_PLAIN_TABLE) listed = elements.count;

    StringList numbers = {0};
    for (size_t i = 0; i < listed; i++)
        list_push(arena, &numbers, repro_number(arena, elements.scalar, elements_at(elements, i)));
    text_format(&repro->tables, "%s cl_%s %s[%zu]%s", storage(repro), scalar_name(elements.scalar), name,
                elements.count, listed ? " = {" : "");
    elements_wrap(&repro->tables, numbers, ", ", ",\n    ");
    text_add(&repro->tables, listed ? "};\n" : ";\n");
}

static void declare_initial(Repro *repro, size_t index) {
    const Buffer *buffer = &repro->facts->c->buffers.at[index];
    declare_table(repro, string_format(repro->body.arena, "init_%s", buffer->name),
                  (Elements){host_scalar(repro->facts, index), buffer->data, buffer->count});
}

static void declare_result(Repro *repro, size_t index) {
    const Buffer *buffer = &repro->facts->c->buffers.at[index];
    text_format(&repro->tables, "%s cl_%s got_%s[%zu];\n", storage(repro),
                scalar_name(host_scalar(repro->facts, index)), buffer->name, buffer->count);
}

void repro_declare_buffer(Repro *repro, size_t index) {
    const Case *c = repro->facts->c;
    const Buffer *buffer = &c->buffers.at[index];
    if (!buffer->uninitialised || buffer->kind == BUFFER_HOST || buffer->host_flags & HOST_USE_PTR)
        declare_initial(repro, index);
    if (commands_release_buffer(c, index)) return;
    declare_result(repro, index);
    text_format(&repro->body, "    memset(got_%s, 0, sizeof got_%s);\n", buffer->name, buffer->name);
}

void repro_create_buffer(Repro *repro, size_t index) {
    const Buffer *buffer = &repro->facts->c->buffers.at[index];
    const char *name = buffer->name, *access = buffer->readonly ? "CL_MEM_READ_ONLY" : "CL_MEM_READ_WRITE";
    declare_initial(repro, index);
    if (buffer_is_image(buffer)) {
        text_format(&repro->body, "    cl_mem mem_%s = image(%s, CL_%s, CL_%s, %zu, %zu, init_%s);\n", name, access,
                    image_channel_order(buffer)->id.api_name, image_channel_type(buffer)->id.api_name, buffer->width,
                    buffer->height, name);
    } else {
        text_format(&repro->body, "    cl_mem mem_%s = buffer(%s, sizeof init_%s, init_%s);\n", name, access, name,
                    name);
    }
    repro->uses[buffer_is_image(buffer) ? HELPER_IMAGE : HELPER_BUFFER] = true;
}

static const char *bound_text(Arena *arena, double bound) {
    return repro_number(arena, SCALAR_DOUBLE, scalar_from_real(SCALAR_DOUBLE, bound));
}

static const char *freedom_kind(const OpenValue *open) {
    if (!scalar_is_floating(open->scalar)) return "INTEGER_RANGE";
    return open->may_be_nan || open->low > open->high ? "RANGE_OR_NAN" : "RANGE";
}

/* Rows for the `allow` helper: padding, and numbers that the specification gives a range. */
static StringList freedoms(Arena *arena, const Allowed *allowed) {
    StringList rows = {0};
    for (size_t start = 0, end = 0; allowed->ignored && start < allowed->size; start = end + 1) {
        for (end = start; end < allowed->size && allowed->ignored[end];) end++;
        if (end > start) list_push(arena, &rows, string_format(arena, "{%zu, %zu, ANY, 0, 0}", start, end - start));
    }
    for (size_t i = 0; i < allowed->open.count; i++) {
        const OpenValue *open = &allowed->open.at[i];
        list_push(arena, &rows,
                  string_format(arena, "{%zu, %zu, %s, %s, %s}", open->offset, scalar_size(open->scalar),
                                freedom_kind(open), bound_text(arena, open->low), bound_text(arena, open->high)));
    }
    return rows;
}

static const char *print_format(Scalar scalar) {
    if (scalar_is_floating(scalar)) return scalar == SCALAR_FLOAT ? "double, \"%.9g\"" : "double, \"%.17g\"";
    return scalar_is_signed(scalar) ? "long long, \"%lld\"" : "unsigned long long, \"%llu\"";
}

void repro_check_buffer(Repro *repro, size_t index) {
    const Buffer *buffer = &repro->facts->c->buffers.at[index];
    const char *name = buffer->name;
    declare_result(repro, index);
    if (buffer_is_image(buffer)) {
        text_format(
            &repro->body,
            "    CHECK(clEnqueueReadImage(queue, mem_%s, CL_TRUE, (size_t[]){0, 0, 0}, (size_t[]){%zu, %zu, 1}, "
            "0, 0,\n                             got_%s, 0, NULL, NULL));\n",
            name, buffer->width, buffer->height, name);
    } else {
        text_format(
            &repro->body,
            "    CHECK(clEnqueueReadBuffer(queue, mem_%s, CL_TRUE, 0, sizeof got_%s, got_%s, 0, NULL, NULL));\n", name,
            name, name);
    }
    repro_compare_buffer(repro, index);
}

void repro_compare_buffer(Repro *repro, size_t index) {
    Arena *arena = repro->body.arena;
    const Buffer *buffer = &repro->facts->c->buffers.at[index];
    const Allowed *allowed = &repro->facts->check.allowed[index];
    const char *name = buffer->name;
    Scalar scalar = host_scalar(repro->facts, index);
    declare_table(repro, string_format(arena, "want_%s", name), (Elements){scalar, allowed->bytes, buffer->count});
    StringList rows = freedoms(arena, allowed);
    if (rows.count > 0) {
        text_format(&repro->tables, "static const struct freedom free_%s[%zu] = {\n    ", name, rows.count);
        elements_wrap(&repro->tables, rows, ", ", ",\n    ");
        text_add(&repro->tables, "};\n");
        text_format(&repro->body, "    for (size_t i = 0; i < %zu; i++) allow(free_%s[i], got_%s, want_%s);\n",
                    rows.count, name, name, name);
        repro->uses[HELPER_ALLOW] = true;
    }
    text_format(&repro->body, "    COMPARE(\"%s\", got_%s, want_%s, %s);\n", name, name, name, print_format(scalar));
    repro->uses[HELPER_COMPARE] = true;
}
