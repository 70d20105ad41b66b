/* A case with host commands as C calls: those that create its memory, the commands' own, and those that wait for all,
 * read the results back and release what is left. The worker makes them, and repro.c spells them out. */
#pragma once

#include "core/case/command.h"
#include "fuzzer/protocol/calls.h"

/* A slot as a variable of repro.c. */
typedef struct {
    const char *type; /* NULL for those that exist before the first call */
    const char *name;
} CallSlot;

typedef struct {
    LIST(WireCall) calls;
    LIST(CallSlot) slots;
    size_t *starts; /* for each command, and for the end of the last, the index of a call */
} CallList;

/* The results point into the case. */
CallList calls_of_case(Arena *arena, const Case *c, const char *kernel_suffix);
/* The function that does the command's work. */
CallName command_call(const Case *c, const HostCommand *command);
const char *call_name(CallName name);
/* A CL_MEM_OBJECT_ constant. */
unsigned image_api_type(const Buffer *image);
