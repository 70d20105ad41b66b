/* The calls of commands that move, map or migrate memory. */
#include "fuzzer/target/calls/builder.h"

/* One side of a command, in each form in which some call takes it. */
typedef struct {
    WireOperand memory;  /* a cl_mem; or of other memory, its start */
    WireOperand pointer; /* the start, plus the offset */
    WireOperand offset, origin, row_pitch, slice_pitch;
} Side;

static Side side_of(CallBuilder *b, const Region *region) {
    Side side = {.memory = memory_operand(b, region->buffer, region->view),
                 .offset = number_operand(region->origin[0]),
                 .origin = sizes_operand(b, region->origin, 3),
                 .row_pitch = number_operand(region->pitch[0]),
                 .slice_pitch = number_operand(region->pitch[1])};
    side.pointer = side.memory;
    side.pointer.offset = region->origin[0];
    if (!region->view || b->c->buffers.at[region->buffer].kind != BUFFER_SVM) return side;
    /* Shared memory is mapped where it is. */
    side.pointer.number = b->buffer_slots[region->buffer];
    side.pointer.offset += command_making(b->c, region->view)->to.origin[0];
    return side;
}

static void add_image_map(CallBuilder *b, const HostCommand *map, WireOperand blocking, Side image) {
    const char *name = handle_name(b->c, map->handle);
    uint64_t slot = b->handle_slots[map->handle] = add_slot(b, "void *", "mapped_", name);
    uint64_t row_pitch = add_slot(b, "size_t ", "row_pitch_", name),
             slice_pitch = add_slot(b, "size_t ", "slice_pitch_", name);
    add_enqueue(b, slot, map,
                OPERANDS(image.memory, blocking, flags_operand(b, map->flags), image.origin,
                         sizes_operand(b, map->size, 3), address_operand(row_pitch), address_operand(slice_pitch)));
}

/* The driver has chosen the mapping's pitches; the host array has its rows side by side. */
static void add_image_memcpy(CallBuilder *b, const HostCommand *command, Side from, Side to) {
    bool reads = command->from.view != 0;
    Box box = command_box(b->c, command, reads ? &command->to : &command->from);
    uint64_t mapping = (reads ? from : to).memory.number;
    bool rows_are_layers = command_image(b->c, command)->image_type == IMAGE_1D_ARRAY;
    Side *mapped = reads ? &from : &to, *array = reads ? &to : &from;
    mapped->row_pitch = slot_operand(mapping + (rows_are_layers ? 2 : 1));
    mapped->slice_pitch = slot_operand(mapping + 2);
    array->row_pitch = number_operand(box.row_pitch);
    array->slice_pitch = number_operand(box.slice_pitch);
    add_call(b, 0, CALL_copy_rows,
             OPERANDS(to.pointer, to.row_pitch, to.slice_pitch, from.pointer, from.row_pitch, from.slice_pitch,
                      sizes_operand(b, (size_t[]){box.width, box.rows, box.slices}, 3)));
}

static void add_unmap(CallBuilder *b, const HostCommand *unmap) {
    Side mapped = side_of(b, &command_making(b->c, unmap->handle)->to);
    if (command_call(b->c, unmap) == CALL_clEnqueueSVMUnmap)
        add_enqueue(b, 0, unmap, OPERANDS(mapped.pointer));
    else
        add_enqueue(b, 0, unmap, OPERANDS(mapped.memory, slot_operand(b->handle_slots[unmap->handle])));
}

void add_transfer(CallBuilder *b, const HostCommand *command) {
    if (command->kind == COMMAND_UNMAP) {
        add_unmap(b, command);
        return;
    }
    Side to = side_of(b, &command->to), from = command_has(command, PART_FROM) ? side_of(b, &command->from) : to;
    Side device = command->kind == COMMAND_READ ? from : to, host = command->kind == COMMAND_READ ? to : from;
    WireOperand blocking = command_blocks(command) ? CONSTANT(CL_TRUE) : CONSTANT(CL_FALSE);
    WireOperand size = number_operand(command->size[0]), region = sizes_operand(b, command->size, 3);
    WireOperand pattern = value_operand(&command->pattern), pattern_size = number_operand(command->pattern.size);
    WireOperand flags = flags_operand(b, command->flags), one = number_operand(1);
#define ENQUEUE(...) add_enqueue(b, 0, command, OPERANDS(__VA_ARGS__))
    switch (command_call(b->c, command)) {
    case CALL_clEnqueueReadBuffer:
    case CALL_clEnqueueWriteBuffer: ENQUEUE(device.memory, blocking, device.offset, size, host.pointer); break;
    case CALL_clEnqueueReadBufferRect:
    case CALL_clEnqueueWriteBufferRect:
        ENQUEUE(device.memory, blocking, device.origin, host.origin, region, device.row_pitch, device.slice_pitch,
                host.row_pitch, host.slice_pitch, host.memory);
        break;
    case CALL_clEnqueueReadImage:
    case CALL_clEnqueueWriteImage:
        ENQUEUE(device.memory, blocking, device.origin, region, host.row_pitch, host.slice_pitch, host.pointer);
        break;
    case CALL_clEnqueueCopyBuffer: ENQUEUE(from.memory, to.memory, from.offset, to.offset, size); break;
    case CALL_clEnqueueCopyBufferRect:
        ENQUEUE(from.memory, to.memory, from.origin, to.origin, region, from.row_pitch, from.slice_pitch, to.row_pitch,
                to.slice_pitch);
        break;
    case CALL_clEnqueueCopyImage: ENQUEUE(from.memory, to.memory, from.origin, to.origin, region); break;
    case CALL_clEnqueueCopyImageToBuffer: ENQUEUE(from.memory, to.memory, from.origin, region, to.offset); break;
    case CALL_clEnqueueCopyBufferToImage: ENQUEUE(from.memory, to.memory, from.offset, to.origin, region); break;
    case CALL_clEnqueueFillBuffer: ENQUEUE(to.memory, pattern, pattern_size, to.offset, size); break;
    case CALL_clEnqueueFillImage: ENQUEUE(to.memory, pattern, to.origin, region); break;
    case CALL_clEnqueueMigrateMemObjects: ENQUEUE(one, slots_operand(b, &to.memory.number, 1), flags); break;
    case CALL_clEnqueueSVMMemcpy: ENQUEUE(blocking, to.pointer, from.pointer, size); break;
    case CALL_clEnqueueSVMMemFill: ENQUEUE(to.pointer, pattern, pattern_size, size); break;
    case CALL_clEnqueueSVMMap: ENQUEUE(blocking, flags, to.pointer, size); break;
    case CALL_clEnqueueSVMMigrateMem: ENQUEUE(one, slots_operand(b, &to.memory.number, 1), NULL_OPERAND, flags); break;
    case CALL_clEnqueueMapImage: add_image_map(b, command, blocking, to); break;
    case CALL_clEnqueueMapBuffer:
        b->handle_slots[command->handle] = add_slot(b, "void *", "mapped_", handle_name(b->c, command->handle));
        add_enqueue(b, b->handle_slots[command->handle], command,
                    OPERANDS(to.memory, blocking, flags, to.offset, size));
        break;
    case CALL_copy_rows: add_image_memcpy(b, command, from, to); break;
    default: add_call(b, 0, CALL_memcpy, OPERANDS(to.pointer, from.pointer, size)); break;
    }
#undef ENQUEUE
}
