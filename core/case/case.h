/* A case: a program, its buffers, its launches and any other host commands. docs/case-format.md describes the file. */
#pragma once

#include "core/base/limits.h"
#include "core/base/pack.h"
#include "core/lang/parse.h"

enum { CASE_FORMAT_VERSION = 1 };

/* An `expect` line. */
typedef struct {
    uint8_t *data; /* as large as the buffer; NULL without such a line */
    bool *ignored; /* for each element, whether it is written `_` (any value); NULL if none is */
    double tolerance;
    bool in_ulps; /* else the tolerance is absolute */
    uint32_t line;
} Expectation;

/* `random(seed, low, high)`. The bounds are included, and are as scalar_load() gives them. */
typedef struct {
    uint64_t seed, low, high;
} RandomFill;

typedef enum {
    BUFFER_OBJECT, /* a cl_mem */
    BUFFER_HOST,   /* an array of the host's, for commands to read from and write to */
    BUFFER_SVM,    /* shared virtual memory */
} BufferKind;

typedef enum { IMAGE_2D, IMAGE_1D, IMAGE_3D, IMAGE_1D_ARRAY, IMAGE_2D_ARRAY } ImageType;

/* A buffer, or an image stored row by row. */
typedef struct {
    const char *name;
    Scalar scalar;
    size_t count; /* of scalars */
    bool readonly;
    bool writeonly;                 /* CL_MEM_WRITE_ONLY: a kernel may not read it */
    bool uninitialised;             /* the host never wrote it: `data` is zeros, which a kernel may not read */
    uint8_t *data;                  /* the initial contents */
    size_t width, height, channels; /* of an image, whose integer channels may have 8, 16 or 32 bits; else 0 */
    bool normalised;                /* a kernel sees the image's integers as floats from 0 or -1 to 1 */
    ImageType image_type;           /* the layers of a 1D array are its `height` */
    size_t depth;                   /* of a 3D image, or the layers of a 2D array; else 0 */
    BufferKind kind;
    unsigned host_flags; /* HOST_ flags; see command.h */
    Expectation expect;
    RandomFill random; /* the last such fill; the file says so for as long as it matches `data` */
} Buffer;

/* 1 + an index in a case's `handles`, or 0 for none. */
typedef uint32_t Handle;
typedef struct HostCommand HostCommand;

typedef enum {
    ARGUMENT_BUFFER, /* an image too */
    ARGUMENT_LOCAL,
    ARGUMENT_VALUE,
    ARGUMENT_BYTES,
    ARGUMENT_SAMPLER,
    ARGUMENT_NULL,
} ArgumentKind;

typedef struct {
    ArgumentKind kind;
    size_t buffer;    /* index in the case's buffers */
    Handle view;      /* a sub-buffer of that one, or 0 */
    const Type *type; /* of a value: a scalar or a vector */
    uint8_t *bytes;   /* of a value or a struct, as the kernel sees them */
    size_t size;      /* of `bytes`, or of local memory */
    unsigned sampler; /* SAMPLER_ flags */
} Argument;

typedef struct {
    const char *kernel;
    LIST(Argument) arguments;
    unsigned dimensions;
    size_t global[3], local[3], offset[3]; /* 1, 1 and 0 in unused dimensions */
    bool driver_picks_local;               /* then `local` means nothing */
    uint32_t line;
} Launch;

typedef struct {
    const char *path;    /* NULL for a generated case */
    const char *comment; /* the `//` lines that open the file, or NULL */
    const char *origin;  /* the `//@ origin` line: version, seed and mutation steps; or NULL */
    const char *options; /* as the case names them, or ""; case_build_options() gives those to send */
    StringList headers;  /* the names, without folders, of the files that #include took into the program */
    LIST(Buffer) buffers;
    LIST(Launch) launches;
    /* Empty if the case only launches, one launch after another. Else its n-th `run` is its n-th launch. */
    LIST(HostCommand) commands;
    StringList handles;        /* the names of what commands make; some may be unused */
    const char *expected_text; /* what `expect` lines say that the launches print, or NULL */
    Program *program;          /* NULL if `unsupported` */
    const char *unsupported;   /* the construct that the tree cannot hold, or NULL */
    uint32_t unsupported_line;
    SourceFault fault; /* set if `unsupported` is no gap of ours, but has no meaning that all compilers share */
    UnsupportedKernels left_out;  /* not copied */
    const char *source;           /* the file's text as UTF-8; NULL once the case is edited */
    bool source_portable;         /* `source` means the same to any driver; otherwise the printed tree is sent */
    const char *why_not_portable; /* then the reason: "it tests or uses cl_khr_fp16, which is up to the device" */
    bool source_extended;         /* `source` uses Clang's extensions, so refusing it is no fault */
    const char *source_warning;   /* a mistake in `source` that changes no result, or NULL */
    bool launch_guessed;          /* the file was a bare kernel, and buffers and launches are ours */
} Case;

typedef struct {
    Limits limits;
    StringList include_folders, defines; /* -I and -D */
    bool single_precision_constants;
} ReadOptions;

/* `options` may be NULL for the defaults. Errors start with "path:line: ". A bare kernel comes back with no
 * launches; see infer_launches(). */
Status case_parse(Arena *arena, const char *path, Bytes contents, const ReadOptions *options, Case **out, Error *error);
Status case_load(Arena *arena, const char *path, const ReadOptions *options, Case **out, Error *error);
/* The case as a self-contained file, from its tree. */
const char *case_print(Arena *arena, const Case *c);
/* Only the //@ lines. */
const char *case_print_directives(Arena *arena, const Case *c);
/* Of the printed program and its build options: all that a compiler sees. */
uint64_t case_program_hash(const Case *c);
/* The same, and of its host commands if it has any. */
uint64_t case_identity_hash(const Case *c);
Status case_save(const char *path, const Case *c, Error *error);

/* A deep copy. */
Case *case_clone(Arena *arena, const Case *c);
/* The same by way of a form that takes about a tenth of the memory. */
Packed case_pack(Arena *arena, const Case *c);
Case *case_unpack(Arena *arena, Packed packed);
/* A deep copy to edit: with the same node ids, but with no path, source, comment or `expect` lines. */
Case *case_derive(Arena *arena, const Case *c);
/* A copy with its own lists of buffers, launches and arguments, and no `expect` lines. It shares all else. */
Case *case_share_program(Arena *arena, const Case *c);
/* Whether there is anything to run. A bare kernel has nothing. */
bool case_has_work(const Case *c);
/* After an edit: resolves the program, and checks each launch against its kernel. STATUS_INVALID says why not. */
Status case_resolve(Arena *arena, Case *c, Error *error);
/* What no launch reaches, in the program's order. Types need no list: the tree keeps only those in use. */
typedef struct {
    LIST(Function *) functions;
    NodeList globals;
} Unused;

Unused case_unused(Arena *arena, const Case *c);
/* Drops the functions, constants and types that no launch reaches. If there were any, or the program came from
 * headers, `source` goes too, so that only the printed tree is left to show. Node ids change. */
void case_drop_unused(Arena *arena, Case *c);
/* One case that holds all their kernels and buffers and does their launches in order. Options are the first's. */
Case *case_concatenate(Arena *arena, const Case *const *cases, size_t count);

/* A zeroed buffer, with a number added to `name` if that is taken. Returns its index. */
size_t case_add_buffer(Arena *arena, Case *c, const char *name, Scalar scalar, size_t count);
/* No launch or command may use it. */
void case_remove_buffer(Case *c, size_t index);
/* Adds a parameter to a kernel, and the argument to each of its launches. */
void case_add_parameter(Arena *arena, Case *c, Function *kernel, Var *parameter, Argument argument);

size_t buffer_size(const Buffer *buffer);
size_t case_buffer_bytes(const Case *c);
bool buffer_is_image(const Buffer *buffer);
/* Whether a case that only launches can have it. */
bool buffer_is_plain(const Buffer *buffer);
size_t image_pixel_size(const Buffer *image);
/* Its depth or its layers, if it has a third dimension; else 1. */
size_t image_slices(const Buffer *image);
/* 0 unless it is an array. */
size_t image_layers(const Buffer *image);
bool images_share_format(const Buffer *a, const Buffer *b);
/* Existing elements stay; new ones repeat them. */
void buffer_resize(Arena *arena, Buffer *buffer, size_t count);
/* 0, 1, 2, ... wrapped to the type. */
void buffer_fill_iota(Buffer *buffer);
void buffer_fill_random(Buffer *buffer, RandomFill fill);
/* `lanes` holds one value for each lane, as scalar_load() gives them. */
Argument argument_value(Arena *arena, const Type *type, const uint64_t *lanes);
Argument argument_copy(Arena *arena, Argument argument);
size_t launch_work_items(const Launch *launch);
size_t launch_group_size(const Launch *launch);
/* Whether the last groups are smaller than the local size that it gives. */
bool launch_is_non_uniform(const Launch *launch);
/* One element as a case file spells it; it reads back to the same bits. */
const char *scalar_text(Arena *arena, Scalar scalar, uint64_t bits);

/* Sets the case's options from text for clBuildProgram, and adds its -D and -I to `read`, folders being relative to
 * the case's path. An option that the checker does not model is refused by name. */
Status case_set_options(Arena *arena, Case *c, const char *text, ReadOptions *read, Error *error);
#define OPTION_UNOPTIMISED "-cl-opt-disable"
/* Whether a build option, such as that one, is among the case's. */
bool case_has_option(const Case *c, const char *option);
/* The OpenCL C version that the case's -cl-std names, as 120, 200 or 300; 0 if it names none. */
unsigned case_language(const Case *c);
/* Gives a case that names no version -cl-std=CL3.0. */
void case_add_language(Arena *arena, Case *c);
/* Whether a local size need not divide the global one. */
bool case_allows_non_uniform_groups(const Case *c);
/* The options for clBuildProgram; "" for none. They are the case's own, less those that change no result and that a
 * conforming driver may refuse. A device must offer the case's Needs before it is sent them. */
const char *case_build_options(Arena *arena, const Case *c);
