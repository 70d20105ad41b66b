/* The memory model. Every byte of an object has a value and a state: what kind of content it is, and the
 * effective type of the store that left it. What does not fit in bytes, a pointer or a float's range, is a Note. */
#pragma once

#include "core/check/code.h"

#include <string.h>

/* The low half of a state: the scalar types that may alias each other. */
typedef enum {
    TAG_NONE, /* characters, and what the host wrote */
    TAG_BOOL,
    TAG_SHORT,
    TAG_INT,
    TAG_LONG,
    TAG_FLOAT,
    TAG_DOUBLE,
    TAG_POINTER,
    TAG_HALF,
    TAG_HALF_BITS, /* of vload_half and vstore_half: without cl_khr_fp16, kernels keep halves in shorts */
    TAG_ANY,       /* only in a Layout: unions and padding */
    TAG_MASK = 0x0f,
} Tag;

/* The high half of a state. A value with a Note has one FIRST byte, followed by REST bytes. */
typedef enum {
    BYTE_EXACT = 0x00,
    BYTE_UNSET = 0x10,
    BYTE_NOTED_FIRST = 0x20, /* a float whose bits are exact, but of which more is known */
    BYTE_NOTED_REST = 0x30,
    BYTE_OPEN_FIRST = 0x40, /* a float with more than one allowed value, or an integer that depends on one */
    BYTE_OPEN_REST = 0x50,
    BYTE_POINTER_FIRST = 0x60,
    BYTE_POINTER_REST = 0x70,
    BYTE_PADDING = 0x80,
    BYTE_UNKNOWN = 0x90, /* it depends on an open float, and no range says how */
    FIRST_TO_REST = 0x10,
    CONTENT_MASK = 0xf0,
} Content;

typedef struct {
    Scalar scalar;    /* of a number */
    const Type *type; /* of a pointer */
    union {
        Lane lane;
        Pointer pointer;
    };
} Note;

/* What a byte of a struct belongs to. */
typedef struct {
    const Field *field;    /* the innermost member; NULL in a union */
    Qualifiers qualifiers; /* its own, and those of the members around it */
} Holder;

/* The states of the bytes of a type that is not an array. */
typedef struct {
    const Record *record; /* or NULL */
    size_t size;
    uint8_t *declared; /* in a value of the type */
    uint8_t *zeroed;   /* after an initialiser left it out; this differs for unions */
} Layout;

/* Who made an access. run/race.c explains stamps. */
typedef struct {
    uint32_t stamp, node;
} Witness;

/* Enough of a set of accesses to find one that is concurrent with any later access, if there is one. */
typedef struct {
    Witness one, other;
} Witnesses;

enum { WIDEST_CELL_SHIFT = 4 };

/* For each cell of a shared object, the accesses that a later one may race with. An array is NULL until needed. */
typedef struct {
    bool started;
    unsigned shift; /* a cell is 1 << shift bytes, as large as the accesses so far allow */
    Witness *writes;
    Witnesses *reads, *atomics, *atomic_loads;
    Witnesses *rewrites; /* stores that raced with the one in `writes`, and left its value */
    Witness *replaced;   /* the last store that gave way to another value; only where flags are admitted */
} Shadow;

typedef struct Handover Handover;

struct Object {
    uint8_t *bytes, *states;
    uint32_t size, alignment, generation;
    Space space;
    bool read_only, write_only;
    bool has_volatile;    /* it, or a member, is declared so */
    bool may_be_merged;   /* a string or a const compound literal, which may share its address with another */
    bool shared;          /* several work-items can reach it, and it can change */
    bool irregular;       /* some byte may be other than exact */
    bool held_pointer;    /* at any time, whatever its type says */
    bool stored_to;       /* in this launch */
    bool sampled[2];      /* in this launch, with coordinates that are normalised or not */
    uint32_t hooks;       /* restrict watches, async copies and a Handover, which want to hear of accesses */
    const void *owner;    /* the WorkItem of a private variable */
    const Layout *layout; /* of the declared type; NULL for memory that an argument gave */
    uint32_t *note_at;    /* see note_slot() */
    LIST(Note) notes;
    Shadow shadow;
    Handover *handover;
    const Access **views; /* for each byte of an argument, the last store to it as a part of a struct */
    uint32_t *writer;     /* see Allowed */
    bool *written;        /* of a buffer: for each byte, whether any launch stored to it */

    const char *name;
    const ObjectPlan *plan; /* NULL for an argument */
    const Type *element;    /* of a local() argument, unless it is void */
    const Buffer *buffer;   /* or NULL */
    size_t argument;        /* its index in this launch */
    const char *why_read_only;
};

static inline Tag tag_of(Scalar scalar) {
    static const uint8_t tags[SCALAR_COUNT] = {
        [SCALAR_BOOL] = TAG_BOOL,   [SCALAR_SHORT] = TAG_SHORT,  [SCALAR_USHORT] = TAG_SHORT, [SCALAR_HALF] = TAG_HALF,
        [SCALAR_INT] = TAG_INT,     [SCALAR_UINT] = TAG_INT,     [SCALAR_LONG] = TAG_LONG,    [SCALAR_ULONG] = TAG_LONG,
        [SCALAR_FLOAT] = TAG_FLOAT, [SCALAR_DOUBLE] = TAG_DOUBLE};
    return (Tag)tags[scalar];
}

static inline Content content_of(uint8_t state) {
    return (Content)(state & CONTENT_MASK);
}

/* The bytes, or the states, of a scalar are handled as one little-endian word of 1, 2, 4 or 8 bytes. */
static inline uint64_t word_get(const uint8_t *at, size_t size) {
    uint16_t two = 0;
    uint32_t four = 0;
    uint64_t eight = 0;
    switch (size) {
    case 1: return *at;
    case 2: memcpy(&two, at, 2); return two;
    case 4: memcpy(&four, at, 4); return four;
    default: memcpy(&eight, at, 8); return eight;
    }
}

static inline void word_put(uint8_t *at, size_t size, uint64_t word) {
    switch (size) {
    case 1: memcpy(at, &word, 1); break;
    case 2: memcpy(at, &word, 2); break;
    case 4: memcpy(at, &word, 4); break;
    default: memcpy(at, &word, 8); break;
    }
}

static inline uint64_t word_of_states(unsigned state, size_t size) {
    return UINT64_C(0x0101010101010101) * state >> (64 - 8 * size);
}

static inline uint64_t states_of_noted(Content first, Tag tag, size_t size) {
    return word_of_states((first + FIRST_TO_REST) | tag, size) - FIRST_TO_REST;
}

/* 1 + an index into `notes`, or 0. The slots are in four planes by the offset's low bits, so that a large buffer of
 * floats touches the pages of one plane alone. */
static inline uint32_t *note_slot(const Object *object, size_t offset) {
    return &object->note_at[offset % 4 * (object->size / 4 + 1) + offset / 4];
}

static inline const Note *note_of(const Object *object, size_t offset) {
    return &object->notes.at[*note_slot(object, offset) - 1];
}
