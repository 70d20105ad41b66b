/* Which call each command is, and the order of all. */
#include "fuzzer/target/calls/builder.h"

static CallName copy_call(const Case *c, const HostCommand *copy) {
    bool from_image = buffer_is_image(&c->buffers.at[copy->from.buffer]);
    bool to_image = buffer_is_image(&c->buffers.at[copy->to.buffer]);
    if (from_image) return to_image ? CALL_clEnqueueCopyImage : CALL_clEnqueueCopyImageToBuffer;
    if (to_image) return CALL_clEnqueueCopyBufferToImage;
    return copy->flags & HOST_RECT ? CALL_clEnqueueCopyBufferRect : CALL_clEnqueueCopyBuffer;
}

static CallName release_call(const Case *c, const HostCommand *release) {
    const HostCommand *maker = command_making(c, release->handle);
    if (!maker) return c->buffers.at[release->to.buffer].kind == BUFFER_SVM ? CALL_clSVMFree : CALL_clReleaseMemObject;
    if (maker->kind == COMMAND_QUEUE) return CALL_clReleaseCommandQueue;
    return maker->kind == COMMAND_SUB_BUFFER ? CALL_clReleaseMemObject : CALL_clReleaseEvent;
}

CallName command_call(const Case *c, const HostCommand *command) {
    const HostCommand *on_memory = command->kind == COMMAND_UNMAP ? command_making(c, command->handle) : command;
    const Region *regions[2];
    bool svm = false, image = command_image(c, command) != NULL, rect = command->flags & HOST_RECT;
    for (size_t side = command_regions(on_memory, regions); side-- > 0;)
        svm |= c->buffers.at[regions[side]->buffer].kind == BUFFER_SVM;
    switch (command->kind) {
    case COMMAND_RUN: return CALL_clEnqueueNDRangeKernel;
    case COMMAND_WRITE:
        if (svm || image) return svm ? CALL_clEnqueueSVMMemcpy : CALL_clEnqueueWriteImage;
        return rect ? CALL_clEnqueueWriteBufferRect : CALL_clEnqueueWriteBuffer;
    case COMMAND_READ:
        if (svm || image) return svm ? CALL_clEnqueueSVMMemcpy : CALL_clEnqueueReadImage;
        return rect ? CALL_clEnqueueReadBufferRect : CALL_clEnqueueReadBuffer;
    case COMMAND_COPY: return svm ? CALL_clEnqueueSVMMemcpy : copy_call(c, command);
    case COMMAND_FILL:
        return svm ? CALL_clEnqueueSVMMemFill : image ? CALL_clEnqueueFillImage : CALL_clEnqueueFillBuffer;
    case COMMAND_MAP: return svm ? CALL_clEnqueueSVMMap : image ? CALL_clEnqueueMapImage : CALL_clEnqueueMapBuffer;
    case COMMAND_MEMCPY: return image ? CALL_copy_rows : CALL_memcpy;
    case COMMAND_UNMAP: return svm ? CALL_clEnqueueSVMUnmap : CALL_clEnqueueUnmapMemObject;
    case COMMAND_MIGRATE: return svm ? CALL_clEnqueueSVMMigrateMem : CALL_clEnqueueMigrateMemObjects;
    case COMMAND_SUB_BUFFER: return CALL_clCreateSubBuffer;
    case COMMAND_QUEUE: return CALL_clCreateCommandQueue;
    case COMMAND_USER_EVENT: return CALL_clCreateUserEvent;
    case COMMAND_SIGNAL: return CALL_clSetUserEventStatus;
    case COMMAND_MARKER: return CALL_clEnqueueMarkerWithWaitList;
    case COMMAND_BARRIER: return CALL_clEnqueueBarrierWithWaitList;
    case COMMAND_WAIT: return CALL_clWaitForEvents;
    case COMMAND_FLUSH: return CALL_clFlush;
    case COMMAND_FINISH: return CALL_clFinish;
    case COMMAND_RELEASE:
    case COMMAND_KIND_COUNT: break;
    }
    return release_call(c, command);
}

static void add_named(CallBuilder *b, const HostCommand *command, CallName release, const WireOperand *operands,
                      size_t count) {
    b->handle_slots[command->handle] = add_object(b, release, handle_name(b->c, command->handle));
    add_call(b, b->handle_slots[command->handle], command_call(b->c, command), operands, count);
}

static void add_wait(CallBuilder *b, const uint64_t *events, size_t count) {
    add_call(b, 0, CALL_clWaitForEvents, OPERANDS(number_operand(count), slots_operand(b, events, count)));
}

/* Only an event can tell when the commands of a released queue are complete. */
static void add_release(CallBuilder *b, const HostCommand *release) {
    uint64_t slot = release->handle ? b->handle_slots[release->handle] : b->buffer_slots[release->to.buffer];
    if (command_call(b->c, release) == CALL_clReleaseCommandQueue) {
        uint64_t marker = add_object(b, CALL_clReleaseEvent, NULL);
        list_push(b->arena, &b->last_markers, marker);
        add_call(b, 0, CALL_clEnqueueMarkerWithWaitList,
                 OPERANDS(slot_operand(slot), number_operand(0), NULL_OPERAND, address_operand(marker)));
    }
    release_object(b, slot);
}

static void add_command(CallBuilder *b, const HostCommand *command) {
    WireOperand context = slot_operand(SLOT_CONTEXT);
    switch (command->kind) {
    case COMMAND_RUN: add_launch(b, command); break;
    case COMMAND_SUB_BUFFER:
        add_named(b, command, CALL_clReleaseMemObject,
                  OPERANDS(memory_operand(b, command->to.buffer, 0), flags_operand(b, command->flags),
                           CONSTANT(CL_BUFFER_CREATE_TYPE_REGION),
                           sizes_operand(b, (size_t[]){command->to.origin[0], command->size[0]}, 2)));
        break;
    case COMMAND_QUEUE:
        add_named(b, command, CALL_clReleaseCommandQueue,
                  OPERANDS(context, slot_operand(SLOT_DEVICE), flags_operand(b, command->flags)));
        break;
    case COMMAND_USER_EVENT:
        add_named(b, command, CALL_clReleaseEvent, OPERANDS(context));
        b->unsignalled++;
        break;
    case COMMAND_SIGNAL:
        add_call(b, 0, CALL_clSetUserEventStatus,
                 OPERANDS(slot_operand(b->handle_slots[command->handle]), CONSTANT(CL_COMPLETE)));
        b->unsignalled--;
        break;
    case COMMAND_MARKER:
    case COMMAND_BARRIER: add_enqueue(b, 0, command, NULL, 0); break;
    case COMMAND_WAIT: {
        uint64_t *events = NEW_ARRAY(b->arena, uint64_t, command->waits.count);
        for (size_t i = 0; i < command->waits.count; i++) events[i] = b->handle_slots[command->waits.at[i]];
        add_wait(b, events, command->waits.count);
        break;
    }
    case COMMAND_FLUSH:
    case COMMAND_FINISH: add_call(b, 0, command_call(b->c, command), OPERANDS(queue_operand(b, command->queue))); break;
    case COMMAND_RELEASE: add_release(b, command); break;
    default: add_transfer(b, command); break;
    }
}

/* Makes the call on each live object that `release` would end. */
static void add_for_each(CallBuilder *b, CallName release, CallName name) {
    for (size_t i = 0; i < b->live.count; i++)
        if (b->live.at[i].slot && b->live.at[i].release == release)
            add_call(b, 0, name, OPERANDS(slot_operand(b->live.at[i].slot)));
}

static void add_ending(CallBuilder *b) {
    add_call(b, 0, CALL_clFinish, OPERANDS(queue_operand(b, 0)));
    add_for_each(b, CALL_clReleaseCommandQueue, CALL_clFinish);
    if (b->last_markers.count > 0) add_wait(b, b->last_markers.at, b->last_markers.count);
    add_for_each(b, CALL_clReleaseEvent, CALL_event_status);
    for (size_t i = 0; i < b->c->buffers.count; i++) add_read_back(b, i);
    for (size_t i = b->live.count; i-- > 0;)
        if (b->live.at[i].slot) release_object(b, b->live.at[i].slot);
}

CallList calls_of_case(Arena *arena, const Case *c, const char *kernel_suffix) {
    static const char *const given[SLOT_FIRST_BUFFER] = {"context", "device", "program", "queue"};
    CallBuilder b = {.arena = arena,
                     .c = c,
                     .kernel_suffix = kernel_suffix,
                     .out.starts = NEW_ARRAY(arena, size_t, c->commands.count + 1),
                     .buffer_slots = NEW_ARRAY(arena, uint64_t, c->buffers.count),
                     .handle_slots = NEW_ARRAY(arena, uint64_t, c->handles.count + 1)};
    for (size_t i = 0; i < SLOT_FIRST_BUFFER; i++) add_slot(&b, NULL, "", given[i]);
    for (size_t i = 0; i < c->buffers.count; i++) {
        add_slot(&b, NULL, "init_", c->buffers.at[i].name);
        add_slot(&b, NULL, "got_", c->buffers.at[i].name);
    }
    for (size_t i = 0; i < c->buffers.count; i++) add_creation(&b, i);
    for (size_t i = 0; i < c->commands.count; i++) {
        b.out.starts[i] = b.out.calls.count;
        add_command(&b, &c->commands.at[i]);
    }
    b.out.starts[c->commands.count] = b.out.calls.count;
    add_ending(&b);
    return b.out;
}
