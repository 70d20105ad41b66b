/* Operands, slots and calls. */
#include "fuzzer/target/calls/builder.h"

#include <string.h>

const char *call_name(CallName name) {
    static const char *const names[] = {
#define CALL(function, answer, ...) #function,
#include "fuzzer/protocol/calls.def"
#undef CALL
    };
    return names[name];
}

WireOperand sizes_operand(CallBuilder *b, const size_t *sizes, size_t count) {
    WireOperand operand = {.kind = OPERAND_SIZES, .list = NEW_ARRAY(b->arena, uint64_t, count), .count = count};
    for (size_t i = 0; i < count; i++) operand.list[i] = sizes[i];
    return operand;
}

WireOperand slots_operand(CallBuilder *b, const uint64_t *slots, size_t count) {
    if (count == 0) return NULL_OPERAND;
    return (WireOperand){
        .kind = OPERAND_SLOTS, .list = arena_copy(b->arena, slots, count * sizeof *slots), .count = count};
}

/* Its number is the scalar type that spells it. */
WireOperand value_operand(const Argument *argument) {
    return (WireOperand){.kind = OPERAND_BYTES,
                         .number = argument->kind == ARGUMENT_VALUE ? argument->type->scalar : SCALAR_UCHAR,
                         .bytes = {argument->bytes, argument->size}};
}

void flags_add(CallBuilder *b, WireOperand *flags, WireOperand more) {
    if (!more.number) return;
    flags->spelling =
        flags->number ? string_format(b->arena, "%s | %s", flags->spelling, more.spelling) : more.spelling;
    flags->number |= more.number;
}

WireOperand flags_operand(CallBuilder *b, unsigned flags) {
    const WireOperand constants[HOST_FLAG_COUNT] = {
        [HOST_BIT_USE_PTR] = CONSTANT(CL_MEM_USE_HOST_PTR),
        [HOST_BIT_ALLOC_PTR] = CONSTANT(CL_MEM_ALLOC_HOST_PTR),
        [HOST_BIT_ONLY_READS] = CONSTANT(CL_MEM_HOST_READ_ONLY),
        [HOST_BIT_ONLY_WRITES] = CONSTANT(CL_MEM_HOST_WRITE_ONLY),
        [HOST_BIT_NO_ACCESS] = CONSTANT(CL_MEM_HOST_NO_ACCESS),
        [HOST_BIT_FINE_GRAIN] = CONSTANT(CL_MEM_SVM_FINE_GRAIN_BUFFER),
        [HOST_BIT_READONLY] = CONSTANT(CL_MEM_READ_ONLY),
        [HOST_BIT_WRITEONLY] = CONSTANT(CL_MEM_WRITE_ONLY),
        [HOST_BIT_MAP_READ] = CONSTANT(CL_MAP_READ),
        [HOST_BIT_MAP_WRITE] = CONSTANT(CL_MAP_WRITE),
        [HOST_BIT_INVALIDATE] = CONSTANT(CL_MAP_WRITE_INVALIDATE_REGION),
        [HOST_BIT_TO_HOST] = CONSTANT(CL_MIGRATE_MEM_OBJECT_HOST),
        [HOST_BIT_DISCARD] = CONSTANT(CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED),
        [HOST_BIT_OUT_OF_ORDER] = CONSTANT(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE),
        [HOST_BIT_PROFILING] = CONSTANT(CL_QUEUE_PROFILING_ENABLE),
    };
    WireOperand operand = number_operand(0);
    for (unsigned bit = 0; bit < HOST_FLAG_COUNT; bit++)
        if (flags >> bit & 1) flags_add(b, &operand, constants[bit]);
    return operand;
}

WireOperand queue_operand(const CallBuilder *b, Handle queue) {
    return slot_operand(queue ? b->handle_slots[queue] : SLOT_QUEUE);
}

WireOperand memory_operand(const CallBuilder *b, size_t buffer, Handle view) {
    return slot_operand(view ? b->handle_slots[view] : b->buffer_slots[buffer]);
}

uint64_t add_slot(CallBuilder *b, const char *type, const char *prefix, const char *name) {
    const char *whole = name ? string_format(b->arena, "%s%s", prefix, name)
                             : string_format(b->arena, "%.*s%zu", (int)strlen(prefix) - 1, prefix, b->live.count);
    list_push(b->arena, &b->out.slots, (CallSlot){type, whole});
    return b->out.slots.count - 1;
}

uint64_t add_object(CallBuilder *b, CallName release, const char *name) {
    static const struct {
        const char *type, *prefix;
    } variables[CALL_COUNT] = {
        [CALL_clReleaseMemObject] = {"cl_mem ", "mem_"},
        [CALL_clReleaseCommandQueue] = {"cl_command_queue ", "queue_"},
        [CALL_clReleaseEvent] = {"cl_event ", "event_"},
        [CALL_clReleaseSampler] = {"cl_sampler ", "sampler_"},
        [CALL_clReleaseKernel] = {"cl_kernel ", "kernel_"},
        [CALL_clSVMFree] = {"void *", "svm_"},
    };
    uint64_t slot = add_slot(b, variables[release].type, variables[release].prefix, name);
    list_push(b->arena, &b->live, (LiveObject){slot, release});
    return slot;
}

static LiveObject *find_live(const CallBuilder *b, uint64_t slot) {
    for (size_t i = 0; i < b->live.count; i++)
        if (b->live.at[i].slot == slot) return &b->live.at[i];
    return NULL;
}

bool object_is_live(const CallBuilder *b, uint64_t slot) {
    return find_live(b, slot) != NULL;
}

/* The entry stays, so that their count numbers the objects that have no name. */
void release_object(CallBuilder *b, uint64_t slot) {
    LiveObject *object = find_live(b, slot);
    if (object->release == CALL_clSVMFree)
        add_call(b, 0, CALL_clSVMFree, OPERANDS(slot_operand(SLOT_CONTEXT), slot_operand(slot)));
    else
        add_call(b, 0, object->release, OPERANDS(slot_operand(slot)));
    object->slot = 0;
}

void add_call(CallBuilder *b, uint64_t result, CallName name, const WireOperand *operands, size_t count) {
    WireCall call = {name, result, arena_copy(b->arena, operands, count * sizeof *operands), count};
    list_push(b->arena, &b->out.calls, call);
}

/* "Flush and Finish": a command may wait for an event of another queue only once that queue is flushed. */
static void flush_other_queues(CallBuilder *b, const HostCommand *command) {
    for (size_t i = 0; i < command->waits.count; i++) {
        const HostCommand *maker = command_making(b->c, command->waits.at[i]);
        WireOperand queue = queue_operand(b, maker->queue);
        bool is_released = maker->queue && !object_is_live(b, queue.number);
        if (maker->kind != COMMAND_USER_EVENT && maker->queue != command->queue && !is_released)
            add_call(b, 0, CALL_clFlush, OPERANDS(queue));
    }
}

void add_enqueue(CallBuilder *b, uint64_t result, const HostCommand *command, const WireOperand *operands,
                 size_t count) {
    flush_other_queues(b, command);
    uint64_t *waits = NEW_ARRAY(b->arena, uint64_t, command->waits.count), event = 0;
    for (size_t i = 0; i < command->waits.count; i++) waits[i] = b->handle_slots[command->waits.at[i]];
    if (command->event)
        event = b->handle_slots[command->event] = add_object(b, CALL_clReleaseEvent, handle_name(b->c, command->event));
    else if (command->kind == COMMAND_RUN) /* every call may succeed though a launch failed */
        event = add_object(b, CALL_clReleaseEvent, NULL);

    WireOperand all[MOST_OPERANDS] = {queue_operand(b, command->queue)};
    for (size_t i = 0; i < count; i++) all[1 + i] = operands[i];
    all[count + 1] = number_operand(command->waits.count);
    all[count + 2] = slots_operand(b, waits, command->waits.count);
    all[count + 3] = event ? address_operand(event) : NULL_OPERAND;
    add_call(b, result, command_call(b->c, command), all, count + 4);
}
