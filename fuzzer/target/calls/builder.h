/* What the files that turn commands into calls share. */
#pragma once

#undef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 210

#include "fuzzer/target/calls.h"

#include <CL/cl.h>

/* One cl_kernel serves all launches of a kernel, and keeps its arguments between them. */
typedef struct {
    const char *name;
    uint64_t slot;
    const Launch *last; /* whose arguments it has, or NULL */
} KernelObject;

/* An object to release at the end, unless the case does. */
typedef struct {
    uint64_t slot;
    CallName release;
} LiveObject;

typedef struct {
    Arena *arena;
    const Case *c;
    const char *kernel_suffix;
    CallList out;
    uint64_t *buffer_slots; /* a cl_mem, or a pointer to shared or host memory */
    uint64_t *handle_slots; /* an image's mapping has its two pitches in the next slots */
    LIST(KernelObject) kernels;
    LIST(LiveObject) live;
    LIST(uint64_t) last_markers; /* of queues that the case releases */
    size_t unsignalled;          /* user events */
} CallBuilder;

#define CONSTANT(name) ((WireOperand){.number = (name), .spelling = #name})
#define NULL_OPERAND ((WireOperand){.spelling = "NULL"})
#define NO_EVENTS number_operand(0), NULL_OPERAND, NULL_OPERAND
#define OPERANDS(...) (WireOperand[]){__VA_ARGS__}, sizeof((WireOperand[]){__VA_ARGS__}) / sizeof(WireOperand)

static inline WireOperand number_operand(uint64_t number) {
    return (WireOperand){.number = number};
}

static inline WireOperand slot_operand(uint64_t slot) {
    return (WireOperand){.kind = OPERAND_SLOT, .number = slot};
}

static inline WireOperand address_operand(uint64_t slot) {
    return (WireOperand){.kind = OPERAND_ADDRESS, .number = slot};
}

/* builder.c */
WireOperand sizes_operand(CallBuilder *b, const size_t *sizes, size_t count);
WireOperand slots_operand(CallBuilder *b, const uint64_t *slots, size_t count);
/* A value or bytes. */
WireOperand value_operand(const Argument *argument);
/* The API's constants for these HOST_ flags. */
WireOperand flags_operand(CallBuilder *b, unsigned flags);
void flags_add(CallBuilder *b, WireOperand *flags, WireOperand more);
WireOperand queue_operand(const CallBuilder *b, Handle queue);
/* The cl_mem of a buffer or a sub-buffer. */
WireOperand memory_operand(const CallBuilder *b, size_t buffer, Handle view);

uint64_t add_slot(CallBuilder *b, const char *type, const char *prefix, const char *name);
/* A slot for an object that has to be released. */
uint64_t add_object(CallBuilder *b, CallName release, const char *name);
void release_object(CallBuilder *b, uint64_t slot);
bool object_is_live(const CallBuilder *b, uint64_t slot);
/* `result` is 0 for a call that makes nothing. */
void add_call(CallBuilder *b, uint64_t result, CallName name, const WireOperand *operands, size_t count);
/* The command's call: its queue, then these operands, then its events. */
void add_enqueue(CallBuilder *b, uint64_t result, const HostCommand *command, const WireOperand *operands,
                 size_t count);

/* memory.c */
void add_creation(CallBuilder *b, size_t index);
void add_read_back(CallBuilder *b, size_t index);

/* transfer.c: any command that moves, maps or migrates memory. */
void add_transfer(CallBuilder *b, const HostCommand *command);

/* launch.c */
void add_launch(CallBuilder *b, const HostCommand *run);
