/* A trial with host commands reaches the worker as the calls to make. What the calls create, and what else they share,
 * lies in numbered slots, each as large as a pointer. */
#pragma once

#include <stdint.h>

typedef enum {
#define CALL(function, answer, ...) CALL_##function,
#include "fuzzer/protocol/calls.def"
#undef CALL
    CALL_COUNT
} CallName;

enum { MOST_OPERANDS = 14 };

/* The worker fills these. Then each buffer has two: its initial contents, and zeroed room for its result. */
enum { SLOT_CONTEXT, SLOT_DEVICE, SLOT_PROGRAM, SLOT_QUEUE, SLOT_FIRST_BUFFER };

static inline uint64_t slot_of_initial(uint64_t buffer) {
    return SLOT_FIRST_BUFFER + 2 * buffer;
}

static inline uint64_t slot_of_result(uint64_t buffer) {
    return slot_of_initial(buffer) + 1;
}

typedef enum {
    OPERAND_NUMBER,       /* `number`; 0 is also NULL */
    OPERAND_SLOT,         /* what slot `number` holds, plus `offset` bytes */
    OPERAND_ADDRESS,      /* of slot `number` */
    OPERAND_SLOTS,        /* an array of what the slots in `list` hold */
    OPERAND_SIZES,        /* `list`, as an array of size_t */
    OPERAND_BYTES,        /* the address of a copy of `bytes` */
    OPERAND_POINTER_SIZE, /* which is that of any object of the API */
    OPERAND_KIND_COUNT
} OperandKind;

typedef struct {
    const uint8_t *at;
    uint64_t size;
} Blob;

typedef struct {
    uint64_t kind; /* an OperandKind */
    uint64_t number, offset;
    uint64_t *list, count;
    Blob bytes;
    const char *spelling; /* in C, where the value alone would say less; or NULL. It is not sent. */
} WireOperand;

typedef struct {
    uint64_t name;   /* a CallName */
    uint64_t result; /* the slot for what it creates or allocates */
    WireOperand *operands;
    uint64_t operand_count;
} WireCall;
