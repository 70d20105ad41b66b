#include "core/case/image_format.h"

const ChannelOrder channel_orders[CHANNEL_ORDER_COUNT] = {
    {{"r", "R", 0x10b0}, 1},
    {{"rg", "RG", 0x10b2}, 2},
    {{"rgba", "RGBA", 0x10b5}, 4},
};

const ChannelType channel_types[CHANNEL_TYPE_COUNT] = {
    {{"snorm_int8", "SNORM_INT8", 0x10d0}, SCALAR_CHAR, true},
    {{"snorm_int16", "SNORM_INT16", 0x10d1}, SCALAR_SHORT, true},
    {{"unorm_int8", "UNORM_INT8", 0x10d2}, SCALAR_UCHAR, true},
    {{"unorm_int16", "UNORM_INT16", 0x10d3}, SCALAR_USHORT, true},
    {{"char", "SIGNED_INT8", 0x10d7}, SCALAR_CHAR, false},
    {{"short", "SIGNED_INT16", 0x10d8}, SCALAR_SHORT, false},
    {{"int", "SIGNED_INT32", 0x10d9}, SCALAR_INT, false},
    {{"uchar", "UNSIGNED_INT8", 0x10da}, SCALAR_UCHAR, false},
    {{"ushort", "UNSIGNED_INT16", 0x10db}, SCALAR_USHORT, false},
    {{"uint", "UNSIGNED_INT32", 0x10dc}, SCALAR_UINT, false},
    {{"half", "HALF_FLOAT", 0x10dd}, SCALAR_HALF, false},
    {{"float", "FLOAT", 0x10de}, SCALAR_FLOAT, false},
};

const ChannelOrder *image_channel_order(const Buffer *image) {
    for (size_t i = 0; i < CHANNEL_ORDER_COUNT; i++)
        if (channel_orders[i].channels == image->channels) return &channel_orders[i];
    return NULL;
}

const ChannelType *image_channel_type(const Buffer *image) {
    for (const ChannelType *type = channel_types; type < channel_types + CHANNEL_TYPE_COUNT; type++)
        if (type->scalar == image->scalar && type->normalised == image->normalised) return type;
    return NULL;
}

bool image_set_format(Buffer *image, uint64_t order, uint64_t type) {
    size_t o = 0, t = 0;
    while (o < CHANNEL_ORDER_COUNT && channel_orders[o].id.api_value != order) o++;
    while (t < CHANNEL_TYPE_COUNT && channel_types[t].id.api_value != type) t++;
    if (o == CHANNEL_ORDER_COUNT || t == CHANNEL_TYPE_COUNT) return false;
    image->channels = channel_orders[o].channels;
    image->scalar = channel_types[t].scalar;
    image->normalised = channel_types[t].normalised;
    return true;
}

Scalar image_colour_scalar(const Buffer *image) {
    if (image->normalised || scalar_is_floating(image->scalar)) return SCALAR_FLOAT;
    return scalar_is_signed(image->scalar) ? SCALAR_INT : SCALAR_UINT;
}
