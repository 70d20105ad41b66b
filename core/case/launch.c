/* Holds each launch against its kernel, by the rules of clSetKernelArg and clEnqueueNDRangeKernel. */
#include "core/case/launch.h"

#include "core/case/command.h"
#include "core/case/image_format.h"
#include "core/case/link.h"
#include "core/lang/print.h"

#include <string.h>

bool launch_is_non_uniform(const Launch *launch) {
    for (unsigned d = 0; d < 3 && !launch->driver_picks_local; d++)
        if (launch->global[d] % launch->local[d]) return true;
    return false;
}

static Status validate_sizes(const Case *c, const Launch *launch, Error *error) {
    if (launch->dimensions < 1 || launch->dimensions > 3)
        return fail(error, STATUS_INVALID, "a launch has one, two or three dimensions");
    for (unsigned d = 0; d < 3; d++) {
        size_t global = launch->global[d], local = launch->driver_picks_local ? 1 : launch->local[d];
        if (global == 0 || local == 0) return fail(error, STATUS_INVALID, "a launch cannot have a size of 0");
        if (d >= launch->dimensions && (global != 1 || launch->offset[d] != 0))
            return fail(error, STATUS_INVALID, "the launch has a size in a dimension that it does not use");
        if (global % local != 0 && !case_allows_non_uniform_groups(c))
            return fail(error, STATUS_INVALID, "global size %zu is not a multiple of local size %zu", global, local);
        if (launch->offset[d] > SIZE_MAX - global)
            return fail(error, STATUS_INVALID, "offset plus global size does not fit in size_t");
    }
    return STATUS_OK;
}

static Status validate_required_group(const Launch *launch, const Function *kernel, Error *error) {
    const size_t *required = kernel->required_group;
    if (required[0] == 0) return STATUS_OK;
    if (!launch->driver_picks_local && memcmp(required, launch->local, sizeof launch->local) == 0) return STATUS_OK;
    return fail(error, STATUS_INVALID,
                "%s has reqd_work_group_size(%zu, %zu, %zu), so its launch needs that local size", kernel->name,
                required[0], required[1], required[2]);
}

/* Signedness may differ, since the host passes only bytes. */
static bool value_fits(const Type *given, const Type *wanted) {
    return type_is_numeric(wanted) && given->lanes == wanted->lanes && type_size(given) == type_size(wanted) &&
           type_is_floating(given) == type_is_floating(wanted);
}

static ImageType image_type_of(const Type *image) {
    return image->slices == SLICES_OF_3D ? IMAGE_3D : image->slices == SLICES_OF_ARRAY ? IMAGE_2D_ARRAY : IMAGE_2D;
}

static bool argument_fits(const Case *c, const Argument *argument, const Type *type) {
    bool takes_buffer = type->kind == TYPE_POINTER && type->space != SPACE_LOCAL;
    switch (argument->kind) {
    case ARGUMENT_BUFFER: {
        if (argument->buffer >= c->buffers.count) return false;
        const Buffer *buffer = &c->buffers.at[argument->buffer];
        if (!buffer_is_image(buffer)) return takes_buffer && buffer->kind != BUFFER_HOST;
        return type->kind == TYPE_IMAGE && buffer->image_type == image_type_of(type) &&
               !(type->writable && buffer->readonly);
    }
    case ARGUMENT_LOCAL: return type->kind == TYPE_POINTER && type->space == SPACE_LOCAL && argument->size > 0;
    case ARGUMENT_VALUE: return value_fits(argument->type, type);
    case ARGUMENT_BYTES:
        return (type->kind == TYPE_RECORD || type_is_numeric(type)) && argument->size == type_size(type);
    case ARGUMENT_SAMPLER: return type->kind == TYPE_SAMPLER;
    case ARGUMENT_NULL: return takes_buffer;
    }
    return false;
}

static const char *wanted_argument(Arena *arena, const Type *type) {
    switch (type->kind) {
    case TYPE_POINTER: return type->space == SPACE_LOCAL ? "local(BYTES), of more than 0 bytes" : "a buffer, or null";
    case TYPE_IMAGE:
        if (type->slices) return type->slices == SLICES_OF_3D ? "a 3D image" : "an array of 2D images";
        return type->writable ? "a 2D image that is not readonly" : "a 2D image";
    case TYPE_SAMPLER: return "sampler(...)";
    case TYPE_RECORD: return string_format(arena, "bytes(...) with %zu bytes", type_size(type));
    default: return string_format(arena, "a value written %s(...)", print_type(arena, type));
    }
}

static Status no_such_kernel(Arena *arena, const Program *program, const char *name, Error *error) {
    StringList kernels = {0};
    for (size_t i = 0; i < program->functions.count; i++)
        if (program->functions.at[i]->is_kernel) list_push(arena, &kernels, program->functions.at[i]->name);
    const char *nearest = strings_nearest(kernels, name);
    if (nearest) return fail(error, STATUS_INVALID, "there is no kernel '%s'; did you mean '%s'?", name, nearest);
    return fail(error, STATUS_INVALID, "there is no kernel '%s'; the file has %s", name,
                kernels.count ? strings_join(arena, kernels, ", ") : "none");
}

Status launch_validate(Arena *arena, const Case *c, const Launch *launch, Error *error) {
    TRY(validate_sizes(c, launch, error));
    if (!c->program) return STATUS_OK;
    const Function *kernel = program_function(c->program, launch->kernel);
    if (!kernel || !kernel->is_kernel) return no_such_kernel(arena, c->program, launch->kernel, error);
    if (kernel->parameters.count != launch->arguments.count)
        return fail(error, STATUS_INVALID, "%s takes %zu argument%s, but the launch gives %zu", kernel->name,
                    kernel->parameters.count, kernel->parameters.count == 1 ? "" : "s", launch->arguments.count);
    for (size_t i = 0; i < launch->arguments.count; i++) {
        const Var *parameter = kernel->parameters.at[i];
        if (!argument_fits(c, &launch->arguments.at[i], parameter->type))
            return fail(error, STATUS_INVALID, "argument %zu of %s, '%s', must be %s", i + 1, kernel->name,
                        parameter->name, wanted_argument(arena, parameter->type));
    }
    return validate_required_group(launch, kernel, error);
}

Status case_resolve(Arena *arena, Case *c, Error *error) {
    if (c->program) TRY(program_resolve(arena, c->program, error));
    if (c->program && c->program->language > 120 && c->program->language > case_language(c))
        return fail(error, STATUS_INVALID, "the program needs -cl-std=CL%u.0", c->program->language / 100);
    for (size_t i = 0; i < c->buffers.count; i++) {
        const Buffer *buffer = &c->buffers.at[i];
        if (buffer->count == 0) return fail(error, STATUS_INVALID, "buffer %s is empty", buffer->name);
        if (buffer_is_image(buffer) &&
            buffer->count != buffer->width * buffer->height * image_slices(buffer) * buffer->channels)
            return fail(error, STATUS_INVALID, "image %s does not have as many elements as its shape", buffer->name);
        if (buffer_is_image(buffer) && (!image_channel_order(buffer) || !image_channel_type(buffer)))
            return fail(error, STATUS_INVALID, "image %s has no valid format", buffer->name);
    }
    for (size_t i = 0; i < c->launches.count; i++) TRY(launch_validate(arena, c, &c->launches.at[i], error));
    if (c->program) TRY(links_validate(c->program, error));
    TRY(commands_validate(arena, c, &(uint32_t){0}, error));
    commands_drop_if_plain(c);
    return STATUS_OK;
}
