/* The traits of host commands: the API's calls, and what is particular about their operands. */
#include "core/case/image_format.h"
#include "fuzzer/target/calls.h"
#include "fuzzer/triage/shape/search.h"

static void note(TraitSearch *search, bool shown, const char *words) {
    if (shown) trait_add(search, TRAIT_OPERAND, words, NULL);
}

static void note_flags(TraitSearch *search, unsigned flags) {
    /* The call's name says whether it is rectangular, and every map is for one of the other two. */
    flags &= ~(unsigned)(HOST_RECT | HOST_MAP_READ | HOST_MAP_WRITE);
    for (unsigned bit = 0; bit < HOST_FLAG_COUNT; bit++) note(search, flags >> bit & 1, host_flag_words().at[bit]);
}

static void note_memory(TraitSearch *search, size_t index, Handle view) {
    static const char *const types[] = {[IMAGE_1D] = "a 1D image",
                                        [IMAGE_3D] = "a 3D image",
                                        [IMAGE_1D_ARRAY] = "a 1D image array",
                                        [IMAGE_2D_ARRAY] = "a 2D image array"};
    const Buffer *buffer = &search->c->buffers.at[index];
    const HostCommand *maker = command_making(search->c, view);
    note(search, maker && maker->kind == COMMAND_SUB_BUFFER, "a sub-buffer");
    note(search, buffer->image_type != IMAGE_2D, types[buffer->image_type]);
    note(search, buffer->normalised, "normalised channels");
    note(search, buffer_is_image(buffer) && scalar_is_floating(buffer->scalar), "floating-point channels");
    note(search, buffer->kind == BUFFER_SVM, "shared virtual memory");
    note_flags(search, buffer->host_flags);
}

static void note_command(TraitSearch *search, const HostCommand *command) {
    const Case *c = search->c;
    /* The others only make, end or follow what a call that has a trait is about. */
    bool is_telling = command->kind != COMMAND_MEMCPY && command->kind != COMMAND_UNMAP &&
                      command->kind != COMMAND_SIGNAL && !command_has(command, PART_NAME);
    if (is_telling) trait_add(search, TRAIT_COMMAND, call_name(command_call(c, command)), NULL);
    const Region *regions[2];
    for (size_t side = command_regions(command, regions); side-- > 0;) {
        const Region *region = regions[side];
        note_memory(search, region->buffer, region->view);
        note(search, region->pitch[0] || region->pitch[1], "a pitch");
        note(search, region->origin[0] || region->origin[1] || region->origin[2], "an offset");
    }
    const Launch *launch = command->kind == COMMAND_RUN ? command_launch(c, command) : NULL;
    for (size_t i = 0; launch && i < launch->arguments.count; i++) {
        const Argument *argument = &launch->arguments.at[i];
        if (argument->kind == ARGUMENT_BUFFER) note_memory(search, argument->buffer, argument->view);
    }
    note(search, command->kind == COMMAND_SUB_BUFFER, "a sub-buffer");
    note(search, command->queue || command->kind == COMMAND_QUEUE, "a second queue");
    note_flags(search, command->flags | (command->queue ? command_making(c, command->queue)->flags : 0));
    for (size_t i = 0; i < command->waits.count; i++)
        note(search, command_making(c, command->waits.at[i])->kind == COMMAND_USER_EVENT, "a user event");
}

void find_command_traits(TraitSearch *search) {
    const Case *c = search->c;
    for (size_t i = 0; i < c->commands.count; i++) note_command(search, &c->commands.at[i]);
    for (size_t i = 0; i < c->program->functions.count; i++) {
        unsigned attributes = c->program->functions.at[i]->attributes;
        note(search, attributes & FUNCTION_LINKED, "a function from another file");
        note(search, attributes & FUNCTION_LINKED_INLINE, "an inline definition");
    }
}

StringList shape_of_command(Arena *arena, const Case *c, const HostCommand *command) {
    TraitSearch search = {.arena = arena, .c = c};
    note_command(&search, command);
    return shape_keys(arena, search.traits);
}
