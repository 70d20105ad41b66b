/* The form in which the checker runs a program: a flat list of instructions over one frame of registers.
 *
 * OpenCL C has no recursion, so every variable of every function has a fixed place in the frame. A work-item is
 * then just a frame and a program counter, and waiting at a barrier is returning from the interpreter's loop. */
#pragma once

#include "core/check/value.h"

/* Some devices, AMD's among them, give the null pointer of local and private memory an address other than 0. */
static inline bool null_is_zero_in(Space space) {
    return space == SPACE_GLOBAL || space == SPACE_CONSTANT;
}

/* They may give such a pointer fewer bits too, and so move what lies after it. */
static inline bool holds_short_pointer(const Type *type) {
    type = type_element(type);
    for (size_t i = 0; type->record && i < type->record->fields.count; i++)
        if (holds_short_pointer(type->record->fields.at[i]->type)) return true;
    return type->kind == TYPE_POINTER && !null_is_zero_in(type->space);
}

/* A byte offset into the frame; 0 is no register. What it holds follows from a type:
 *   an integer, sampler or event   a uint64_t, as scalar_load() gives it
 *   a float                        a Lane
 *   a vector                       a Vector
 *   a pointer or an image          a Pointer
 *   a struct or union              a Pointer to an object that holds it */
typedef uint32_t Register;

typedef struct Object Object;

typedef struct {
    Object *object;       /* NULL for a null pointer */
    uint32_t generation;  /* the object's when the pointer was made; it dangles once they differ */
    uint32_t offset;      /* in bytes, as are the bounds */
    uint32_t low, high;   /* the array or member that it may move in */
    uint32_t restriction; /* the watched restrict pointer that it is based on, or 0 */
} Pointer;

/* A vector may be copied while some of its lanes have no value. */
typedef struct {
    uint16_t unset;   /* a bit for each such lane */
    uint16_t padding; /* those of them that were padding */
    Space space;      /* where they were read from */
} Gaps;

typedef struct {
    Gaps gaps;
    Lane lane[];
} Vector;

/* Unless noted, an instruction computes `to` from `a` and `b`. */
typedef enum {
    I_MOVE_WORD,
    I_MOVE, /* `number` bytes */

    /* Shortcuts for scalar integers. On overflow and the like they fall back on I_ARITHMETIC. */
    I_ADD_INT,
    I_SUB_INT,
    I_MUL_INT,
    I_ADD_UNSIGNED, /* `number` is the type's largest value, here and in the next three */
    I_SUB_UNSIGNED,
    I_MUL_UNSIGNED,
    I_SHL_UNSIGNED,
    I_SHR_UNSIGNED,
    I_DIV_NATURAL, /* of any type, if both operands are positive */
    I_REM_NATURAL,
    I_AND,
    I_OR,
    I_XOR,
    I_EQUAL,
    I_NOT_EQUAL,
    I_LESS, /* `number` is the sign bit for a signed type, else 0 */
    I_LESS_EQUAL,
    I_WRAP, /* `number` is the largest value of the type converted to */
    I_WRAP_SIGNED,
    I_NOTE_WIDE, /* a needs a 64-bit size_t if it is not an `scalar` */

    /* On `lanes` lanes of `scalar`. */
    I_ARITHMETIC,
    I_UNARY,
    I_COMPARE,
    I_TRUTH,
    I_CONVERT,     /* to the scalar in `number` */
    I_CONVERT_AS,  /* the same, saturated and rounded as the node says */
    I_REINTERPRET, /* as the node says */
    I_CHOOSE,      /* the lanes of a where c is negative, else those of b */
    I_MOVE_LANES,  /* as `lane_move` says */
    I_GET_LANE,    /* lane b of a */
    I_SET_LANE,    /* lane b of `to` becomes a */
    I_REQUIRE_SET, /* a is 0 if the node's variable has no value yet */
    I_REQUIRE_LANE,
    I_REQUIRE_ENUM, /* a must lie within the node's enum_low and enum_high */

    I_OFFSET,          /* pointer a, `op` b elements of `number` bytes */
    I_PART,            /* the `part` of what a points at */
    I_WIDEN,           /* a, free to move in its whole object if its bounds fit in a struct of `number` bytes */
    I_REQUIRE_ALIGNED, /* a, which is cast to a pointer to a type with an alignment of `number` */
    I_REQUIRE_LAYOUT, /* a, which is cast to a pointer to a type that holds no short pointer; `op` is set if its own did
                       */
    I_REQUIRE_SPACE,  /* the generic pointer a, which is cast to one into the Space in `number` */
    I_TO_SPACE,       /* the same for to_global and its kin */
    I_DISTANCE,
    I_COMPARE_POINTERS,
    I_IS_POINTER,
    I_ADDRESS_BITS, /* the bits of a that the mask in b selects; `op` is set if null is 0 on every device */
    I_FROM_INTEGER,
    I_RESTRICT, /* the restrict pointer `to` gets a value; its watches are known by register b; `op` is set if it sees a
                   barrier */

    /* These take the address from a, and have an `access`. */
    I_LOAD_INTEGER,
    I_STORE_INTEGER, /* stores b, like all stores */
    I_LOAD,
    I_STORE,
    I_COPY, /* from the address in b, which `source` describes */
    I_ZERO,
    I_SPOIL,  /* the bytes that a store to the `member` leaves unspecified become padding */
    I_FORGET, /* the object loses its contents */
    I_LEAVE,  /* the lifetimes of the `locals` end */

    I_JUMP, /* to `target` */
    I_JUMP_IF,
    I_JUMP_UNLESS,
    I_SWITCH,
    I_ENTER,  /* `to` becomes the path into a loop or call, from the path in a */
    I_REPEAT, /* a jump that starts another trip, and moves the path in `to` on */
    I_CALL,   /* the return address goes to `to`; `op` is set if the result is used */
    I_RETURN, /* to the address in a; `op` is set if there should have been a value */
    I_FINISH,
    I_REFUSE, /* the `refusal` holds if this is reached */

    /* Built-ins. A call has `arguments`, but for the first. */
    I_WORK_ITEM, /* the Builtin in `number`, of dimension a */
    I_PURE,
    I_VECTOR_ACCESS,
    I_ATOMIC,     /* `op` is set if the result is used; if that shows only later, c receives an AtomicEffect */
    I_USE_ATOMIC, /* the result that AtomicEffect a stands for is used, unless b is 0 */
    I_IMAGE,
    I_PRINTF,
    I_IMAGE_FENCE,
    I_MASK, /* `op` is set if only its truth matters, here and in the next */
    /* A call that waits for other work-items. a holds the path. If there is a b, it becomes 0 where the call gives no
     * value. If there is a c, it is the `to` of the I_SPLIT before it. */
    I_COLLECTIVE,
    I_SPLIT,         /* `to` becomes whether the whole sub-group is here, on the path in a; see lower/split.c */
    I_REQUIRE_VALUE, /* a is the b of the I_COLLECTIVE that gave the node's variable its value */

    /* Around operands whose order is open. a holds the Marks. */
    I_ORDER_BEGIN,
    I_ORDER_NEXT,
    I_ORDER_STORE,
    I_ORDER_END,
    I_LOG_VARIABLE, /* the `access` to the variable in register a; `op` is set for a write */

    /* Only with a trace. */
    I_BLOCK,   /* basic block `number` is entered, on the path in a */
    I_OBSERVE, /* the node has the value in a */
    I_OBSERVE_INTEGER,
} Opcode;

typedef struct {
    const Type *type;
    uint64_t size;
    uint32_t alignment;
    uint16_t lanes;     /* if only some lanes of a vector are meant: a bit for each */
    const Record *view; /* the outermost struct that the lvalue goes through, or NULL */
    const Field *field; /* the innermost member, if it is no struct and `view` is set */
    bool named;         /* the lvalue names a private variable, with no pointer between */
    bool unlogged;      /* no other operand can be in conflict with it */
    bool for_store;     /* a load of a vector that is stored again at once, with some lanes replaced */
    bool untyped;       /* any effective type will do, as through a union */
    bool half_bits;     /* by vload_half or vstore_half */
    bool initialises;   /* so the object may be const */
    bool is_volatile;
} Access;

typedef struct {
    uint64_t whole, offset, size;
    uint32_t alignment; /* of the whole */
} Part;

typedef struct {
    uint8_t count;
    uint8_t from_lanes, to_lanes; /* of the two types */
    uint8_t from[MAX_LANES], to[MAX_LANES];
    bool lenient; /* none of them needs to have a value */
} LaneMove;

typedef struct {
    const Record *record;
    const Field *field;
} Member;

typedef struct {
    uint64_t value;
    uint32_t target;
} SwitchCase;
typedef LIST(SwitchCase) SwitchTable; /* by value */

typedef struct {
    CheckVerdict verdict;
    const char *kind, *message;
} Refusal;

/* What an atomic did. */
typedef struct {
    const Node *call;
    Object *object;
    uint32_t offset;
    Combiner combiner;
    bool changed, open; /* the value; to a float that is not exact */
    uint64_t operand, replacement;
} AtomicEffect;

/* What has to be undone for a variable or compound literal when control leaves its block. */
typedef struct {
    Register object; /* points at it, if it is in memory */
    Register watch;  /* for a restrict pointer */
    bool forget;     /* a jump may come back past its declaration */
} Local;
typedef LIST(Local) LocalList;

/* Positions in a work-item's log of accesses. */
typedef struct {
    uint32_t first, current; /* where the first operand and the present one began */
} Marks;

typedef struct {
    uint8_t opcode; /* Opcode */
    uint8_t op;     /* Op, or a flag */
    uint8_t scalar; /* Scalar */
    uint8_t lanes;
    Register to, a, b;
    union {
        Register c;
        uint32_t target; /* an index into the instructions */
        const Access *source;
    };
    union {
        uint64_t number;
        const Access *access;
        const Part *part;
        const LaneMove *lane_move;
        const Member *member;
        const SwitchTable *cases;
        const LocalList *locals;
        const Refusal *refusal;
        const Register *arguments;
    };
    const Node *node;
} Instruction;

/* A variable or temporary that lives in memory. */
typedef struct {
    const Var *var; /* NULL for a temporary */
    const Type *type;
    Space space;
    const Function *function;
    Register pointer; /* always points at it */
    bool is_const;    /* a compound literal of a const type */
} ObjectPlan;

/* A register whose first word starts as `bits`. All others start as zeros. */
typedef struct {
    Register where;
    uint64_t bits;
} Preset;

typedef struct {
    bool wanted;
    uint32_t entry;
    Register *parameters;
    Register result, return_address;
    Register path; /* a hash of the calls and loop trips that led here */
} Routine;

typedef struct {
    LIST(Instruction) instructions;
    uint32_t finish; /* where a kernel returns to */
    uint32_t setup;  /* fills the __constant and __global variables */
    size_t frame_size;
    LIST(Preset) presets;
    LIST(ObjectPlan) objects;
    Routine *routines;  /* by function id */
    uint32_t *block_of; /* with a trace: by node id, its basic block; 0 if it is never launched */
    uint32_t blocks;
    unsigned spaces_restricted; /* a bit for the Space of each I_RESTRICT whose `op` is set */
    bool drops_const;           /* some cast takes const off what a pointer points at */
    bool *spins;                /* by node id, the atomics that a loop waits on; NULL if there is none */
    Combiner *retried_as;       /* by node id, what each loop of lower/retry.c amounts to; NULL if there is none */
} Code;

/* Of the kernels that the case launches, and what they call. */
Code *lower_case(Arena *arena, const Case *c, bool trace);

size_t register_size(const Type *type);
/* The lanes of the underlying vector that a swizzle or subscript means; 0 for any other expression. */
uint16_t selected_lanes(const Node *expression);
