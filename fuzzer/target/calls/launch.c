/* The calls of a `run`. As in a real program, only the arguments that have changed since the kernel's last launch are
 * set, so a driver has to remember the others. */
#include "fuzzer/target/calls/builder.h"

#include <string.h>

static KernelObject *kernel_named(CallBuilder *b, const char *name) {
    for (size_t i = 0; i < b->kernels.count; i++)
        if (string_equal(b->kernels.at[i].name, name)) return &b->kernels.at[i];
    const char *built = string_format(b->arena, "%s%s", name, b->kernel_suffix);
    uint64_t slot = add_object(b, CALL_clReleaseKernel, name);
    WireOperand text = {.kind = OPERAND_BYTES,
                        .bytes = {(const uint8_t *)built, strlen(built) + 1},
                        .spelling = string_format(b->arena, "\"%s\"", built)};
    add_call(b, slot, CALL_clCreateKernel, OPERANDS(slot_operand(SLOT_PROGRAM), text));
    list_push(b->arena, &b->kernels, (KernelObject){name, slot, NULL});
    return &b->kernels.at[b->kernels.count - 1];
}

static uint64_t add_sampler(CallBuilder *b, unsigned flags) {
    const WireOperand addressing[] = {CONSTANT(CL_ADDRESS_NONE), CONSTANT(CL_ADDRESS_CLAMP_TO_EDGE),
                                      CONSTANT(CL_ADDRESS_CLAMP), CONSTANT(CL_ADDRESS_REPEAT),
                                      CONSTANT(CL_ADDRESS_MIRRORED_REPEAT)};
    uint64_t slot = add_object(b, CALL_clReleaseSampler, NULL);
    add_call(b, slot, CALL_clCreateSampler,
             OPERANDS(slot_operand(SLOT_CONTEXT), flags & SAMPLER_NORMALIZED ? CONSTANT(CL_TRUE) : CONSTANT(CL_FALSE),
                      addressing[(flags & SAMPLER_ADDRESS_MASK) / SAMPLER_CLAMP_TO_EDGE],
                      flags & SAMPLER_LINEAR ? CONSTANT(CL_FILTER_LINEAR) : CONSTANT(CL_FILTER_NEAREST)));
    return slot;
}

static void set_argument(CallBuilder *b, uint64_t kernel, size_t index, const Argument *argument) {
    WireOperand size = {.kind = OPERAND_POINTER_SIZE}, value = NULL_OPERAND;
    switch (argument->kind) {
    case ARGUMENT_BUFFER:
        value = memory_operand(b, argument->buffer, argument->view);
        if (b->c->buffers.at[argument->buffer].kind == BUFFER_SVM) {
            add_call(b, 0, CALL_clSetKernelArgSVMPointer, OPERANDS(slot_operand(kernel), number_operand(index), value));
            return;
        }
        value = address_operand(value.number);
        break;
    case ARGUMENT_SAMPLER: value = address_operand(add_sampler(b, argument->sampler)); break;
    case ARGUMENT_LOCAL: size = number_operand(argument->size); break;
    case ARGUMENT_VALUE:
    case ARGUMENT_BYTES:
        size = number_operand(argument->size);
        value = value_operand(argument);
        break;
    case ARGUMENT_NULL: break;
    }
    add_call(b, 0, CALL_clSetKernelArg, OPERANDS(slot_operand(kernel), number_operand(index), size, value));
}

static bool same_argument(const Argument *a, const Argument *b) {
    if (a->kind != b->kind) return false;
    if (a->kind == ARGUMENT_BUFFER) return a->buffer == b->buffer && a->view == b->view;
    if (a->kind == ARGUMENT_SAMPLER) return a->sampler == b->sampler;
    return a->size == b->size &&
           (a->kind == ARGUMENT_LOCAL || a->kind == ARGUMENT_NULL || !memcmp(a->bytes, b->bytes, a->size));
}

static void set_arguments(CallBuilder *b, KernelObject *kernel, const Launch *launch) {
    const Launch *last = kernel->last;
    for (size_t i = 0; i < launch->arguments.count; i++)
        if (!last || i >= last->arguments.count || !same_argument(&last->arguments.at[i], &launch->arguments.at[i]))
            set_argument(b, kernel->slot, i, &launch->arguments.at[i]);
    kernel->last = launch;
}

/* A kernel does not retain its arguments, and a clone would copy one that is gone. */
static bool has_live_arguments(const CallBuilder *b, const Launch *launch) {
    for (size_t i = 0; launch && i < launch->arguments.count; i++) {
        const Argument *argument = &launch->arguments.at[i];
        if (argument->kind == ARGUMENT_BUFFER &&
            !object_is_live(b, memory_operand(b, argument->buffer, argument->view).number))
            return false;
    }
    return launch != NULL;
}

void add_launch(CallBuilder *b, const HostCommand *run) {
    const Launch *launch = command_launch(b->c, run);
    KernelObject *kernel = kernel_named(b, launch->kernel), clone;
    if (run->flags & HOST_CLONE) {
        if (!has_live_arguments(b, kernel->last)) set_arguments(b, kernel, launch);
        clone = (KernelObject){.slot = add_object(b, CALL_clReleaseKernel, NULL), .last = kernel->last};
        add_call(b, clone.slot, CALL_clCloneKernel, OPERANDS(slot_operand(kernel->slot)));
        kernel = &clone;
    }
    set_arguments(b, kernel, launch);
    size_t dimensions = launch->dimensions;
    bool has_offset = launch->offset[0] || launch->offset[1] || launch->offset[2];
    add_enqueue(b, 0, run,
                OPERANDS(slot_operand(kernel->slot), number_operand(dimensions),
                         has_offset ? sizes_operand(b, launch->offset, dimensions) : NULL_OPERAND,
                         sizes_operand(b, launch->global, dimensions),
                         launch->driver_picks_local ? NULL_OPERAND : sizes_operand(b, launch->local, dimensions)));
    /* While its launch is pending; but nothing may be released while a command waits for a user event. */
    if (kernel == &clone && b->unsignalled == 0) release_object(b, clone.slot);
}
