/* What cldiverge and its worker say to each other. Both link this file, so it uses nothing but libc.
 *
 * A frame is "CLD", the version, the kind and the payload's size, then the payload; numbers are little-endian.
 * One request is in flight at a time, so a crash, a hang or a line of driver output always belongs to a known
 * build, kernel or trial. Any number of notices may come before the reply. Decoding is safe on any bytes. */
#pragma once

#include "fuzzer/protocol/calls.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { PROTOCOL_VERSION = 2, FRAME_HEADER_SIZE = 12 };

typedef enum {
    /* Requests: */
    MESSAGE_SETUP,   /* setup: the first message, and the only request that gets no reply */
    MESSAGE_OPEN,    /* open */
    MESSAGE_BUILD,   /* build */
    MESSAGE_KERNEL,  /* text: create the kernel of this name */
    MESSAGE_TRIAL,   /* trial */
    MESSAGE_DUMPS,   /* endings: of file names; the results are a name and the contents for each such file */
    MESSAGE_RELEASE, /* drop the program and its kernels */
    /* Notices: */
    MESSAGE_WATCH,  /* watch: a request or a launch begins, and the clock with it */
    MESSAGE_PULSE,  /* still at it */
    MESSAGE_OUTPUT, /* text: what the driver printed */
    MESSAGE_FRAME,  /* frame: of a crash, innermost first */
    /* Replies: */
    MESSAGE_DEVICE, /* device */
    MESSAGE_DONE,   /* done */
    MESSAGE_FAILED, /* failed: the driver said no */
    MESSAGE_BROKEN, /* text: the worker cannot go on, and no case is to blame */
    MESSAGE_END,    /* end: the driver's process is gone */
    MESSAGE_KIND_COUNT
} MessageKind;

typedef struct {
    const char **at;
    uint64_t count;
} WireTexts;

/* The driver's environment, as VAR=VALUE. Later entries and lists win. */
typedef struct {
    WireTexts defaults; /* for variables that the worker did not inherit */
    /* A value may be {scratch}, the worker's private folder, or {startup-cache}, a folder that outlives the worker, and
     * that the driver can reach only until the device is open. */
    WireTexts fixed;
    WireTexts settings; /* the user's, taken literally */
} WireSetup;

/* How source reaches a driver. */
typedef enum {
    ROUTE_SOURCE, /* clBuildProgram */
    ROUTE_LINK,   /* clCompileProgram, then clLinkProgram */
    ROUTE_BINARY, /* built, saved as a binary, loaded and built again */
    ROUTE_SPIRV,  /* as a module from another compiler */
} Route;
enum { ROUTE_COUNT = ROUTE_SPIRV + 1 };

typedef struct {
    const char *options, *source;
    uint64_t route;        /* a Route */
    WireTexts other_files; /* to compile apart, and link with `source` */
    Blob module;           /* on the SPIR-V route */
    /* For a worker that opened no driver: the words to run, in which {in} and {out} stand for the files and a word &&
     * separates programs. If they leave SPIR-V in {out}, the validator is run too, and the module is the one result. */
    WireTexts command, validator;
} WireBuild;

typedef struct {
    Blob data;
    bool readonly, writeonly;
    uint64_t width, height, channel_order, channel_type; /* of an image, as OpenCL's constants; else 0 */
    bool read_and_written;                               /* some kernel takes the image as read_write */
    uint64_t image_type;                                 /* the same */
} WireBuffer;

typedef enum { WIRE_BUFFER, WIRE_LOCAL, WIRE_VALUE, WIRE_SAMPLER, WIRE_NULL } WireArgumentKind;

typedef struct {
    uint64_t kind;   /* a WireArgumentKind */
    uint64_t number; /* a buffer's index, or the size of local memory */
    Blob value;
    bool normalized;
    uint64_t addressing, filter;
} WireArgument;

typedef struct {
    const char *kernel;
    WireArgument *arguments;
    uint64_t argument_count;
    uint64_t dimensions, global[3], local[3], offset[3];
    bool driver_picks_local;
} WireLaunch;

typedef struct {
    WireBuffer *buffers;
    WireLaunch *launches;
    uint64_t buffer_count, launch_count;
    bool prints; /* then what the launches print is one more result, after the buffers */
    /* If there are calls, they do all the work; the launches only tell what to expect of the device. */
    WireCall *calls;
    uint64_t call_count, slot_count;
} WireTrial;

/* The device that the worker did open, in the driver's own words. For a compiler, only the machine and `library`. */
typedef struct {
    uint64_t device_count; /* of this library */
    const char *library, *platform, *platform_version, *name, *driver_version, *language, *os, *cpu;
    const char *extensions, *profile, *il_versions;
    WireTexts environment; /* the variables that were asked for, as VAR=VALUE */
    WireTexts features;    /* the optional ones of OpenCL C 3.0 */
    bool is_gpu, has_compiler, has_linker, little_endian, images, non_uniform_groups;
    uint64_t sub_group_sizes; /* the sum of those that a kernel may ask for; 0 if the driver does not say */
    uint64_t single_fp_config, half_fp_config; /* CL_FP_ bits */
    uint64_t languages;                        /* bit N for OpenCL C N.0 */
    uint64_t address_bits, group_size, group_extent[3];
    uint64_t local_bytes, constant_bytes, largest_buffer, parameter_bytes, printf_bytes, variable_bytes;
    uint64_t constant_arguments, read_images, write_images, samplers, image_width, image_height;
    uint64_t volume_extent, image_layers, sub_buffer_alignment; /* see Needs */
    bool out_of_order, coarse_svm, fine_svm, opencl_2_1;
} WireDevice;

typedef enum { END_EXITED, END_SIGNALLED, END_HUNG, END_OUT_OF_MEMORY, END_GARBLED } ExitCause;

typedef struct {
    MessageKind kind;
    uint64_t timeout_ms; /* of a request or a watch */
    uint64_t cpu_us;     /* of a reply: all that the driver's process and its children have used */
    union {
        const char *text;
        WireSetup setup;
        WireTexts endings;
        struct {
            const char *icd; /* "" for a compiler */
            uint64_t index;
            WireTexts programs;    /* of a compiler: each must be there */
            WireTexts caches_off;  /* VAR=VALUE to set once the device is open */
            WireTexts variables;   /* how the names of the variables to report start */
            uint64_t memory_bytes; /* 0 for the default */
        } open;
        WireBuild build;
        WireTrial trial;
        struct {
            uint64_t launch; /* 1 + its index; 0 before the first */
            uint64_t memory_bytes;
            uint64_t group_limit; /* CL_KERNEL_WORK_GROUP_SIZE, if this launch goes past it; else 0 */
        } watch;
        struct {
            uint64_t signal, offset;
            const char *library; /* "" for a kernel's own code */
            const char *symbol;  /* or "" */
        } frame;
        WireDevice device;
        struct {
            const char *log;
            Blob *results;
            uint64_t result_count;
            bool bloated; /* the process has grown enough to be worth replacing */
        } done;
        struct {
            const char *call, *log;
            const char *code; /* "CL_INVALID_VALUE" */
            bool past_limit;  /* the device lacks the resources, or said beforehand that it would */
            uint64_t signal;  /* that ended a compiler, or 0 */
        } failed;
        struct {
            uint64_t how;  /* an ExitCause */
            uint64_t code; /* the exit status or the signal */
        } end;
    };
    void *arrays; /* what decoding allocated */
} Message;

typedef enum { FRAME_PARTIAL, FRAME_WHOLE, FRAME_GARBAGE, FRAME_OTHER_VERSION } FrameState;

/* Looks at the start of a stream. Once the header is there, *frame_size is that of the whole frame. */
FrameState frame_state(const uint8_t *bytes, size_t size, size_t *frame_size);

/* Returns the frame's size, and writes it if it fits. Allocates nothing, so a signal handler may call it. */
size_t message_encode(const Message *message, uint8_t *out, size_t capacity);
/* Takes exactly one frame. Strings and blobs point into it; message_free() is due only on success. */
bool message_decode(const uint8_t *frame, size_t size, Message *out);
/* The same, with the message's arrays in zeroed memory from `allocate`. No message_free() is due. */
typedef void *Allocate(void *context, size_t size);
bool message_decode_with(const uint8_t *frame, size_t size, Allocate *allocate, void *context, Message *out);
void message_free(Message *message);
bool message_is_reply(MessageKind kind);
