/* The types of OpenCL C on a 64-bit little-endian device. Types never change and are compared with
 * type_equal(). They carry no qualifiers of their own: those sit on the variable, the field or the pointer.
 * Typedefs are resolved on import, and an enum is its integer type. */
#pragma once

#include "core/base/text.h"

/* clang-format off */
typedef enum {
    SCALAR_BOOL,
    SCALAR_CHAR, SCALAR_UCHAR, SCALAR_SHORT, SCALAR_USHORT, SCALAR_INT, SCALAR_UINT, SCALAR_LONG, SCALAR_ULONG,
    SCALAR_HALF, /* without cl_khr_fp16 it can only be pointed at, for vload_half and vstore_half */
    SCALAR_FLOAT, SCALAR_DOUBLE,
    SCALAR_COUNT
} Scalar;
/* clang-format on */

/* No object is in the generic space; a pointer into it may point into any of the first three. */
typedef enum { SPACE_PRIVATE, SPACE_GLOBAL, SPACE_LOCAL, SPACE_CONSTANT, SPACE_GENERIC } Space;

enum { QUAL_CONST = 1, QUAL_VOLATILE = 2, QUAL_RESTRICT = 4 };
typedef unsigned Qualifiers;

enum { MAX_LANES = 16 };

typedef enum {
    TYPE_INVALID, /* of an expression that breaks the typing rules */
    TYPE_VOID,
    TYPE_SCALAR,
    TYPE_VECTOR,
    TYPE_POINTER,
    TYPE_ARRAY,
    TYPE_RECORD,
    TYPE_ATOMIC, /* atomic_int or atomic_uint: it has no value, and only its address can be used */
    TYPE_IMAGE,  /* image2d_t, or one with `slices` */
    TYPE_SAMPLER,
    TYPE_EVENT,
} TypeKind;

typedef enum { SLICES_NONE, SLICES_OF_3D, SLICES_OF_ARRAY } Slices;

typedef struct Type Type;

typedef struct {
    const char *name;
    const Type *type;
    Qualifiers qualifiers;
    size_t aligned; /* from the attribute, else 0 */
    bool packed;
    size_t offset; /* set by record_lay_out() */
} Field;

/* A struct or a union. It belongs to one program, whose edits may change it. */
typedef struct {
    const char *name; /* the tag; the printer makes it unique */
    bool is_union, packed;
    size_t aligned; /* from the attribute, else 0 */
    LIST(Field *) fields;
    size_t size, alignment; /* set by record_lay_out() */
} Record;

struct Type {
    TypeKind kind;
    Scalar scalar;         /* scalars, vectors and atomics */
    unsigned lanes;        /* 1 for a scalar; 2, 3, 4, 8 or 16 for a vector; else 0 */
    bool address_sized;    /* a ulong spelled size_t, or a long spelled ptrdiff_t */
    bool writable;         /* images: not __read_only */
    Slices slices;         /* images: only a __read_only one has any */
    bool read_write;       /* images: __read_write, and so writable too */
    const Type *target;    /* what a pointer points at; an array's element */
    Space space;           /* pointers: where the target lives */
    Qualifiers qualifiers; /* pointers: the target's */
    size_t length;         /* arrays */
    Record *record;
};

extern const Type *const type_invalid,
    *const type_void, *const type_bool, *const type_int, *const type_uint, *const type_long,
                                                                               *const type_ulong,
                                                                                   *const type_float,
                                                                                       *const type_size_t,
                                                                                           *const type_ptrdiff_t,
                                                                                               *const type_sampler,
                                                                                                   *const type_event;

const Type *type_scalar(Scalar scalar);
/* One lane gives the scalar; a count or scalar that no vector has gives type_invalid. */
const Type *type_vector(Scalar scalar, unsigned lanes);
/* type_invalid for a scalar other than int or uint. */
const Type *type_atomic(Scalar scalar);
const Type *type_image(bool writable);
const Type *type_read_write_image(void);
/* __read_only image2d_t, image3d_t or image2d_array_t */
const Type *type_image_of_slices(Slices slices);
const Type *type_pointer(Arena *arena, const Type *target, Space space, Qualifiers qualifiers);
const Type *type_array(Arena *arena, const Type *element, size_t length);
const Type *type_record(Arena *arena, Record *record);
/* "uint", "float4", "size_t"; NULL for any other name. */
const Type *type_named(const char *name);

bool type_equal(const Type *a, const Type *b);
/* A 3-vector is as large as a 4-vector. */
size_t type_size(const Type *type);
size_t type_alignment(const Type *type);
/* These three hold for scalars and for vectors. bool is an integer. */
bool type_is_numeric(const Type *type);
bool type_is_integer(const Type *type);
bool type_is_floating(const Type *type);
bool type_is_scalar_integer(const Type *type);
/* The innermost element of an array, else the type itself. */
const Type *type_element(const Type *type);

/* Sets offsets, size and alignment. Records that it contains must be laid out already. */
void record_lay_out(Record *record);
Field *record_add_field(Arena *arena, Record *record, const char *name, const Type *type);
size_t record_field_index(const Record *record, const Field *field); /* the field count if it is not there */

const char *scalar_name(Scalar scalar);
size_t scalar_size(Scalar scalar);
unsigned scalar_bits(Scalar scalar);
bool scalar_is_signed(Scalar scalar); /* char, short, int, long */
bool scalar_is_floating(Scalar scalar);
Scalar scalar_integer(size_t size, bool is_signed);
Scalar scalar_floating(size_t size); /* float, for a size that none has */
/* Integers travel as 64 bits, sign-extended if their type is signed. This wraps any value to that form. */
uint64_t scalar_wrap(Scalar scalar, uint64_t bits);
uint64_t scalar_min(Scalar integer);
uint64_t scalar_max(Scalar integer);
/* From and to memory. A float travels as its bit pattern, zero-extended. */
uint64_t scalar_load(Scalar scalar, const void *memory);
void scalar_store(Scalar scalar, void *memory, uint64_t bits);
/* Between a half, float or double and its bit pattern, rounding to nearest. */
double scalar_to_real(Scalar floating, uint64_t bits);
uint64_t scalar_from_real(Scalar floating, double real);

const char *space_name(Space space); /* "global" */
