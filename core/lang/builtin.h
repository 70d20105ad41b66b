/* The names and signatures of the built-in functions. What they compute is in core/check. */
#pragma once

#include "core/lang/type.h"

typedef enum {
#define BUILTIN(name, ...) BUILTIN_##name,
#include "core/lang/builtins.def"
#undef BUILTIN
    BUILTIN_COUNT
} Builtin;

typedef enum {
    GROUP_WORK_ITEM,
    GROUP_MATH,
    GROUP_NATIVE, /* accuracy is up to the device */
    GROUP_INTEGER,
    GROUP_COMMON,
    GROUP_GEOMETRIC,
    GROUP_RELATIONAL,
    GROUP_LOAD_STORE,
    GROUP_SYNC,
    GROUP_ASYNC,
    GROUP_ATOMIC,
    GROUP_SHUFFLE,
    GROUP_IMAGE,
    GROUP_PRINTF,
    GROUP_ID,    /* the work-item functions that OpenCL C 1.2 lacks */
    GROUP_SPACE, /* to_global and its kin */
    GROUP_MASK,  /* they make or read the mask of a ballot, each work-item for itself */
    /* The collectives, which pass values between work-items: */
    GROUP_VOTE,
    GROUP_BROADCAST,
    GROUP_PERMUTE,
    GROUP_REDUCE,
    GROUP_INCLUSIVE_SCAN,
    GROUP_EXCLUSIVE_SCAN,
} BuiltinGroup;

/* What a call does to memory. One that orders accesses counts as writing. */
typedef enum { MEMORY_NONE, MEMORY_READS, MEMORY_WRITES } MemoryEffect;

/* What a call has to do with other work-items. Those from PEERS_JOINS_GROUP on wait for them. */
typedef enum {
    PEERS_ALONE,
    PEERS_SEES_GROUP, /* its value depends on how the launch is cut into groups */
    PEERS_SEES_SUB_GROUP,
    PEERS_JOINS_GROUP, /* all of a group must make it together */
    PEERS_JOINS_SUB_GROUP,
    PEERS_JOINS_ACTIVE, /* it is made by those of a sub-group that happen to be there */
} Peers;

/* What a device needs to have the function. */
typedef enum {
    FEATURE_CL12,
    FEATURE_ATOM_BASE, /* for these two, the argument's width and address space pick the extension */
    FEATURE_ATOM_EXTENDED,
    FEATURE_HALF,
    FEATURE_CL20,
    FEATURE_READ_WRITE_IMAGES,
    FEATURE_GENERIC,
    FEATURE_PROGRAM_VARIABLES,
    FEATURE_COLLECTIVES,
    FEATURE_SUB_GROUPS,
    FEATURE_VOTE,
    FEATURE_BALLOT,
    FEATURE_SHUFFLE,
    FEATURE_SHUFFLE_RELATIVE,
    FEATURE_NON_UNIFORM,
    FEATURE_CLUSTERED,
    FEATURE_ROTATE,
    FEATURE_INTEL_SUB_GROUPS,
} Feature;

typedef struct {
    unsigned language; /* the first version in which the checker takes it: 120, 200 or 300 */
    const char *name;  /* as a device of OpenCL 3.0 lists it; NULL if every device with that version has it */
} FeatureInfo;

/* The orders and scopes that the checker takes. They are read and printed by name. */
typedef enum { MEMORY_RELAXED, MEMORY_ACQUIRE, MEMORY_RELEASE, MEMORY_ACQ_REL, MEMORY_SEQ_CST } MemoryOrder;
typedef enum {
    SCOPE_SUB_GROUP,
    SCOPE_WORK_GROUP,
    SCOPE_DEVICE,
    SCOPE_ALL_DEVICES,
    SCOPE_WORK_ITEM,
    SCOPE_COUNT
} MemoryScope;

/* How an atomic or a collective puts two values together. */
typedef enum {
    COMBINE_NONE,
    COMBINE_ADD,
    COMBINE_SUB,
    COMBINE_MUL,
    COMBINE_MIN,
    COMBINE_MAX,
    COMBINE_AND,
    COMBINE_OR,
    COMBINE_XOR,
    COMBINE_LOAD, /* keeps the first */
    COMBINE_EXCHANGE,
    COMBINE_COMPARE_EXCHANGE,
} Combiner;

typedef enum { ROUND_DEFAULT, ROUND_NEAREST_EVEN, ROUND_TO_ZERO, ROUND_UP, ROUND_DOWN } Rounding;

/* The values that Clang's headers give the CLK_ constants. The printer writes them by name. */
enum { FENCE_LOCAL = 1, FENCE_GLOBAL = 2, FENCE_IMAGE = 4, FENCE_ALL = 7 };
enum {
    SAMPLER_NORMALIZED = 1,
    SAMPLER_ADDRESS_MASK = 0xe,
    SAMPLER_ADDRESS_NONE = 0,
    SAMPLER_CLAMP_TO_EDGE = 2,
    SAMPLER_CLAMP = 4,
    SAMPLER_REPEAT = 6,
    SAMPLER_MIRRORED_REPEAT = 8,
    SAMPLER_NEAREST = 0x10,
    SAMPLER_LINEAR = 0x20,
};

typedef struct {
    const char *name;
    BuiltinGroup group;
    unsigned scalars;      /* bit (1 << Scalar) for each scalar that the generic type may have */
    const char *signature; /* see builtins.def */
    MemoryEffect memory;
    Peers peers;
    Feature feature;
    Combiner combiner;
} BuiltinInfo;

enum { MAX_BUILTIN_ARGUMENTS = 6 };

typedef struct {
    const Type *result;
    const Type *parameters[MAX_BUILTIN_ARGUMENTS];
    size_t count;
} Overload;

const BuiltinInfo *builtin_info(Builtin builtin);
const FeatureInfo *feature_info(Feature feature);
bool builtin_uses_sub_groups(Builtin builtin);
/* For a collective or a function of masks: whether it may give any int but 0 for true. */
bool builtin_gives_truth(Builtin builtin);
/* The letter of builtins.def for a parameter; '*' if the function has a rule of its own, or no such parameter. */
char builtin_letter(Builtin builtin, size_t parameter);
/* The name of a literal for a parameter with this letter, as "memory_scope_device"; NULL if it is no such constant. */
const char *builtin_constant_name(char letter, uint64_t value);
/* Takes "vstore_half4_rte" apart. `lanes` is 1 where the name has none. */
bool builtin_find(const char *name, Builtin *builtin, unsigned *lanes, Rounding *rounding);
const char *rounding_suffix(Rounding rounding); /* "_rte" */

/* The overload for a generic type, to generate calls from. False if there is none, or if it takes a pointer,
 * has a rule of its own, or is not in OpenCL C 1.2. */
bool builtin_instance(Builtin builtin, const Type *generic, Overload *out);
/* The overload that these arguments select, arrays already decayed. Scalar arguments may still need converting. */
bool builtin_select(Builtin builtin, unsigned lanes, const Type *const *arguments, size_t count, Overload *out);
