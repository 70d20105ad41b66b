/* The typed tree that mutations, checker, reducer and printer share.
 *
 * The tree holds what the source says and nothing more: an implicit conversion is no node, but the difference
 * between a node's `type` and its `used_as`. So an edit just rearranges nodes, and program_resolve() then works
 * out all that follows (types, conversions, parents, ids) or says why the program is no longer valid. */
#pragma once

#include "core/lang/builtin.h"

typedef struct Node Node;
typedef struct Function Function;
typedef LIST(Node *) NodeList;

/* Names are for people only: references are pointers, and the printer renames what would clash. */
typedef struct {
    const char *name;
    const Type *type;
    Space space;
    Qualifiers qualifiers;
    size_t aligned; /* from the attribute, else 0 */
    bool is_string; /* it stands for a string literal, which may share its bytes with another */
    /* Set by program_resolve(): */
    uint32_t id;        /* index in program->vars */
    Function *function; /* NULL at program scope */
    Node *declaration;  /* NULL for a parameter */
    unsigned uses;      /* NODE_VARs that name it */
    bool assigned;      /* it or a part is the target of =, op=, ++ or -- */
    bool address_taken; /* by &, or by an array's decay other than for indexing */
} Var;
typedef LIST(Var *) VarList;

/* clang-format off */
typedef enum {
    OP_NONE,
    OP_ADD, OP_SUB, OP_MUL, OP_DIV, OP_REM, OP_AND, OP_OR, OP_XOR, OP_SHL, OP_SHR,
    OP_EQ, OP_NE, OP_LT, OP_LE, OP_GT, OP_GE,
    OP_LOGICAL_AND, OP_LOGICAL_OR, OP_COMMA,
    OP_PLUS, OP_NEGATE, OP_NOT, OP_COMPLEMENT,
    OP_PRE_INCREMENT, OP_PRE_DECREMENT, OP_POST_INCREMENT, OP_POST_DECREMENT,
    OP_COUNT
} Op;
/* clang-format on */

typedef enum {
    NODE_LITERAL,     /* bits, of named_type: a scalar, a sampler, or a null pointer or event */
    NODE_VAR,         /* var */
    NODE_UNARY,       /* op operand, for + - ! ~ */
    NODE_INCREMENT,   /* op operand, for ++ and -- */
    NODE_BINARY,      /* left op right */
    NODE_ASSIGN,      /* left = right, or left op= right */
    NODE_CONDITIONAL, /* cond ? then : otherwise */
    NODE_ADDRESS,     /* &operand */
    NODE_DEREF,       /* *operand */
    NODE_INDEX,       /* left[right]; left is a pointer, an array or (Clang's extension) a vector */
    NODE_MEMBER,      /* operand.field; p->f is (*p).f */
    NODE_SWIZZLE,     /* operand.s012: lane[0 .. lanes - 1]; lane 3 of a 3-vector comes from .hi or .odd */
    NODE_CAST,        /* (named_type)operand */
    NODE_CONVERT,     /* convert_<named_type><saturate><rounding>(operand) */
    NODE_REINTERPRET, /* as_<named_type>(operand) */
    NODE_VECTOR,      /* (named_type)(items); a single scalar fills every lane */
    NODE_CALL,        /* callee(items) */
    NODE_BUILTIN,     /* builtin<lanes><rounding>(items) */
    NODE_INIT_LIST,   /* {items}: fully braced, in order, the rest zero; a union's member is `field` or its first */
    NODE_COMPOUND_LITERAL, /* (named_type)operand, an init list */
    NODE_STATEMENT_VALUE,  /* ({ body }), with the value of its last item; a GNU extension */

    NODE_BLOCK,   /* { items }; an expression among them is a statement */
    NODE_DECLARE, /* var, or var = init */
    NODE_IF,      /* if (cond) then else otherwise; bodies are always blocks, and `otherwise` may be NULL */
    NODE_FOR,     /* for (init; cond; step) body; any of the three may be NULL, and init may be one NODE_DECLARE */
    NODE_WHILE,   /* while (cond) body */
    NODE_DO,      /* do body while (cond) */
    NODE_SWITCH,  /* switch (cond) body */
    NODE_CASE,    /* case bits: this and the next two are items of a block, not wrappers of a statement */
    NODE_DEFAULT,
    NODE_LABEL, /* label: */
    NODE_GOTO,  /* goto label */
    NODE_BREAK,
    NODE_CONTINUE,
    NODE_RETURN, /* return operand, which may be NULL */
    NODE_KIND_COUNT
} NodeKind;

enum { NODE_PARTS = 4 };
enum { UNROLL_FULLY = -1 };

struct Node {
    NodeKind kind;
    Op op;
    uint32_t line; /* in the user's file; 0 for a generated node */

    /* Children are these, where not NULL, and then the items. */
    union {
        Node *part[NODE_PARTS];
        struct {
            union {
                Node *operand, *left, *init;
            };
            union {
                Node *right, *cond;
            };
            union {
                Node *then, *step;
            };
            union {
                Node *otherwise, *body;
            };
        };
    };
    NodeList items;

    uint64_t bits; /* as scalar_load() gives them */
    const Type *named_type;
    Var *var;
    Field *field;
    Function *callee;
    const char *label;
    const char *string; /* a string literal among printf's arguments; no other stays a literal */
    Builtin builtin;
    Rounding rounding;
    bool saturate;
    unsigned lanes;
    uint8_t lane[MAX_LANES];
    int unroll;    /* loops: the count in #pragma unroll, UNROLL_FULLY, or 0 without one */
    bool is_const; /* a compound literal of a const type */
    /* Where the value comes from or goes to an enum, whose integer type each compiler picks: the values that every
     * choice treats alike. Both are 0 elsewhere. */
    int32_t enum_low, enum_high;

    /* Set by the constructors in build.h, and again by program_resolve(): */
    const Type *type;     /* type_void for a statement */
    const Type *used_as;  /* after promotion, conversion, array decay or widening to a vector; else `type` */
    const Type *computed; /* op=, ++ and --: the type that the operation is done in */

    /* Set by program_resolve() alone: */
    uint32_t id;        /* index in program->nodes; a new node has 0 */
    Node *parent;       /* NULL for a function's body and a program-scope declaration */
    Function *function; /* NULL at program scope */
    Node *target;       /* goto: its label; break, continue, case, default: their loop or switch */
};

enum {
    FUNCTION_STATIC = 1,
    FUNCTION_INLINE = 2,
    FUNCTION_NOINLINE = 4,
    FUNCTION_ALWAYS_INLINE = 8,
    FUNCTION_LINKED = 16,        /* program_files() gives it a file of its own */
    FUNCTION_LINKED_INLINE = 32, /* and the files that call it have an inline definition, not just a declaration */
};

struct Function {
    const char *name; /* launches find a kernel by it, so kernels' names are unique */
    const Type *result;
    VarList parameters;
    Node *body;
    bool is_kernel;
    unsigned attributes;         /* FUNCTION_ flags */
    size_t required_group[3];    /* reqd_work_group_size, or zeros */
    unsigned required_sub_group; /* intel_reqd_sub_group_size, or 0 */
    uint32_t line;
    /* Set by program_resolve(): */
    uint32_t id;    /* index in program->functions */
    unsigned calls; /* NODE_CALLs that name it */
};

typedef struct {
    NodeList globals;           /* NODE_DECLAREs in __constant or __global space, and samplers */
    LIST(Function *) functions; /* in any order */
    bool contraction_off;       /* #pragma OPENCL FP_CONTRACT OFF holds for the whole program */
    bool assumes_64_bit;        /* a constant was folded from the size of a pointer or of size_t */
    /* Set by program_resolve(): */
    NodeList nodes; /* by id, parents before children; at[0] is NULL */
    VarList vars;
    LIST(Record *) records; /* those in use, each after the ones that it contains */
    unsigned language;      /* the first version of OpenCL C that has all that it uses: 120, 200 or 300 */
    bool has_generic;       /* some pointer is generic, so those to private memory have to say so */
    bool prints;            /* it calls printf */
    bool has_state;         /* it has __global variables, which keep their values for as long as one build lives */
    bool has_halves;        /* it does more with a half than point at it, and so needs cl_khr_fp16 */
} Program;

/* Derives everything marked above. STATUS_INVALID, with the reason, for what an OpenCL C compiler would
 * refuse or what is only valid as an extension of Clang's. Where a scalar argument of an overloaded built-in has the
 * wrong type it adds the cast, since compilers find such calls ambiguous. A node must stand in one place only. */
Status program_resolve(Arena *arena, Program *program, Error *error);
/* A deep copy of a resolved program that shares nothing with it, and has the same ids. */
Program *program_clone(Arena *arena, const Program *program);
Function *program_function(const Program *program, const char *name);

const char *op_spelling(Op op);
bool op_is_comparison(Op op);
const char *node_kind_name(NodeKind kind);
