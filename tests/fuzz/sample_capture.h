/* A record of the capture layer with every kind of argument. */
#pragma once

#include "core/base/status.h"
#include "fuzzer/protocol/protocol.h"

#include <CL/cl.h>

enum { SAMPLE_CAPACITY = 4096 };

/* It is sound if `image`, the second buffer's number, and `dimensions` are both 1. Returns its size. */
static inline size_t sample_capture(uint64_t image, uint64_t dimensions, uint8_t out[SAMPLE_CAPACITY]) {
    static const uint8_t data[16] = {1, 2, 3};
    WireBuffer buffers[] = {
        {.data = {data, sizeof data}},
        {.data = {data, sizeof data}, .width = 2, .height = 2, .channel_order = CL_R, .channel_type = CL_FLOAT},
    };
    WireArgument arguments[] = {
        {.kind = WIRE_BUFFER},
        {.kind = WIRE_BUFFER, .number = image},
        {.kind = WIRE_LOCAL, .number = 8},
        {.kind = WIRE_VALUE, .value = {data, 4}},
        {.kind = WIRE_SAMPLER, .addressing = CL_ADDRESS_CLAMP, .filter = CL_FILTER_NEAREST},
    };
    WireLaunch launch = {
        "k", arguments, COUNT_OF(arguments), .dimensions = dimensions, .global = {4, 1, 1}, .local = {2, 1, 1}};
    const Message parts[] = {
        {.kind = MESSAGE_KERNEL, .text = "/"},
        {.kind = MESSAGE_BUILD,
         .build = {.options = "-D N=\"1\" -I x",
                   .source = "kernel void k(global int *p, image2d_t i, local int *l, int n, sampler_t s) {}"}},
        {.kind = MESSAGE_TRIAL, .trial = {buffers, &launch, .buffer_count = COUNT_OF(buffers), .launch_count = 1}},
    };
    size_t size = 0;
    for (size_t i = 0; i < COUNT_OF(parts); i++) size += message_encode(&parts[i], out + size, SAMPLE_CAPACITY - size);
    return size;
}
