/* The error conditions of each call, from the API specification's chapters on buffers, images and shared virtual
 * memory. A call that is wrongly admitted becomes a false report, so what they leave unclear is refused too. */
#include "core/case/call_rules.h"

#include "core/case/image_format.h"

#include <string.h>

enum { LARGEST_PATTERN = 128 };

typedef struct {
    const Case *c;
    const HostCommand *command;
    Error *error;
} Call;

#define REQUIRE(condition, ...)                                                                                        \
    do {                                                                                                               \
        if (!(condition)) return fail(call->error, STATUS_INVALID, __VA_ARGS__);                                       \
    } while (0)

static bool is_single(unsigned flags) {
    return (flags & (flags - 1)) == 0;
}

Status buffer_validate(const Buffer *buffer, Error *error) {
    const Call *call = &(Call){.error = error};
    unsigned flags = buffer->host_flags;
    unsigned taken = buffer->kind == BUFFER_OBJECT ? HOST_POINTER_FLAGS | HOST_ACCESS_FLAGS
                     : buffer->kind == BUFFER_SVM  ? HOST_FINE_GRAIN
                                                   : 0;
    REQUIRE(!(flags & ~taken), "%s cannot be %s", buffer->name, host_flag_words().at[__builtin_ctz(flags & ~taken)]);
    REQUIRE(is_single(flags & HOST_POINTER_FLAGS), "%s cannot be both use_host_ptr and alloc_host_ptr", buffer->name);
    REQUIRE(is_single(flags & HOST_ACCESS_FLAGS),
            "%s can be only one of host_readonly, host_writeonly and host_noaccess", buffer->name);
    REQUIRE(buffer->kind == BUFFER_OBJECT || !(buffer->readonly || buffer->writeonly || buffer_is_image(buffer)),
            "only a buffer or an image can be readonly or writeonly");
    return STATUS_OK;
}

static const Buffer *buffer_of(const Call *call, const Region *region) {
    return &call->c->buffers.at[region->buffer];
}

static bool is_mapping(const Call *call, const Region *region) {
    return region->view && command_making(call->c, region->view)->kind == COMMAND_MAP;
}

static Status require_on_device(const Call *call, const Region *region) {
    const CommandInfo *info = command_info(call->command->kind);
    const char *name = region_name(call->c, region);
    REQUIRE(!is_mapping(call, region), "%s is a mapping, which only memcpy and unmap take", name);
    REQUIRE(buffer_of(call, region)->kind != BUFFER_HOST, "%s is a host array, but the line is '%s %s'", name,
            info->word, info->usage);
    return STATUS_OK;
}

static Status require_host_array(const Call *call, const Region *region) {
    const CommandInfo *info = command_info(call->command->kind);
    REQUIRE(buffer_of(call, region)->kind == BUFFER_HOST, "%s is no host array, but the line is '%s %s'",
            region_name(call->c, region), info->word, info->usage);
    return STATUS_OK;
}

static Status require_host_access(const Call *call, const Region *region, bool writes) {
    unsigned barring =
        buffer_of(call, region)->host_flags & (HOST_NO_ACCESS | (writes ? HOST_ONLY_READS : HOST_ONLY_WRITES));
    REQUIRE(!barring, "the host may not %s %s, which is %s", writes ? "write" : "read", region_name(call->c, region),
            host_flag_words().at[__builtin_ctz(barring)]);
    return STATUS_OK;
}

static Status validate_in_image(const Call *call, const Region *region) {
    const char *name = region_name(call->c, region);
    Box whole = view_box(call->c, region->buffer, region->view);
    size_t extent[3] = {whole.width / image_pixel_size(buffer_of(call, region)), whole.rows, whole.slices};
    REQUIRE(!region->pitch[0] && !region->pitch[1], "the image %s takes no pitch; only the other side does", name);
    for (unsigned d = 0; d < 3; d++) {
        REQUIRE(region->origin[d] < extent[d] && call->command->size[d] <= extent[d] - region->origin[d],
                "the region reaches past the %zux%zux%zu pixels of %s", extent[0], extent[1], extent[2], name);
        REQUIRE(!region->view || call->command->size[d] == extent[d], "memcpy takes all of a mapped image, as %s is",
                name);
    }
    return STATUS_OK;
}

static Status validate_pitches(const Call *call, const Region *region, const Buffer *image, Box box) {
    const char *name = region_name(call->c, region);
    size_t row = region->pitch[0] ? region->pitch[0] : box.width, slice = region->pitch[1];
    size_t rows = image && image->image_type == IMAGE_1D_ARRAY ? 1 : box.rows;
    REQUIRE(row >= box.width, "the row pitch of %s is less than a row's %zu bytes", name, box.width);
    REQUIRE(!slice || slice / rows >= row, "the slice pitch of %s is less than %zu rows of %zu bytes", name, rows, row);
    REQUIRE(image || slice % row == 0, "the slice pitch of %s is no multiple of its row pitch, %zu", name, row);
    if (!image) return STATUS_OK;
    REQUIRE(!slice || (image->image_type != IMAGE_1D && image->image_type != IMAGE_2D),
            "a 1D or 2D image takes no slice pitch");
    /* By the specification its layers lie a slice pitch apart, but POCL, Intel's runtime and rusticl take the row
     * pitch. */
    REQUIRE(!slice || image->image_type != IMAGE_1D_ARRAY || slice == row,
            "a 1D array's slice pitch must be its row pitch, %zu", row);
    /* "Alignment of Application Data Types" */
    size_t pixel = image_pixel_size(image);
    REQUIRE((region->origin[0] | row | slice) % pixel == 0,
            "the offset and pitches of %s must be multiples of a pixel's %zu bytes", name, pixel);
    return STATUS_OK;
}

static Status validate_region(const Call *call, const Region *region) {
    const HostCommand *command = call->command;
    if (buffer_is_image(buffer_of(call, region))) return validate_in_image(call, region);
    const Buffer *image = command_image(call->c, command);
    const char *name = region_name(call->c, region);
    bool is_rect = command->flags & HOST_RECT;
    bool takes_pitch = is_rect || (image && (command->kind == COMMAND_READ || command->kind == COMMAND_WRITE));
    REQUIRE(takes_pitch || (!region->pitch[0] && !region->pitch[1]), "%s takes no pitch in this command", name);
    REQUIRE(is_rect || (!region->origin[1] && !region->origin[2]), "the offset in %s is one number of bytes", name);
    REQUIRE(is_rect || image || (command->size[1] == 1 && command->size[2] == 1), "the size is one number of bytes");
    REQUIRE(!is_rect || (!image && buffer_of(call, region)->kind != BUFFER_SVM),
            "only buffers and host arrays have rectangular transfers");
    Box box = command_box(call->c, command, region);
    TRY(validate_pitches(call, region, image, box));
    REQUIRE(box.end <= box.high, "the region reaches past the %zu bytes of %s", box.high - box.low, name);
    return STATUS_OK;
}

/* Whether each of a rectangle's rows ends within its row pitch, and its rows within its slice pitch. */
static bool is_unwrapped(const Region *region, Box box) {
    return region->origin[0] + box.width <= box.row_pitch &&
           region->origin[1] + box.rows <= box.slice_pitch / box.row_pitch;
}

/* The specification's own test ("Checking for Memory Copy Overlap") finds no overlap in any of these. */
static bool lie_apart(const Call *call, Box from, Box to) {
    const HostCommand *command = call->command;
    if (from.end <= to.start || to.end <= from.start) return true;
    if (!command_image(call->c, command) && !(is_unwrapped(&command->from, from) && is_unwrapped(&command->to, to)))
        return false;
    const size_t *a = command->from.origin, *b = command->to.origin;
    for (unsigned d = 0; d < 3; d++)
        if (a[d] + command->size[d] <= b[d] || b[d] + command->size[d] <= a[d]) return true;
    return false;
}

static Status validate_overlap(const Call *call) {
    const HostCommand *command = call->command;
    if (command->from.buffer != command->to.buffer) return STATUS_OK;
    Box from = command_box(call->c, command, &command->from), to = command_box(call->c, command, &command->to);
    const char *source = region_name(call->c, &command->from), *target = region_name(call->c, &command->to);
    if (command->from.view != command->to.view) {
        REQUIRE(from.high <= to.low || to.high <= from.low,
                "%s and %s share bytes, so nothing may be copied between them", source, target);
        return STATUS_OK;
    }
    REQUIRE(memcmp(command->from.pitch, command->to.pitch, sizeof command->to.pitch) == 0,
            "a copy within %s needs the same pitches on both sides", source);
    REQUIRE(lie_apart(call, from, to), "the source and the destination overlap in %s", source);
    return STATUS_OK;
}

static Status validate_copy(const Call *call) {
    const HostCommand *command = call->command;
    const Buffer *from = buffer_of(call, &command->from), *to = buffer_of(call, &command->to);
    TRY(require_on_device(call, &command->from));
    TRY(require_on_device(call, &command->to));
    REQUIRE(from->kind == to->kind, "no call copies between shared virtual memory and a buffer or image");
    if (buffer_is_image(from) && buffer_is_image(to)) {
        REQUIRE(images_share_format(from, to), "the images %s and %s differ in format", from->name, to->name);
        REQUIRE((from->image_type == IMAGE_1D_ARRAY) == (to->image_type == IMAGE_1D_ARRAY) || command->size[1] == 1,
                "the layers of a 1D array are not the rows of another image; copy them one by one");
    }
    return validate_overlap(call);
}

static Status validate_host_side(const Call *call, const Region *region, bool writes) {
    const Buffer *buffer = buffer_of(call, region);
    const char *name = region_name(call->c, region);
    if (is_mapping(call, region))
        REQUIRE(!writes || command_maps_for_writing(command_making(call->c, region->view)),
                "%s is mapped only for reading", name);
    else
        REQUIRE(buffer->kind == BUFFER_HOST || buffer->host_flags & HOST_FINE_GRAIN,
                "the host cannot reach %s; map it, or use read or write", name);
    return require_host_access(call, region, writes);
}

static Status validate_memcpy(const Call *call) {
    const HostCommand *command = call->command;
    TRY(validate_host_side(call, &command->from, false));
    TRY(validate_host_side(call, &command->to, true));
    REQUIRE(
        (buffer_of(call, &command->from)->kind == BUFFER_HOST || buffer_of(call, &command->to)->kind == BUFFER_HOST),
        "one side of a memcpy must be a host array");
    return validate_overlap(call);
}

static Status validate_fill(const Call *call) {
    const HostCommand *command = call->command;
    const Argument *pattern = &command->pattern;
    const Buffer *image = command_image(call->c, command);
    TRY(require_on_device(call, &command->to));
    if (image) {
        Scalar colour = image_colour_scalar(image);
        REQUIRE(pattern->kind == ARGUMENT_VALUE && pattern->type->scalar == colour && pattern->type->lanes == 4,
                "the colour for %s is written %s4(R, G, B, A)", image->name, scalar_name(colour));
        return STATUS_OK;
    }
    REQUIRE(pattern->kind == ARGUMENT_VALUE || pattern->kind == ARGUMENT_BYTES, "a pattern is a value, such as int(7)");
    REQUIRE(pattern->size > 0 && pattern->size <= LARGEST_PATTERN && is_single((unsigned)pattern->size),
            "a pattern has 1, 2, 4, 8, 16, 32, 64 or 128 bytes, not %zu", pattern->size);
    REQUIRE((command->to.origin[0] | command->size[0]) % pattern->size == 0,
            "the offset and the size must be multiples of the pattern's %zu bytes", pattern->size);
    return STATUS_OK;
}

static Status validate_map(const Call *call) {
    const HostCommand *command = call->command;
    unsigned flags = command->flags & HOST_MAP_FLAGS;
    TRY(require_on_device(call, &command->to));
    REQUIRE(flags && (flags == HOST_INVALIDATE || !(flags & HOST_INVALIDATE)),
            "a map is for read, write or both, or else invalidate");
    if (flags & HOST_MAP_READ) TRY(require_host_access(call, &command->to, false));
    return command_maps_for_writing(command) ? require_host_access(call, &command->to, true) : STATUS_OK;
}

static Status validate_sub_buffer(const Call *call) {
    const HostCommand *command = call->command;
    const Buffer *parent = buffer_of(call, &command->to);
    REQUIRE(!command->to.view && parent->kind == BUFFER_OBJECT && !buffer_is_image(parent),
            "only a buffer has sub-buffers, and %s is none", region_name(call->c, &command->to));
    REQUIRE(!((parent->readonly || command->flags & HOST_READONLY) &&
              (parent->writeonly || command->flags & HOST_WRITEONLY)),
            "with the flags of %s, the sub-buffer would be both readonly and writeonly", parent->name);
    return STATUS_OK;
}

static Status validate_kind(const Call *call) {
    const HostCommand *command = call->command;
    bool writes = command->kind == COMMAND_WRITE;
    switch (command->kind) {
    case COMMAND_WRITE:
    case COMMAND_READ:
        TRY(require_host_array(call, writes ? &command->from : &command->to));
        TRY(require_on_device(call, writes ? &command->to : &command->from));
        return require_host_access(call, writes ? &command->to : &command->from, writes);
    case COMMAND_COPY: return validate_copy(call);
    case COMMAND_MEMCPY: return validate_memcpy(call);
    case COMMAND_FILL: return validate_fill(call);
    case COMMAND_MAP: return validate_map(call);
    case COMMAND_SUB_BUFFER: return validate_sub_buffer(call);
    case COMMAND_MIGRATE: return require_on_device(call, &command->to);
    case COMMAND_RELEASE: return command->handle ? STATUS_OK : require_on_device(call, &command->to);
    case COMMAND_WAIT: REQUIRE(command->waits.count > 0, "wait needs an event"); return STATUS_OK;
    default: return STATUS_OK;
    }
}

Status call_validate(const Case *c, const HostCommand *command, Error *error) {
    const Call *call = &(Call){c, command, error};
    const CommandInfo *info = command_info(command->kind);
    REQUIRE(!(command->flags & ~info->flags), "%s cannot be %s", info->word,
            host_flag_words().at[__builtin_ctz(command->flags & ~info->flags)]);
    if (command_has(command, PART_SIZE)) {
        REQUIRE(command->size[0] && command->size[1] && command->size[2], "a size cannot be 0");
        const Region *regions[2];
        for (size_t i = 0, count = command_regions(command, regions); i < count; i++)
            TRY(validate_region(call, regions[i]));
    }
    return validate_kind(call);
}
