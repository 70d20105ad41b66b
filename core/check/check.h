/* The checker: runs a case on the tree and says whether the specification gives it a result, and which. */
#pragma once

#include "core/case/case.h"
#include "core/check/printed.h"

typedef enum { CHECK_DEFINED, CHECK_UNDEFINED, CHECK_NOT_COMPARABLE, CHECK_UNSUPPORTED } CheckVerdict;

/* Why a case is not admitted. */
typedef struct {
    const char *kind;    /* "signed-overflow"; docs/checker.md lists them */
    const char *message; /* one sentence with the values involved */
    uint32_t line;
    uint32_t other_line; /* a race's other access; else 0 */
    bool in_command;     /* the host commands are the cause, and not a kernel */
    bool in_work_item;   /* it arose while one ran, and the next two say which */
    size_t launch;
    size_t work_item[3];
    /* For an access out of bounds, so that a guessed launch can be mended: */
    bool past_argument;  /* it ran past the end of the memory that an argument gave */
    size_t argument;     /* that argument's index */
    size_t bytes_wanted; /* the size that would have been enough for this access */
} Problem;

/* What only some drivers let the host do. */
enum {
    CAN_REORDER = 1,
    CAN_SHARE_MEMORY = 2,
    CAN_SHARE_FINELY = 4,
    CAN_OPENCL_2_1 = 8,
    CAN_LINK = 16,
    CAN_HOLD_COMMANDS = 32
};

/* What a device must have to run the case. */
typedef struct {
    bool doubles, images, addresses_64_bit;
    bool floats;              /* as the profile that the case was checked for has them */
    bool halves;              /* that round to nearest and have infinities; cl_khr_fp16 is among the extensions */
    bool longs;               /* size_t is no long */
    bool rounded_divide_sqrt; /* CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT, without which its build option is refused */
    unsigned language;        /* the OpenCL C version that its -cl-std names, as 120, 200 or 300; else 0 */
    bool narrow_stores;       /* of fewer than 32 bits */
    bool non_uniform_groups;
    unsigned sub_group_sizes; /* the sum of the distinct ones that kernels ask for, each a power of two */
    StringList extensions;    /* others, and the optional features of OpenCL C 3.0, by name */
    size_t group_size, group_extent[3];
    size_t local_bytes, constant_bytes, private_bytes, largest_buffer, parameter_bytes;
    size_t variable_bytes; /* of the largest __global variable */
    size_t printf_bytes;   /* a generous bound on what one launch puts in the device's printf buffer */
    size_t constant_arguments, read_images, write_images, samplers, image_width, image_height;
    size_t volume_extent, image_layers; /* the longest side of a 3D image; the most layers of an array */
    unsigned host_abilities;            /* CAN_ flags */
    /* A power of two that divides the origin of each sub-buffer, or 0 if all are 0. Of a device, the least that it
     * takes. */
    size_t sub_buffer_alignment;
} Needs;

/* A number in a result that may have more than one value: a float, or an integer that depends on one. */
typedef struct {
    size_t offset; /* in bytes */
    Scalar scalar;
    double low, high; /* both allowed; low > high if only a NaN is */
    bool may_be_nan;
} OpenValue;

bool open_value_is_unbounded(const OpenValue *value);

#define WRITER_IS_HOST UINT32_MAX

/* The final contents that the specification allows for one buffer. */
typedef struct {
    size_t size;
    uint8_t *bytes;       /* one allowed result */
    bool *ignored;        /* for each byte, whether anything may stand there, as in padding; NULL if nowhere */
    LIST(OpenValue) open; /* by offset */
    uint32_t
        *writer; /* with a trace: for each byte, 1 + the linear global id that last stored it, WRITER_IS_HOST, or 0 */
} Allowed;

/* With a trace: whether any launch or command stored to the buffer. */
bool allowed_is_written(const Allowed *allowed);

/* What one node did, over all launches and work-items. Every statement and expression has one. */
typedef struct {
    uint64_t runs; /* 0: dead for these inputs. A loop's trips are the runs of its body. */
    /* The work-items of each group reached it equally often, and in the same trips of the loops around it:
     * a barrier may stand here. */
    bool convergent;
    /* For an expression of numeric `type` whose value was taken (before conversion to `used_as`): */
    bool has_value;
    bool constant;         /* it always had the same exact value */
    const uint64_t *first; /* the first value, lane by lane, as scalar_load() gives them */
    uint64_t low, high;    /* integers: the extremes over all lanes, in the order of their type */
    bool inexact;          /* floats: it could have had more than one value */
} NodeTrace;

typedef struct {
    CheckVerdict verdict;
    Problem problem;  /* unless defined */
    Needs needs;      /* whatever the verdict, if there is a tree */
    Allowed *allowed; /* if defined: one for each buffer */
    Printed printed;  /* if defined */
    NodeTrace *trace; /* if defined and asked for: by node id */
    Problem warning;  /* if defined and it has a kind: a doubt that CheckOptions let pass */
    /* If defined: the buffer elements that the launches write, padding apart; and those of them with a bounded right
     * answer. Printed text counts as one. A device that agrees on no compared element has shown nothing. */
    size_t elements, compared;
    bool has_paths; /* a comparison or a conversion was open, so the verdict may rest on Limits.paths */
    uint64_t steps;
    uint64_t longest_work_item; /* the most loop trips that one work-item made in one launch */
} Check;

/* Told now and then, during long work, what share of it is done. `task` is "checking" or "guessing a launch for". */
typedef void CheckProgress(const char *task, const char *kernel, double done);

typedef struct {
    Limits limits;
    CheckProgress *progress; /* may be NULL */
    bool trace;
    /* Bounds floats by the embedded profile, for a device with CL_FP_ROUND_TO_NEAREST and CL_FP_INF_NAN. */
    bool embedded_profile;
    /* Racing stores of one constant only draw a warning. This is for a user's own case: every real device gives that
     * value, but a maintainer would decline a finding that rests on it. */
    bool admit_same_value_races;
} CheckOptions;

/* The case must be resolved, and is not changed. Only `out` stays in the arena. Safe to call from any thread. */
void check_case(Arena *arena, const Case *c, const CheckOptions *options, Check *out);
const char *check_verdict_name(CheckVerdict verdict); /* "not-comparable" */

/* An element, of the buffer's own type, whose value is not allowed. */
typedef struct {
    size_t buffer, index;
    uint64_t expected, actual; /* as scalar_load() gives them */
    const OpenValue *range;    /* if more than `expected` was allowed */
} Difference;

typedef struct {
    size_t total;           /* wrong printed text counts as one, and is not listed */
    const char *printed;    /* if it is wrong, see printed_contrast(); else NULL */
    LIST(Difference) first; /* at most MAX_DIFFERENCES */
} Differences;

enum { MAX_DIFFERENCES = 64 };

/* How many elements of buffers differ, leaving the printed text aside. */
static inline size_t differing_elements(const Differences *differences) {
    return differences->total - (differences->printed != NULL);
}

/* Holds a device's final buffers against what a defined case allows. */
Differences check_compare(Arena *arena, const Case *c, const Check *check, const Bytes *results);
/* Adds to them if the text is not allowed. `source` is as for printed_contrast(). */
void check_compare_printed(Arena *arena, const Check *check, const char *source, Bytes text, Differences *differences);
/* Where the case's `expect` lines name a value that a defined case does not allow; `actual` is the checker's. Where
 * any value is allowed, a line must come near the one that IEEE 754 gives. */
Differences check_expectations(Arena *arena, const Case *c, const Check *check);
/* How many elements have an `expect` value that no device can be held to, since any value is allowed there. */
size_t check_untestable_expectations(const Case *c, const Check *check);
/* Gives every buffer that may be written an `expect` line from a defined case's result; the printed text too, if it
 * is exact. */
void check_set_expectations(Arena *arena, Case *c, const Check *check);
