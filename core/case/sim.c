/* Reads the input of oclgrind-kernel:
 *
 *     vecadd.cl                       # the program
 *     vecadd                          # the kernel
 *     1024 1 1                        # global size
 *     16 1 1                          # local size
 *     <size=4096 range=0:1:1023>      # one <header> for each parameter, then its values unless the header has them
 *     <size=4> 1024
 */
#include "core/case/sim.h"

#include "core/base/file.h"
#include "core/case/encoding.h"
#include "core/case/launch.h"
#include "core/case/number.h"
#include "core/case/read.h"
#include "core/case/scanner.h"
#include "core/lang/query.h"

#include <ctype.h>
#include <string.h>
#include <sys/stat.h>

typedef struct {
    Arena *arena;
    const char *at;
    uint32_t line; /* of the last word */
    const Limits *limits;
    uint64_t memory;
    Error *error;
} Sim;

typedef struct {
    size_t size;
    Scalar scalar; /* SCALAR_COUNT until it is known */
    const char *fill, *range;
    bool null, readonly, writeonly, hex, uninitialised;
} Header;

/* < and > are words of their own. "" at the end. */
static const char *next_word(Sim *sim) {
    uint32_t line = sim->line;
    while (isspace((unsigned char)*sim->at) || *sim->at == '#') {
        if (*sim->at == '#')
            sim->at = strchrnul(sim->at, '\n');
        else
            line += *sim->at++ == '\n';
    }
    if (!*sim->at) return "";
    size_t size = strchr("<>", *sim->at) ? 1 : strcspn(sim->at, " \t\n\f\v<>#");
    sim->line = line;
    sim->at += size;
    return string_slice(sim->arena, sim->at - size, size);
}

static Status expected(const Sim *sim, const char *what, const char *word) {
    if (!*word) return fail(sim->error, STATUS_INVALID, "expected %s, but the file ends", what);
    return fail(sim->error, STATUS_INVALID, "expected %s, but found '%.40s'", what, word);
}

static Status read_size(const Sim *sim, const char *what, const char *word, size_t *size) {
    uint64_t bits = 0;
    if (*word == '-' || number_parse(word, SCALAR_ULONG, &bits, NULL) != STATUS_OK) return expected(sim, what, word);
    *size = bits;
    return STATUS_OK;
}

static Status read_setting(const Sim *sim, const char *word, Header *header) {
    static const char *settings[] = {"size=", "fill=", "range=", "null", "ro", "wo", "hex", "noinit", "dump"};
    const Type *type = type_named(word);
    const char *value = strchrnul(word, '=') + 1;
    if (string_starts_with(word, "size=")) return read_size(sim, "a size in bytes", value, &header->size);
    if (string_starts_with(word, "fill="))
        header->fill = value;
    else if (string_starts_with(word, "range="))
        header->range = value;
    else if (type && type->kind == TYPE_SCALAR && type->scalar != SCALAR_BOOL)
        header->scalar = type->scalar;
    else if (string_equal(word, "null"))
        header->null = true;
    else if (string_equal(word, "ro"))
        header->readonly = true;
    else if (string_equal(word, "wo"))
        header->writeonly = true;
    else if (string_equal(word, "hex"))
        header->hex = true;
    else if (string_equal(word, "noinit"))
        header->uninitialised = true;
    else if (!string_equal(word, "dump"))
        return scan_unknown(&(Scanner){sim->arena, "", sim->error}, "setting",
                            string_slice(sim->arena, word, strcspn(word, "=")),
                            (StringList){.at = settings, .count = COUNT_OF(settings)});
    return STATUS_OK;
}

static Status read_header(Sim *sim, const Var *parameter, Header *header) {
    const char *word = next_word(sim);
    if (!string_equal(word, "<"))
        return expected(sim, string_format(sim->arena, "<size=...> for '%s'", parameter->name), word);
    const Type *object =
        type_element(parameter->type->kind == TYPE_POINTER ? parameter->type->target : parameter->type);
    *header =
        (Header){.scalar = type_is_numeric(object) && object->scalar != SCALAR_BOOL ? object->scalar : SCALAR_COUNT};
    while (!string_equal(word = next_word(sim), ">")) {
        if (!*word) return expected(sim, "'>'", word);
        TRY(read_setting(sim, string_lower(sim->arena, word), header));
    }
    if (header->readonly && header->writeonly)
        return fail(sim->error, STATUS_INVALID, "'%s' cannot be both ro and wo", parameter->name);
    if (header->uninitialised && parameter->type->kind != TYPE_POINTER)
        return fail(sim->error, STATUS_INVALID, "'%s' is no buffer, and so cannot be noinit", parameter->name);
    if (header->size == 0 && !header->null)
        return fail(sim->error, STATUS_INVALID, "'%s' needs a size=", parameter->name);
    return STATUS_OK;
}

static Status read_element(const Sim *sim, const Header *header, const char *word, uint64_t *bits) {
    if (!*word || *word == '<') return expected(sim, "another value", word);
    if (header->hex && header->scalar < SCALAR_HALF && !strpbrk(word, "xX"))
        word = string_format(sim->arena, "0x%s", word);
    return number_parse(word, header->scalar, bits, sim->error);
}

static uint64_t add(Scalar scalar, uint64_t a, uint64_t b) {
    if (scalar < SCALAR_HALF) return scalar_wrap(scalar, a + b);
    return scalar_from_real(scalar, scalar_to_real(scalar, a) + scalar_to_real(scalar, b));
}

/* START:STEP:END, by repeated addition as in Oclgrind. */
static Status fill_range(const Sim *sim, const Header *header, Buffer *buffer) {
    StringList parts = string_split(sim->arena, header->range, ":");
    uint64_t bounds[3] = {0};
    if (parts.count != COUNT_OF(bounds)) return expected(sim, "range=START:STEP:END", header->range);
    for (size_t i = 0; i < parts.count; i++) TRY(read_element(sim, header, parts.at[i], &bounds[i]));
    uint64_t value = bounds[0];
    for (size_t i = 0; i < buffer->count; i++) {
        if (i > 0) value = add(buffer->scalar, value, bounds[1]);
        scalar_store(buffer->scalar, buffer->data + i * scalar_size(buffer->scalar), value);
    }
    if (buffer->scalar >= SCALAR_HALF || value == bounds[2]) return STATUS_OK;
    return fail(sim->error, STATUS_INVALID, "range=%s does not give the %zu values of '%s'", header->range,
                buffer->count, buffer->name);
}

static Status read_data(Sim *sim, Header *header, Buffer *buffer) {
    if (header->scalar == SCALAR_COUNT) header->scalar = SCALAR_UCHAR;
    buffer->scalar = header->scalar;
    buffer->count = header->size / scalar_size(header->scalar);
    if (buffer_size(buffer) != header->size)
        return fail(sim->error, STATUS_INVALID, "size=%zu is not a whole number of %s", header->size,
                    scalar_name(header->scalar));
    TRY(buffer_reserve(sim->arena, buffer, &sim->memory, sim->limits, sim->error));
    if (header->uninitialised) return STATUS_OK;
    if (header->range && !header->fill) return fill_range(sim, header, buffer);
    uint64_t bits = 0;
    for (size_t i = 0; i < buffer->count; i++) {
        if (i == 0 || !header->fill)
            TRY(read_element(sim, header, header->fill ? header->fill : next_word(sim), &bits));
        scalar_store(buffer->scalar, buffer->data + i * scalar_size(buffer->scalar), bits);
    }
    return STATUS_OK;
}

static Status read_argument(Sim *sim, Case *c, const Var *parameter, Argument *argument) {
    const Type *type = parameter->type;
    Header header = {0};
    TRY(read_header(sim, parameter, &header));
    *argument = (Argument){.kind = header.null ? ARGUMENT_NULL : ARGUMENT_LOCAL, .size = header.null ? 0 : header.size};
    if (header.null || (type->kind == TYPE_POINTER && type->space == SPACE_LOCAL)) return STATUS_OK;
    Buffer buffer = {.name = parameter->name,
                     .readonly = header.readonly,
                     .writeonly = header.writeonly,
                     .uninitialised = header.uninitialised};
    TRY(read_data(sim, &header, &buffer));
    if (type->kind == TYPE_POINTER) {
        *argument = (Argument){.kind = ARGUMENT_BUFFER, .buffer = c->buffers.count};
        list_push(sim->arena, &c->buffers, buffer);
    } else if (type_is_numeric(type) && type_size(type) == header.size) {
        *argument = (Argument){.kind = ARGUMENT_VALUE,
                               .type = type_vector(type->scalar, type->lanes),
                               .bytes = buffer.data,
                               .size = header.size};
    } else {
        *argument = (Argument){.kind = ARGUMENT_BYTES, .bytes = buffer.data, .size = header.size};
    }
    return STATUS_OK;
}

static bool asks_for_dimensions(const Node *node, const void *unused) {
    (void)unused;
    return node_is_builtin(node, BUILTIN_get_work_dim);
}

static Status read_arguments(Sim *sim, Case *c) {
    Launch *launch = &c->launches.at[0];
    const Function *kernel = program_function(c->program, launch->kernel);
    for (size_t i = 0; kernel && i < kernel->parameters.count; i++) {
        Argument argument = {0};
        TRY(read_argument(sim, c, kernel->parameters.at[i], &argument));
        list_push(sim->arena, &launch->arguments, argument);
    }
    TRY(launch_within_limits(launch, sim->limits, sim->error));
    TRY(launch_validate(sim->arena, c, launch, sim->error));
    /* Oclgrind always launches in three dimensions, which few kernels can tell. */
    if (kernel && !node_find_reachable(kernel->body, asks_for_dimensions, NULL))
        while (launch->dimensions > 1 && launch->global[launch->dimensions - 1] == 1) launch->dimensions--;
    const char *rest = next_word(sim);
    return *rest ? expected(sim, "the end of the file after the last argument", rest) : STATUS_OK;
}

static Status read_source(Sim *sim, const char *sim_path, Case *c) {
    const char *name = next_word(sim);
    if (!*name) return expected(sim, "the program's path", name);
    c->path = *name == '/' ? name : path_join(sim->arena, path_folder(sim->arena, sim_path), name);
    if (!file_exists(c->path) && file_exists(name)) c->path = name;
    struct stat file;
    if (stat(c->path, &file) == 0 && !S_ISREG(file.st_mode))
        return fail(sim->error, STATUS_INVALID, "%s is not a plain file", c->path);
    Bytes contents = {0};
    TRY(case_read_file(sim->arena, c->path, sim->limits, &contents, sim->error));
    return text_decode(sim->arena, c->path, contents, &c->source, sim->error);
}

static Status read_launch(Sim *sim, Case *c) {
    Launch launch = {.kernel = next_word(sim), .dimensions = 3};
    if (!*launch.kernel) return expected(sim, "the kernel's name", "");
    for (unsigned d = 0; d < 3; d++) TRY(read_size(sim, "three global sizes", next_word(sim), &launch.global[d]));
    for (unsigned d = 0; d < 3; d++) TRY(read_size(sim, "three local sizes", next_word(sim), &launch.local[d]));
    list_push(sim->arena, &c->launches, launch);
    return STATUS_OK;
}

Status sim_read(Arena *arena, const char *path, Bytes contents, const ReadOptions *options, Case **out, Error *error) {
    Sim sim = {.arena = arena, .line = 1, .limits = &options->limits, .error = error};
    Case *c = NEW(arena, Case);
    c->options = "";
    TRY(text_decode(arena, path, contents, &sim.at, error));
    const char *text = sim.at;
    Status status = read_source(&sim, path, c);
    if (status == STATUS_OK) status = read_launch(&sim, c);
    TRY(error_in_text(status, path, text, sim.line, error));
    TRY(case_read_program(arena, c, c->path, options, error));
    status = c->program ? read_arguments(&sim, c) : STATUS_OK;
    *out = c;
    return error_in_text(status, path, text, sim.line, error);
}
