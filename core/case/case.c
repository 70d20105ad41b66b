/* Copying and editing cases. */
#include "core/case/case.h"

#include "core/base/map.h"
#include "core/case/command.h"
#include "core/lang/query.h"

#include <stdlib.h>
#include <string.h>

size_t buffer_size(const Buffer *buffer) {
    return buffer->count * scalar_size(buffer->scalar);
}

size_t case_buffer_bytes(const Case *c) {
    size_t size = 0;
    for (size_t i = 0; i < c->buffers.count; i++) size += buffer_size(&c->buffers.at[i]);
    return size;
}

bool buffer_is_image(const Buffer *buffer) {
    return buffer->channels != 0;
}

bool buffer_is_plain(const Buffer *buffer) {
    return buffer->kind == BUFFER_OBJECT && !buffer->host_flags && buffer->image_type == IMAGE_2D;
}

size_t image_pixel_size(const Buffer *image) {
    return image->channels * scalar_size(image->scalar);
}

size_t image_slices(const Buffer *image) {
    return image->depth ? image->depth : 1;
}

size_t image_layers(const Buffer *image) {
    return image->image_type == IMAGE_1D_ARRAY ? image->height : image->image_type == IMAGE_2D_ARRAY ? image->depth : 0;
}

bool images_share_format(const Buffer *a, const Buffer *b) {
    return a->scalar == b->scalar && a->channels == b->channels && a->normalised == b->normalised;
}

bool case_has_work(const Case *c) {
    return c->launches.count > 0 || c->commands.count > 0;
}

static void *repeated(Arena *arena, const void *old, size_t old_size, size_t size) {
    uint8_t *bytes = arena_alloc(arena, size, 1);
    for (size_t at = 0; old_size > 0 && at < size; at += old_size)
        memcpy(bytes + at, old, size - at < old_size ? size - at : old_size);
    return bytes;
}

void buffer_resize(Arena *arena, Buffer *buffer, size_t count) {
    size_t old_count = buffer->count, old_size = buffer_size(buffer);
    buffer->count = count;
    buffer->data = repeated(arena, buffer->data, old_size, buffer_size(buffer));
    Expectation *expect = &buffer->expect;
    if (expect->data) expect->data = repeated(arena, expect->data, old_size, buffer_size(buffer));
    if (expect->ignored) expect->ignored = repeated(arena, expect->ignored, old_count, count);
}

Argument argument_value(Arena *arena, const Type *type, const uint64_t *lanes) {
    Argument argument = {.kind = ARGUMENT_VALUE, .type = type, .size = type_size(type)};
    argument.bytes = arena_alloc(arena, argument.size, 1);
    for (unsigned i = 0; i < type->lanes; i++)
        scalar_store(type->scalar, argument.bytes + i * scalar_size(type->scalar), lanes[i]);
    return argument;
}

size_t launch_work_items(const Launch *launch) {
    return launch->global[0] * launch->global[1] * launch->global[2];
}

size_t launch_group_size(const Launch *launch) {
    return launch->local[0] * launch->local[1] * launch->local[2];
}

/* `wanted`, or else `wanted` with the least number from 2 up that makes it new. */
static const char *free_buffer_name(Arena *arena, const Case *c, const char *wanted) {
    Arena scratch = {0};
    size_t size = strlen(wanted), most = c->buffers.count + 2, number = 1;
    bool *taken = NEW_ARRAY(&scratch, bool, most + 1); /* by number; 1 stands for none */
    taken[1] = string_equal(wanted, "null");
    for (size_t i = 0; i < c->buffers.count; i++) {
        if (strncmp(c->buffers.at[i].name, wanted, size) != 0) continue;
        const char *rest = c->buffers.at[i].name + size;
        char *end = NULL;
        size_t used = strtoul(rest, &end, 10);
        if (!*rest) taken[1] = true;
        if (!*end && *rest != '0' && used >= 2 && used <= most) taken[used] = true;
    }
    while (taken[number]) number++;
    arena_free(&scratch);
    return number == 1 ? string_copy(arena, wanted) : string_format(arena, "%s%zu", wanted, number);
}

size_t case_add_buffer(Arena *arena, Case *c, const char *name, Scalar scalar, size_t count) {
    Buffer buffer = {.name = free_buffer_name(arena, c, name), .scalar = scalar, .count = count};
    buffer.data = arena_alloc(arena, count, scalar_size(scalar));
    list_push(arena, &c->buffers, buffer);
    return c->buffers.count - 1;
}

void case_remove_buffer(Case *c, size_t index) {
    list_remove(&c->buffers, index);
    for (size_t i = 0; i < c->commands.count; i++) {
        HostCommand *command = &c->commands.at[i];
        command->from.buffer -= command->from.buffer > index;
        command->to.buffer -= command->to.buffer > index;
    }
    for (size_t i = 0; i < c->launches.count; i++) {
        for (size_t j = 0; j < c->launches.at[i].arguments.count; j++) {
            Argument *argument = &c->launches.at[i].arguments.at[j];
            if (argument->kind == ARGUMENT_BUFFER && argument->buffer > index) argument->buffer--;
        }
    }
}

static void *copy_if_any(Arena *arena, const void *data, size_t size) {
    return data ? arena_copy(arena, data, size) : NULL;
}

static const char *copy_string_if_any(Arena *arena, const char *string) {
    return string ? string_copy(arena, string) : NULL;
}

Argument argument_copy(Arena *arena, Argument argument) {
    argument.bytes = copy_if_any(arena, argument.bytes, argument.size);
    if (argument.kind == ARGUMENT_VALUE) argument.type = type_vector(argument.type->scalar, argument.type->lanes);
    return argument;
}

void case_add_parameter(Arena *arena, Case *c, Function *kernel, Var *parameter, Argument argument) {
    list_push(arena, &kernel->parameters, parameter);
    for (size_t i = 0; i < c->launches.count; i++) {
        Launch *launch = &c->launches.at[i];
        if (string_equal(launch->kernel, kernel->name))
            list_push(arena, &launch->arguments, argument_copy(arena, argument));
    }
}

static Buffer copy_buffer(Arena *arena, Buffer buffer) {
    buffer.name = string_copy(arena, buffer.name);
    buffer.data = arena_copy(arena, buffer.data, buffer_size(&buffer));
    buffer.expect.data = copy_if_any(arena, buffer.expect.data, buffer_size(&buffer));
    buffer.expect.ignored = copy_if_any(arena, buffer.expect.ignored, buffer.count);
    return buffer;
}

static Launch copy_launch(Arena *arena, const Launch *original) {
    Launch launch = *original;
    launch.kernel = string_copy(arena, original->kernel);
    memset(&launch.arguments, 0, sizeof launch.arguments);
    for (size_t i = 0; i < original->arguments.count; i++)
        list_push(arena, &launch.arguments, argument_copy(arena, original->arguments.at[i]));
    return launch;
}

Case *case_derive(Arena *arena, const Case *c) {
    Case *copy = NEW(arena, Case);
    copy->origin = copy_string_if_any(arena, c->origin);
    copy->options = string_copy(arena, c->options ? c->options : "");
    copy->program = c->program ? program_clone(arena, c->program) : NULL;
    copy->unsupported = copy_string_if_any(arena, c->unsupported);
    copy->unsupported_line = c->unsupported_line;
    copy->fault = c->fault;
    for (size_t i = 0; i < c->headers.count; i++)
        list_push(arena, &copy->headers, string_copy(arena, c->headers.at[i]));
    for (size_t i = 0; i < c->buffers.count; i++) {
        Buffer buffer = c->buffers.at[i];
        buffer.expect = (Expectation){0};
        list_push(arena, &copy->buffers, copy_buffer(arena, buffer));
    }
    for (size_t i = 0; i < c->launches.count; i++)
        list_push(arena, &copy->launches, copy_launch(arena, &c->launches.at[i]));
    commands_copy(arena, copy, c);
    return copy;
}

Case *case_share_program(Arena *arena, const Case *c) {
    Case *copy = arena_copy(arena, c, sizeof *c);
    copy->source = copy->expected_text = NULL;
    list_copy(arena, &copy->buffers, &c->buffers);
    for (size_t i = 0; i < c->buffers.count; i++) copy->buffers.at[i].expect = (Expectation){0};
    list_copy(arena, &copy->launches, &c->launches);
    for (size_t i = 0; i < c->launches.count; i++)
        list_copy(arena, &copy->launches.at[i].arguments, &c->launches.at[i].arguments);
    return copy;
}

Case *case_clone(Arena *arena, const Case *c) {
    Case *copy = case_derive(arena, c);
    copy->path = copy_string_if_any(arena, c->path);
    copy->comment = copy_string_if_any(arena, c->comment);
    copy->source = copy_string_if_any(arena, c->source);
    copy->source_portable = c->source_portable;
    copy->why_not_portable = copy_string_if_any(arena, c->why_not_portable);
    copy->source_extended = c->source_extended;
    copy->source_warning = copy_string_if_any(arena, c->source_warning);
    copy->launch_guessed = c->launch_guessed;
    copy->expected_text = copy_string_if_any(arena, c->expected_text);
    for (size_t i = 0; i < c->buffers.count; i++)
        if (c->buffers.at[i].expect.data) copy->buffers.at[i] = copy_buffer(arena, c->buffers.at[i]);
    return copy;
}

static void *copy_case(Arena *arena, const void *c) {
    return case_clone(arena, c);
}

Packed case_pack(Arena *arena, const Case *c) {
    return pack_copy(arena, copy_case, c);
}

Case *case_unpack(Arena *arena, Packed packed) {
    return unpack(arena, packed);
}

/* Adds the addresses of the functions and program-scope variables that the code leads to. */
static void mark_used(Arena *scratch, Map *used, const Node *root) {
    NodeList pending = node_list_all(scratch, root);
    while (pending.count > 0) {
        const Node *node = pending.at[--pending.count], *reached = NULL;
        if (node->kind == NODE_CALL && map_add(scratch, used, (uintptr_t)node->callee)) reached = node->callee->body;
        if (node->kind == NODE_VAR && !node->var->function && map_add(scratch, used, (uintptr_t)node->var))
            reached = node->var->declaration;
        NodeList more = node_list_all(scratch, reached);
        for (size_t i = 0; i < more.count; i++) list_push(scratch, &pending, more.at[i]);
    }
}

Unused case_unused(Arena *arena, const Case *c) {
    const Program *program = c->program;
    Unused unused = {0};
    if (!program) return unused;
    Arena scratch = {0};
    Map used = {0};
    for (size_t i = 0; i < c->launches.count; i++) {
        const Function *kernel = program_function(program, c->launches.at[i].kernel);
        if (map_add(&scratch, &used, (uintptr_t)kernel)) mark_used(&scratch, &used, kernel->body);
    }
    for (size_t i = 0; i < program->functions.count; i++)
        if (!map_find(&used, (uintptr_t)program->functions.at[i]))
            list_push(arena, &unused.functions, program->functions.at[i]);
    for (size_t i = 0; i < program->globals.count; i++)
        if (!map_find(&used, (uintptr_t)program->globals.at[i]->var))
            list_push(arena, &unused.globals, program->globals.at[i]);
    arena_free(&scratch);
    return unused;
}

void case_drop_unused(Arena *arena, Case *c) {
    Program *program = c->program;
    if (!program) return;
    Unused unused = case_unused(arena, c);
    bool drops = unused.functions.count + unused.globals.count > 0;
    for (size_t i = unused.functions.count; i-- > 0;) list_remove(&program->functions, unused.functions.at[i]->id);
    for (size_t i = program->globals.count, left = unused.globals.count; left > 0;) {
        if (program->globals.at[--i] != unused.globals.at[left - 1]) continue;
        list_remove(&program->globals, i);
        left--;
    }
    if (drops || c->headers.count > 0) c->source = NULL;
    if (drops) program_resolve(arena, program, NULL); /* cannot fail: nothing that is left names what went */
}

/* Gives a function of `part` a name that neither it nor `whole` has. */
static void rename_function(Arena *arena, const Case *whole, Case *part, Function *function) {
    const char *name = function->name;
    for (unsigned n = 2; program_function(whole->program, name) || program_function(part->program, name); n++)
        name = string_format(arena, "%s_%u", function->name, n);
    for (size_t i = 0; i < part->launches.count; i++)
        if (string_equal(part->launches.at[i].kernel, function->name)) part->launches.at[i].kernel = name;
    function->name = name;
}

/* Helpers are renamed like kernels, so that no helper hides a kernel from program_function(). */
static void move_program(Arena *arena, Case *whole, Case *part) {
    Program *into = whole->program, *from = part->program;
    for (size_t i = 0; i < from->functions.count; i++) {
        Function *function = from->functions.at[i];
        if (program_function(into, function->name)) rename_function(arena, whole, part, function);
        list_push(arena, &into->functions, function);
    }
    for (size_t i = 0; i < from->globals.count; i++) list_push(arena, &into->globals, from->globals.at[i]);
    into->contraction_off &= from->contraction_off;
    into->assumes_64_bit |= from->assumes_64_bit;
}

static void move_launches(Arena *arena, Case *whole, Case *part) {
    size_t first_buffer = whole->buffers.count;
    for (size_t i = 0; i < part->buffers.count; i++) {
        part->buffers.at[i].name = free_buffer_name(arena, whole, part->buffers.at[i].name);
        list_push(arena, &whole->buffers, part->buffers.at[i]);
    }
    for (size_t i = 0; i < part->launches.count; i++) {
        Launch *launch = &part->launches.at[i];
        for (size_t j = 0; j < launch->arguments.count; j++)
            if (launch->arguments.at[j].kind == ARGUMENT_BUFFER) launch->arguments.at[j].buffer += first_buffer;
        list_push(arena, &whole->launches, *launch);
    }
}

Case *case_concatenate(Arena *arena, const Case *const *cases, size_t count) {
    Case *whole = case_derive(arena, cases[0]);
    for (size_t i = 1; i < count; i++) {
        Case *part = case_derive(arena, cases[i]);
        move_program(arena, whole, part);
        commands_append(arena, whole, part);
        move_launches(arena, whole, part);
        for (size_t k = 0; k < part->headers.count; k++)
            if (!strings_contain(whole->headers, part->headers.at[k]))
                list_push(arena, &whole->headers, part->headers.at[k]);
    }
    case_resolve(arena, whole, NULL); /* cannot fail: each part was valid, and they share nothing */
    return whole;
}
