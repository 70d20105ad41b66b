/* What the files that turn a tree into Code share. */
#pragma once

#include "core/base/map.h"
#include "core/check/code.h"
#include "core/lang/query.h"

typedef uint32_t Label;

/* Where a variable lives. Most stay in a register, and never meet the memory model. */
typedef struct {
    Register where; /* its value, or a pointer to it */
    bool in_memory;
    bool bypassed;   /* a jump may enter its scope past its declaration */
    Register is_set; /* for a scalar declared without a value */
    Register watch;  /* for a restrict pointer */
    /* For an integer that keeps its first value, if that is not the same on every device: */
    Register atomic_effect; /* it is an atomic's result, which only matters once it is read */
    bool holds_address;     /* it is a pointer cast to an integer, and `where` holds the pointer */
    Register has_value;     /* for a scalar that keeps the result of a shuffle, which may have none */
} Storage;

/* What has to be undone when control leaves a block. */
typedef struct Scope {
    const Node *node;
    LocalList members;
    struct Scope *outer;
} Scope;

/* What an expression may do. The variables are sets of ids modulo 64, so they may claim too much. */
typedef struct {
    bool known;
    bool touches_memory, writes_memory;
    bool writes_here;    /* memory, in the expression itself and not in a function that it calls */
    bool writes_unnamed; /* through a pointer, or to memory that is not private */
    bool jumps;          /* out of a statement expression */
    uint64_t uses, changes;
} Effects;

/* For the nodes that jumps aim at. */
typedef struct {
    Label start, next, end;
    Register path;
    SwitchTable *cases;
    const Node *first_goto;  /* for a label */
    const Node *last_goto;   /* for a label: the last goto that jumps back to it */
    const Node *loop_end;    /* for an item of a block: the last goto from within the block back to or into it */
    const Node *next_target; /* the first label or case with a higher id */
    Register goto_path;      /* of the loop that those make */
    Register together;       /* for an `if` with an I_SPLIT */
    bool holds_target;       /* there is a label or a case somewhere below it */
} Anchor;

typedef struct {
    Register start;
    size_t size;
} Chunk;

/* How far the temporaries reach: they are used like a stack, whose room comes in chunks. */
typedef struct {
    size_t chunk, used;
} Height;

typedef struct {
    Arena *arena;
    const Program *program;
    Code *code;
    bool trace;
    unsigned language;
    Storage *storage; /* by variable id */
    Effects *effects; /* by node id */
    Anchor *anchors;  /* by node id */
    bool *is_read;    /* by variable id: its value is taken somewhere */
    LIST(uint32_t) labels;
    Map integers, reals; /* constants, by their bits */
    LIST(const Function *) wanted;

    /* Of the function at hand: */
    const Function *function;
    LIST(Chunk) chunks;
    Height height;
    Scope *scope;
    Register path;
    uint32_t block;
    unsigned logging; /* how many Sequences are open */
} Lowering;

/* builder.c */
void emit(Lowering *l, Opcode opcode, const Node *node, Instruction operands);
/* The same, into a new temporary of the type, which it returns. */
Register emit_value(Lowering *l, Opcode opcode, const Node *node, const Type *type, Instruction operands);
void emit_move(Lowering *l, const Type *type, Register to, Register from);
void emit_jump(Lowering *l, Opcode opcode, const Node *node, Register a, Label label);
void emit_refusal(Lowering *l, const Node *node, CheckVerdict verdict, const char *kind, const char *message);
Label label_new(Lowering *l);
void label_place(Lowering *l, Label label);
void labels_resolve(Lowering *l);
Register register_permanent(Lowering *l, size_t size);
Register register_temporary(Lowering *l, const Type *type);
Register register_integer(Lowering *l, uint64_t bits);
Register register_real(Lowering *l, uint64_t bits);
/* A new object in memory; returns the register that points at it. */
Register register_object(Lowering *l, const Var *var, const Type *type);
void trace_reached(Lowering *l, const Node *node);
void trace_value(Lowering *l, const Node *node, Register value);

/* storage.c */
Storage *storage_of(Lowering *l, const Var *var);
/* The pointer that the node casts to a 64-bit integer, or NULL. */
const Node *pointer_cast_by(const Node *node);

/* place.c */
typedef struct Place {
    const Node *node;
    Register where; /* the value, or its address */
    bool in_memory;
    const Var *var; /* if it is one, and in a register */
    Access access;
    struct Place *whole;   /* what it is a member, an element or some lanes of; else NULL */
    const Field *field;    /* for a member */
    const LaneMove *lanes; /* for a swizzle */
    Register lane;         /* for a subscript of a vector */
} Place;

Place *place_of_variable(Lowering *l, const Node *node, const Var *var);
Place *place_of_object(Lowering *l, const Node *node, const Type *type, Register pointer);
Place *place_of_member(Lowering *l, const Node *node, Place *whole, const Field *field);
Place *place_of_elements(Lowering *l, Place *array, size_t first, const Type *type);
/* Any expression has one, though only an lvalue's may be written. */
Place *lower_place(Lowering *l, const Node *node);
Register place_address(Lowering *l, const Place *place);
Register place_read(Lowering *l, const Place *place);
void place_write(Lowering *l, const Place *place, Register value);
void place_copy(Lowering *l, const Place *to, const Place *from);
void place_zero(Lowering *l, const Place *place);

/* expression.c */
/* The value as its own `type`; an array gives its address. */
Register lower_value(Lowering *l, const Node *node);
/* The value as it is `used_as`. */
Register lower_operand(Lowering *l, const Node *node);
Register lower_as(Lowering *l, const Node *node, const Type *type);
/* For a value of the node, if that has enum_low and enum_high. */
void emit_enum_limits(Lowering *l, const Node *node, Register value);
void lower_discarded(Lowering *l, const Node *node);
/* Jumps to the label if the condition's truth is `when`. */
void lower_branch(Lowering *l, const Node *condition, bool when, Label label);

/* operator.c */
Register emit_conversion(Lowering *l, const Node *node, Register value, const Type *from, const Type *to);
/* 1 or 0, for a scalar or a pointer. */
Register emit_truth(Lowering *l, const Node *node, Register value, const Type *type);
Register emit_arithmetic(Lowering *l, const Node *node, Op op, const Type *type, Register a, Register b);
Register emit_comparison(Lowering *l, const Node *node, Op op, const Type *type, Register a, Register b);
Register emit_address_bits(Lowering *l, const Node *node, Register pointer, Space space, uint64_t mask);
Register emit_offset(Lowering *l, const Node *node, Op op, const Type *element, Register pointer, Register index,
                     const Type *index_type);
void emit_note_wide(Lowering *l, const Node *node, const Type *type, Register value);

/* unstable.c */
/* An alignment test or a distance, of addresses as integers; 0 if the node is neither. */
Register lower_address_arithmetic(Lowering *l, const Node *node);
Register lower_kept_address(Lowering *l, const Node *variable);
/* False if the value only ever reaches variables that nothing reads, and calls whose result is dropped. */
bool value_is_used(const Lowering *l, const Node *expression);
/* These do nothing unless the node is a variable with an atomic_effect. */
void use_atomic_variable(Lowering *l, const Node *node);
void use_atomic_factor(Lowering *l, const Node *node, Register other_factor);

/* spin.c */
/* Whether a loop does nothing but repeat this atomic until its result is to its liking. */
bool atomic_spins(const Node *call);

/* retry.c: of a call to an atomic. */
/* Whether it is a compare-exchange that a loop repeats until it succeeds, doing nothing else. */
bool atomic_is_retried(const Node *call);
/* The one update that this loop amounts to, or COMBINE_NONE. */
Combiner atomic_retried_as(const Node *call);
/* Whether it only loads the first guess of such a loop. */
bool atomic_is_first_guess(const Node *call);

/* split.c */
/* The `if` at which a whole sub-group may split, for a part of it to make this call; else NULL. */
const Node *split_point_of(const Node *call);
/* Before each `if`. */
void lower_split(Lowering *l, const Node *branch);

/* assignment.c */
Register lower_assignment(Lowering *l, const Node *node, bool wanted);
Register lower_increment(Lowering *l, const Node *node, bool wanted);
void lower_initialiser(Lowering *l, Place *place, const Node *value);

/* call.c */
Routine *routine_of(Lowering *l, const Function *function);
Register lower_call(Lowering *l, const Node *node, bool wanted);
Register lower_builtin(Lowering *l, const Node *node, bool wanted);

/* statement.c */
void scope_open(Lowering *l, Scope *scope, const Node *node);
void scope_close(Lowering *l);
/* For a variable whose value has just been put in `pointer`. */
void lower_restriction(Lowering *l, const Node *node, const Var *var, Register pointer);
/* For a goto that jumps back: the label, or what holds it, in the innermost block that holds the goto too. */
const Node *goto_loop_head(const Node *jump);
/* Gives a path to each loop of the function that a jump may enter in the middle. */
void lower_side_entries(Lowering *l);
void lower_statement(Lowering *l, const Node *node);
Register lower_statement_value(Lowering *l, const Node *node, bool wanted);

/* order.c: operands that a compiler may evaluate in any order. */
typedef struct {
    const Node *node;
    Register marks; /* 0 if the order plainly cannot matter */
} Sequence;

Sequence sequence_begin(Lowering *l, const Node *node);
/* The same for an initialiser list, whose own stores are operands too if its items may reach the variable. */
Sequence sequence_begin_list(Lowering *l, const Node *list);
/* After each operand. */
void sequence_next(Lowering *l, Sequence sequence);
/* After the store of an assignment. */
void sequence_store(Lowering *l, Sequence sequence);
void sequence_end(Lowering *l, Sequence sequence);
