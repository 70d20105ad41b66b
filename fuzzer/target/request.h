/* What one -d or --compiler asks for, with the settings that follow it. target_spell() is the way back. */
#pragma once

#include "fuzzer/target/choose.h"

/* Either `device` or `place` is set. */
typedef struct {
    const char *spec;   /* the flag's value, with any path made absolute */
    const char *name;   /* from NAME=, or NULL */
    const char *device; /* a name to look up, such as pocl7 or pocl7+cbs */
    Target *place;      /* a file, a remote driver or a command, yet to be probed */
    TargetSettings settings;
} TargetRequest;
typedef LIST(TargetRequest) TargetRequestList;

/* [NAME=]DEVICE, [NAME=]FILE or [NAME=]DRIVER@COMMAND */
Status request_parse_device(Arena *arena, const char *spec, TargetRequest *out, Error *error);
Status requests_parse(Arena *arena, const TargetChoice *choice, TargetRequestList *out, Error *error);
