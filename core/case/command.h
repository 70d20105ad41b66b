/* Host commands: what a case asks of the OpenCL API besides launching. docs/host-commands.md describes their lines.
 *
 * Buffers exist from the start. Whatever else has a name (a queue, an event, a sub-buffer or a mapping) is made by a
 * command, which is also its only description, and later commands refer to it by a Handle. */
#pragma once

#include "core/case/case.h"

enum { MOST_COMMANDS = 1024 };

enum {
#define HOST_FLAG(name, word) HOST_BIT_##name,
#include "core/case/host_flags.def"
#undef HOST_FLAG
    HOST_FLAG_COUNT
};

enum {
#define HOST_FLAG(name, word) HOST_##name = 1 << HOST_BIT_##name,
#include "core/case/host_flags.def"
#undef HOST_FLAG
    HOST_POINTER_FLAGS = HOST_USE_PTR | HOST_ALLOC_PTR,
    HOST_ACCESS_FLAGS = HOST_ONLY_READS | HOST_ONLY_WRITES | HOST_NO_ACCESS,
    HOST_MAP_FLAGS = HOST_MAP_READ | HOST_MAP_WRITE | HOST_INVALIDATE,
};

/* The parts that a command's line may have, and so the fields of its HostCommand that count. */
enum {
    PART_FROM = 1 << 0,
    PART_TO = 1 << 1,
    PART_SIZE = 1 << 2,
    PART_PATTERN = 1 << 3,
    PART_NAME = 1 << 4,    /* it makes `handle`, which is its first word */
    PART_AS = 1 << 5,      /* it makes `handle`, which follows `as` */
    PART_SUBJECT = 1 << 6, /* it acts on `handle` */
    PART_QUEUE = 1 << 7,
    PART_WAITS = 1 << 8,
    PART_EVENT = 1 << 9,
    PARTS_OF_TRANSFER = PART_FROM | PART_TO | PART_SIZE,
    PART_EVENTS = PART_QUEUE | PART_WAITS | PART_EVENT, /* it is enqueued */
};

typedef enum {
#define COMMAND(kind, word, parts, flags, usage) COMMAND_##kind,
#include "core/case/commands.def"
#undef COMMAND
    COMMAND_KIND_COUNT
} CommandKind;

typedef struct {
    const char *word;
    unsigned parts, flags;
    const char *usage;
} CommandInfo;

/* The memory that one side of a command names. Numbers are as the API takes them. */
typedef struct {
    size_t buffer;    /* index in the case's buffers */
    Handle view;      /* a sub-buffer or a mapping of it; 0 for the buffer itself */
    size_t origin[3]; /* in pixels of an image; else in bytes, rows and slices */
    size_t pitch[2];  /* of rows and slices, in bytes; 0 where they lie side by side */
} Region;

struct HostCommand {
    CommandKind kind;
    unsigned flags; /* HOST_ flags */
    Region from, to;
    size_t size[3];   /* in pixels if either side is an image; else in bytes, rows and slices */
    Argument pattern; /* a value or bytes */
    Handle handle;    /* 0 in the release of `to.buffer` */
    Handle queue;     /* 0 for the default queue, which is in order */
    Handle event;     /* the one that it makes, or 0 */
    LIST(Handle) waits;
    uint32_t line;
};

const CommandInfo *command_info(CommandKind kind);
/* By bit. */
StringList host_flag_words(void);
bool command_has(const HostCommand *command, unsigned part);
/* Whether the host waits for this enqueued command. */
bool command_blocks(const HostCommand *command);
/* Whether the host may write to what this `map` gives. */
bool command_maps_for_writing(const HostCommand *map);
/* The command that makes the handle, or NULL. */
const HostCommand *command_making(const Case *c, Handle handle);
/* The launch of a `run`. */
Launch *command_launch(const Case *c, const HostCommand *run);
/* The sides that name memory, `from` first. Returns how many there are. */
size_t command_regions(const HostCommand *command, const Region *regions[2]);
/* The image on either side, or NULL. */
const Buffer *command_image(const Case *c, const HostCommand *command);
/* Whether it names the handle in any way but to make it. */
bool command_uses(const Case *c, const HostCommand *command, Handle handle);
/* Its line, without the //@. */
const char *command_text(Arena *arena, const Case *c, const HostCommand *command);
const char *handle_name(const Case *c, Handle handle);
const char *region_name(const Case *c, const Region *region);

/* Where a region lies in its buffer, in bytes. A number that would overflow is SIZE_MAX. */
typedef struct {
    size_t buffer;
    size_t start, end; /* of the first row, and after the last */
    size_t width, rows, slices, row_pitch, slice_pitch;
    size_t low, high; /* of the whole buffer, sub-buffer or mapping that is named */
} Box;

/* For a command without a size, all that the region names. */
Box command_box(const Case *c, const HostCommand *command, const Region *region);
/* All of a buffer, or of one of its sub-buffers or mappings. */
Box view_box(const Case *c, size_t buffer, Handle view);
/* The size that takes as much as both sides hold after their origins. */
void command_fit_size(const Case *c, HostCommand *command);

/* Editing. */

/* A new name: `stem` and a number. */
Handle case_add_handle(Arena *arena, Case *c, const char *stem);
/* Gives a case that only launches a `run` for each launch, so that others can go between. */
void commands_spell_out(Arena *arena, Case *c);
/* The way back, if the commands say nothing more. */
void commands_drop_if_plain(Case *c);
/* Deep copies of the original's commands and handles. */
void commands_copy(Arena *arena, Case *copy, const Case *original);
/* Puts the commands of `part` after those of `whole`, once all of these are complete. Call it before its buffers and
 * launches move there. */
void commands_append(Arena *arena, Case *whole, Case *part);
/* With its launch, if it is a `run`. */
void commands_remove(Case *c, size_t index);
/* The same, and the others do without what it made: they use the default queue or the parent buffer, or wait for what
 * it waited for. Those that cannot, which all come later, go too. */
void commands_drop(Arena *arena, Case *c, size_t index);
void command_drop_wait(HostCommand *command, Handle event);
/* Names the same bytes in the parent, if the region is in a sub-buffer. */
void region_leave_sub_buffer(const Case *c, Region *region);
bool commands_name_buffer(const Case *c, size_t buffer);
bool commands_release_buffer(const Case *c, size_t buffer);

/* Whether the API accepts each call, and each name is used while it lives. On failure `*line` says where. */
Status commands_validate(Arena *arena, const Case *c, uint32_t *line, Error *error);
