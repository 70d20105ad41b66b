/* Our types as the protocol's: plain buffers and launches, with OpenCL's own constants. */
#pragma once

#include "core/case/case.h"
#include "fuzzer/protocol/protocol.h"

/* It points into the case. */
WireTrial wire_trial(Arena *arena, const Case *c, const char *kernel_suffix);
WireTexts wire_texts(StringList texts);
