/* The calls that create a case's memory, and those that read it back. */
#include "core/case/image_format.h"
#include "fuzzer/target/calls/builder.h"

static WireOperand image_type_operand(const Buffer *image) {
    switch (image->image_type) {
    case IMAGE_1D: return CONSTANT(CL_MEM_OBJECT_IMAGE1D);
    case IMAGE_3D: return CONSTANT(CL_MEM_OBJECT_IMAGE3D);
    case IMAGE_1D_ARRAY: return CONSTANT(CL_MEM_OBJECT_IMAGE1D_ARRAY);
    case IMAGE_2D_ARRAY: return CONSTANT(CL_MEM_OBJECT_IMAGE2D_ARRAY);
    default: return CONSTANT(CL_MEM_OBJECT_IMAGE2D);
    }
}

unsigned image_api_type(const Buffer *image) {
    return (unsigned)image_type_operand(image).number;
}

static WireOperand format_operand(const CallBuilder *b, FormatName name) {
    return (WireOperand){.number = name.api_value, .spelling = string_format(b->arena, "CL_%s", name.api_name)};
}

static void add_image(CallBuilder *b, uint64_t slot, const Buffer *image, WireOperand flags, WireOperand data) {
    ImageType type = image->image_type;
    size_t shape[] = {image->width, type == IMAGE_1D || type == IMAGE_1D_ARRAY ? 0 : image->height,
                      type == IMAGE_3D ? image->depth : 0, image_layers(image)};
    add_call(b, slot, CALL_create_image,
             OPERANDS(slot_operand(SLOT_CONTEXT), flags, format_operand(b, image_channel_order(image)->id),
                      format_operand(b, image_channel_type(image)->id), image_type_operand(image),
                      sizes_operand(b, shape, COUNT_OF(shape)), data));
}

static WireOperand creation_flags(CallBuilder *b, const Buffer *buffer) {
    WireOperand flags = buffer->readonly    ? CONSTANT(CL_MEM_READ_ONLY)
                        : buffer->writeonly ? CONSTANT(CL_MEM_WRITE_ONLY)
                                            : CONSTANT(CL_MEM_READ_WRITE);
    flags_add(b, &flags, flags_operand(b, buffer->host_flags));
    return flags;
}

static void add_memory_object(CallBuilder *b, size_t index) {
    const Buffer *buffer = &b->c->buffers.at[index];
    WireOperand flags = creation_flags(b, buffer), size = number_operand(buffer_size(buffer));
    WireOperand data = slot_operand(slot_of_initial(index));
    if (buffer->host_flags & HOST_USE_PTR) {
        uint64_t pages = add_slot(b, "void *", "pages_", buffer->name);
        add_call(b, pages, CALL_allocate_pages, OPERANDS(size));
        add_call(b, 0, CALL_memcpy, OPERANDS(slot_operand(pages), data, size));
        data = slot_operand(pages);
    } else if (buffer->uninitialised) {
        data = NULL_OPERAND;
    } else {
        flags_add(b, &flags, CONSTANT(CL_MEM_COPY_HOST_PTR));
    }
    uint64_t slot = b->buffer_slots[index] = add_object(b, CALL_clReleaseMemObject, buffer->name);
    if (buffer_is_image(buffer))
        add_image(b, slot, buffer, flags, data);
    else
        add_call(b, slot, CALL_clCreateBuffer, OPERANDS(slot_operand(SLOT_CONTEXT), flags, size, data));
}

void add_creation(CallBuilder *b, size_t index) {
    const Buffer *buffer = &b->c->buffers.at[index];
    WireOperand size = number_operand(buffer_size(buffer)), data = slot_operand(slot_of_initial(index));
    if (buffer->kind == BUFFER_OBJECT) {
        add_memory_object(b, index);
    } else if (buffer->kind == BUFFER_HOST) {
        b->buffer_slots[index] = slot_of_result(index);
        add_call(b, 0, CALL_memcpy, OPERANDS(slot_operand(slot_of_result(index)), data, size));
    } else {
        uint64_t slot = b->buffer_slots[index] = add_object(b, CALL_clSVMFree, buffer->name);
        add_call(b, slot, CALL_clSVMAlloc,
                 OPERANDS(slot_operand(SLOT_CONTEXT), creation_flags(b, buffer), size, number_operand(0)));
        if (buffer->uninitialised) return;
        add_call(b, 0, CALL_clEnqueueSVMMemcpy,
                 OPERANDS(queue_operand(b, 0), CONSTANT(CL_TRUE), slot_operand(slot), data, size, NO_EVENTS));
    }
}

void add_read_back(CallBuilder *b, size_t index) {
    const Buffer *buffer = &b->c->buffers.at[index];
    if (buffer->kind == BUFFER_HOST || !object_is_live(b, b->buffer_slots[index])) return;
    WireOperand queue = queue_operand(b, 0), memory = memory_operand(b, index, 0), zero = number_operand(0);
    WireOperand size = number_operand(buffer_size(buffer)), result = slot_operand(slot_of_result(index));
    WireOperand origin = sizes_operand(b, (size_t[3]){0}, 3), blocking = CONSTANT(CL_TRUE);
    WireOperand region = sizes_operand(b, (size_t[]){buffer->width, buffer->height, image_slices(buffer)}, 3);
    bool is_image = buffer_is_image(buffer);
    if (buffer->host_flags & (HOST_NO_ACCESS | HOST_ONLY_WRITES)) {
        WireOperand copy = slot_operand(add_object(b, CALL_clReleaseMemObject, NULL));
        add_call(b, copy.number, CALL_clCreateBuffer,
                 OPERANDS(slot_operand(SLOT_CONTEXT), CONSTANT(CL_MEM_READ_WRITE), size, NULL_OPERAND));
        if (is_image)
            add_call(b, 0, CALL_clEnqueueCopyImageToBuffer,
                     OPERANDS(queue, memory, copy, origin, region, zero, NO_EVENTS));
        else
            add_call(b, 0, CALL_clEnqueueCopyBuffer, OPERANDS(queue, memory, copy, zero, zero, size, NO_EVENTS));
        memory = copy;
        is_image = false;
    }
    if (buffer->kind == BUFFER_SVM)
        add_call(b, 0, CALL_clEnqueueSVMMemcpy, OPERANDS(queue, blocking, result, memory, size, NO_EVENTS));
    else if (is_image)
        add_call(b, 0, CALL_clEnqueueReadImage,
                 OPERANDS(queue, memory, blocking, origin, region, zero, zero, result, NO_EVENTS));
    else
        add_call(b, 0, CALL_clEnqueueReadBuffer, OPERANDS(queue, memory, blocking, zero, size, result, NO_EVENTS));
}
