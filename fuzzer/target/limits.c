/* Holds what a case needs against what a device offers. */
#include "fuzzer/target/target.h"

/* No device states how much private memory it has. CPU drivers put a whole group's on a thread's stack, and crash
 * past its end; that is a limit, not a bug. */
enum { PRIVATE_BYTES_A_GROUP = 2 << 20, PRIVATE_BYTES_A_WORK_ITEM = 256 << 10 };

static const char *missing_feature(const Needs *offers, const Needs *needs) {
    if (needs->doubles && !offers->doubles) return "doubles";
    if (needs->floats && !offers->floats) return "the full profile's floats";
    if (needs->longs && !offers->longs) return "64-bit integers";
    if (needs->images && !offers->images) return "images";
    if (needs->addresses_64_bit && !offers->addresses_64_bit) return "64-bit addresses";
    if (needs->narrow_stores && !offers->narrow_stores) return "stores of fewer than 32 bits";
    for (size_t i = 0; i < needs->extensions.count; i++)
        if (!strings_contain(offers->extensions, needs->extensions.at[i])) return needs->extensions.at[i];
    return NULL;
}

const char *target_lacks(Arena *arena, const Target *target, const Needs *needs) {
    const Needs *offers = &target->offers;
    const char *feature = missing_feature(offers, needs);
    if (feature) return string_format(arena, "the device lacks %s", feature);

    const struct {
        size_t needed, offered;
        const char *what;
    } limits[] = {
        {needs->group_size, offers->group_size, "work-items in a group"},
        {needs->group_extent[0], offers->group_extent[0], "work-items along a group's x"},
        {needs->group_extent[1], offers->group_extent[1], "work-items along a group's y"},
        {needs->group_extent[2], offers->group_extent[2], "work-items along a group's z"},
        {needs->local_bytes, offers->local_bytes, "bytes of local memory"},
        {needs->constant_bytes, offers->constant_bytes, "bytes of constant memory"},
        {needs->private_bytes, PRIVATE_BYTES_A_WORK_ITEM, "bytes of private memory in a work-item"},
        {needs->private_bytes * needs->group_size, PRIVATE_BYTES_A_GROUP, "bytes of private memory in a group"},
        {needs->largest_buffer, offers->largest_buffer, "bytes in one buffer"},
        {needs->parameter_bytes, offers->parameter_bytes, "bytes of arguments"},
        {needs->constant_arguments, offers->constant_arguments, "__constant arguments"},
        {needs->read_images, offers->read_images, "images to read"},
        {needs->write_images, offers->write_images, "images to write"},
        {needs->samplers, offers->samplers, "samplers"},
        {needs->image_width, offers->image_width, "pixels across an image"},
        {needs->image_height, offers->image_height, "pixels down an image"},
    };
    for (size_t i = 0; i < COUNT_OF(limits); i++)
        if (limits[i].needed > limits[i].offered)
            return string_format(arena, "the case needs %zu %s, and the limit is %zu", limits[i].needed, limits[i].what,
                                 limits[i].offered);
    return NULL;
}
