/* The image formats that a case can hold, with their names in a case file and in the API. */
#pragma once

#include "core/case/case.h"

typedef struct {
    const char *name;     /* "unorm_int8" */
    const char *api_name; /* "UNORM_INT8", without the CL_ */
    unsigned api_value;   /* of the CL_ constant, and of the CLK_ one */
} FormatName;

typedef struct {
    FormatName id;
    size_t channels;
} ChannelOrder;

typedef struct {
    FormatName id;
    Scalar scalar;
    bool normalised;
} ChannelType;

enum { CHANNEL_ORDER_COUNT = 3, CHANNEL_TYPE_COUNT = 12 };
extern const ChannelOrder channel_orders[CHANNEL_ORDER_COUNT];
extern const ChannelType channel_types[CHANNEL_TYPE_COUNT];

/* NULL if the image has no format of these. */
const ChannelOrder *image_channel_order(const Buffer *image);
const ChannelType *image_channel_type(const Buffer *image);
/* Gives it the format that the API's constants name. False if a case cannot hold that. */
bool image_set_format(Buffer *image, uint64_t order, uint64_t type);
/* What a kernel reads and writes it as: float, int or uint. */
Scalar image_colour_scalar(const Buffer *image);
