/* The toolkit of the command-* mutations. They put a command anywhere, and list_mend_order() then adds the events and
 * waits that it needs. They never write to a buffer's `data`, which many lists share. */
#pragma once

#include "core/case/command.h"
#include "generators/site.h"

enum { SUB_BUFFER_ALIGNMENT = 128 }; /* the least that a device of the full profile may ask for */

/* From 0 to `most`: often an end, or beside a power of two. */
size_t draw_edge(Rng *rng, size_t most);
/* A place in the list, which is spelled out first. */
size_t list_draw_place(Edit *edit);
/* One of the commands that pass the test, or NULL. */
HostCommand *list_draw_command(Edit *edit, bool (*test)(const Case *c, const HostCommand *command));
size_t list_index(const Edit *edit, const HostCommand *command);
/* Of this kind, and blocking or not by chance if it has the choice. */
HostCommand list_new_command(Edit *edit, CommandKind kind);
/* At `*place`, which moves past it. */
void list_add(Edit *edit, size_t *place, HostCommand command);
/* The command's event, which it is given if it has none. */
Handle list_event_of(Edit *edit, HostCommand *command);
/* A queue that exists before the place; a new one moves the place on. */
Handle list_draw_queue(Edit *edit, size_t *place);
/* Orders each two commands that need it. Every mutation ends with this. False if the host would wait for ever. */
bool list_mend_order(Edit *edit);

/* memory.c */

/* Bytes of random data. */
size_t list_add_bytes(Edit *edit, BufferKind kind, size_t size);
/* A new image of any type; of any format, or that of `like`. */
size_t list_add_image(Edit *edit, const Buffer *like);
/* A buffer, a sub-buffer or shared memory that exists before the place, or a new buffer; of at least `size` bytes. */
Region list_draw_linear(Edit *edit, size_t place, size_t size, bool may_be_svm);
/* An image of the case, of the format of `like` if that is given, or a new one. */
Region list_draw_image(Edit *edit, const Buffer *like);
/* A host array of at least `size` bytes, mostly a new one. */
Region list_draw_host(Edit *edit, size_t size);
size_t region_bytes(const Edit *edit, const Region *region);
/* Draws where a size lies in the region, at a multiple of `unit`. */
void region_draw_offset(Edit *edit, Region *region, size_t size, size_t unit);
/* Narrows the size, in pixels, to a box of the image, and draws its origin. */
void region_draw_pixels(Edit *edit, Region *region, size_t size[3]);
/* A value for a fill of a buffer, of at most `most` bytes. */
Argument list_draw_pattern(Edit *edit, size_t most);

#define COMMAND_MUTATION(id, its_name, its_weight, its_summary)                                                        \
    const Mutation mutation_command_##id = {.name = "command-" its_name,                                               \
                                            .summary = (its_summary),                                                  \
                                            .weight = (its_weight),                                                    \
                                            .on_commands = true,                                                       \
                                            .applies = site_is_kernel,                                                 \
                                            .apply = apply}
