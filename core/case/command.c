/* Questions about host commands, and edits of a case's list of them. */
#include "core/case/command.h"

#include <string.h>

const CommandInfo *command_info(CommandKind kind) {
    static const CommandInfo rows[] = {
#define COMMAND(kind, word, parts, flags, usage) {word, parts, flags, usage},
#include "core/case/commands.def"
#undef COMMAND
    };
    return &rows[kind];
}

StringList host_flag_words(void) {
    static const char *words[] = {
#define HOST_FLAG(name, word) word,
#include "core/case/host_flags.def"
#undef HOST_FLAG
    };
    return (StringList){.at = words, .count = COUNT_OF(words)};
}

bool command_has(const HostCommand *command, unsigned part) {
    return command_info(command->kind)->parts & part;
}

bool command_blocks(const HostCommand *command) {
    return command_info(command->kind)->flags & HOST_NONBLOCKING & ~command->flags;
}

bool command_maps_for_writing(const HostCommand *map) {
    return map->flags & (HOST_MAP_WRITE | HOST_INVALIDATE);
}

const HostCommand *command_making(const Case *c, Handle handle) {
    for (size_t i = 0; handle && i < c->commands.count; i++) {
        const HostCommand *command = &c->commands.at[i];
        if (command->event == handle || (command->handle == handle && command_has(command, PART_NAME | PART_AS)))
            return command;
    }
    return NULL;
}

Launch *command_launch(const Case *c, const HostCommand *run) {
    size_t index = 0;
    for (const HostCommand *earlier = c->commands.at; earlier < run; earlier++) index += earlier->kind == COMMAND_RUN;
    return &c->launches.at[index];
}

size_t command_regions(const HostCommand *command, const Region *regions[2]) {
    size_t count = 0;
    if (command_has(command, PART_FROM)) regions[count++] = &command->from;
    if (command_has(command, PART_TO) && !(command->kind == COMMAND_RELEASE && command->handle))
        regions[count++] = &command->to;
    return count;
}

const Buffer *command_image(const Case *c, const HostCommand *command) {
    const Region *regions[2];
    for (size_t i = 0, count = command_regions(command, regions); i < count; i++)
        if (buffer_is_image(&c->buffers.at[regions[i]->buffer])) return &c->buffers.at[regions[i]->buffer];
    return NULL;
}

bool command_uses(const Case *c, const HostCommand *command, Handle handle) {
    bool uses = command->queue == handle || command->from.view == handle || command->to.view == handle ||
                (command->handle == handle && command_has(command, PART_SUBJECT));
    for (size_t i = 0; i < command->waits.count; i++) uses |= command->waits.at[i] == handle;
    const Launch *launch = command->kind == COMMAND_RUN ? command_launch(c, command) : NULL;
    for (size_t i = 0; launch && i < launch->arguments.count; i++) uses |= launch->arguments.at[i].view == handle;
    return uses;
}

const char *handle_name(const Case *c, Handle handle) {
    return handle ? c->handles.at[handle - 1] : "the default queue";
}

const char *region_name(const Case *c, const Region *region) {
    return region->view ? handle_name(c, region->view) : c->buffers.at[region->buffer].name;
}

bool commands_name_buffer(const Case *c, size_t buffer) {
    for (size_t i = 0; i < c->commands.count; i++) {
        const Region *regions[2];
        for (size_t side = command_regions(&c->commands.at[i], regions); side-- > 0;)
            if (regions[side]->buffer == buffer) return true;
    }
    return false;
}

bool commands_release_buffer(const Case *c, size_t buffer) {
    for (size_t i = 0; i < c->commands.count; i++) {
        const HostCommand *command = &c->commands.at[i];
        if (command->kind == COMMAND_RELEASE && !command->handle && command->to.buffer == buffer) return true;
    }
    return false;
}

static bool is_name_taken(const Case *c, const char *name) {
    for (size_t i = 0; i < c->buffers.count; i++)
        if (string_equal(c->buffers.at[i].name, name)) return true;
    return strings_contain(c->handles, name);
}

Handle case_add_handle(Arena *arena, Case *c, const char *stem) {
    size_t number = 0;
    for (size_t i = 0; i < c->handles.count; i++) number += string_starts_with(c->handles.at[i], stem);
    const char *name = NULL;
    do name = string_format(arena, "%s%zu", stem, ++number);
    while (is_name_taken(c, name));
    list_push(arena, &c->handles, name);
    return (Handle)c->handles.count;
}

void commands_spell_out(Arena *arena, Case *c) {
    if (c->commands.count > 0) return;
    for (size_t i = 0; i < c->launches.count; i++)
        list_push(arena, &c->commands, (HostCommand){.kind = COMMAND_RUN, .line = c->launches.at[i].line});
}

void commands_drop_if_plain(Case *c) {
    for (size_t i = 0; i < c->buffers.count; i++)
        if (!buffer_is_plain(&c->buffers.at[i])) return;
    for (size_t i = 0; i < c->commands.count; i++) {
        const HostCommand *command = &c->commands.at[i];
        if (command->kind != COMMAND_RUN || command->flags || command->queue || command->event || command->waits.count)
            return;
    }
    c->commands.count = 0;
}

void commands_copy(Arena *arena, Case *copy, const Case *original) {
    list_copy(arena, &copy->handles, &original->handles);
    for (size_t i = 0; i < copy->handles.count; i++) copy->handles.at[i] = string_copy(arena, copy->handles.at[i]);
    list_copy(arena, &copy->commands, &original->commands);
    for (size_t i = 0; i < copy->commands.count; i++) {
        HostCommand *command = &copy->commands.at[i];
        list_copy(arena, &command->waits, &original->commands.at[i].waits);
        command->pattern = argument_copy(arena, command->pattern);
    }
}

/* A released queue cannot be finished; its work is on buffers that no later part has. */
static void finish_all_queues(Arena *arena, Case *c) {
    bool *is_open = NEW_ARRAY(arena, bool, c->handles.count + 1);
    is_open[0] = true;
    for (size_t i = 0; i < c->commands.count; i++) {
        const HostCommand *command = &c->commands.at[i];
        if (command->handle) is_open[command->handle] = command->kind == COMMAND_QUEUE;
    }
    for (Handle queue = 0; queue <= c->handles.count; queue++)
        if (is_open[queue]) list_push(arena, &c->commands, (HostCommand){.kind = COMMAND_FINISH, .queue = queue});
}

static void shift(Handle *handle, size_t by) {
    if (*handle) *handle += (Handle)by;
}

void commands_append(Arena *arena, Case *whole, Case *part) {
    if (whole->commands.count == 0 && part->commands.count == 0) return;
    commands_spell_out(arena, whole);
    commands_spell_out(arena, part);
    finish_all_queues(arena, whole);
    size_t earlier = whole->handles.count;
    for (size_t i = 0; i < part->handles.count; i++) case_add_handle(arena, whole, "joined");
    for (size_t i = 0; i < part->launches.count; i++)
        for (size_t a = 0; a < part->launches.at[i].arguments.count; a++)
            shift(&part->launches.at[i].arguments.at[a].view, earlier);
    for (size_t i = 0; i < part->commands.count; i++) {
        HostCommand command = part->commands.at[i];
        Handle *handles[] = {&command.from.view, &command.to.view, &command.handle, &command.queue, &command.event};
        for (size_t h = 0; h < COUNT_OF(handles); h++) shift(handles[h], earlier);
        for (size_t w = 0; w < command.waits.count; w++) shift(&command.waits.at[w], earlier);
        command.from.buffer += whole->buffers.count;
        command.to.buffer += whole->buffers.count;
        list_push(arena, &whole->commands, command);
    }
}

void commands_remove(Case *c, size_t index) {
    const HostCommand *command = &c->commands.at[index];
    if (command->kind == COMMAND_RUN) list_remove(&c->launches, (size_t)(command_launch(c, command) - c->launches.at));
    list_remove(&c->commands, index);
}

void command_drop_wait(HostCommand *command, Handle event) {
    for (size_t i = command->waits.count; i-- > 0;)
        if (command->waits.at[i] == event) list_remove(&command->waits, i);
}

void region_leave_sub_buffer(const Case *c, Region *region) {
    const HostCommand *maker = command_making(c, region->view);
    if (!maker || maker->kind != COMMAND_SUB_BUFFER) return;
    region->origin[0] += maker->to.origin[0];
    region->view = 0;
}

/* False if the user is nothing without the handle. */
static bool do_without(Arena *arena, Case *c, HostCommand *user, const HostCommand *maker, Handle handle) {
    size_t waits = user->waits.count;
    command_drop_wait(user, handle);
    for (size_t i = 0, left = user->waits.count; left < waits && i < maker->waits.count; i++) {
        command_drop_wait(user, maker->waits.at[i]);
        list_push(arena, &user->waits, maker->waits.at[i]);
    }
    if (user->queue == handle) user->queue = 0;
    if (user->from.view == handle) region_leave_sub_buffer(c, &user->from);
    if (user->to.view == handle) region_leave_sub_buffer(c, &user->to);
    const Launch *launch = user->kind == COMMAND_RUN ? command_launch(c, user) : NULL;
    for (size_t i = 0; launch && i < launch->arguments.count; i++)
        if (launch->arguments.at[i].view == handle) launch->arguments.at[i].view = 0;
    return !command_uses(c, user, handle) && (user->kind != COMMAND_WAIT || user->waits.count > 0);
}

void commands_drop(Arena *arena, Case *c, size_t index) {
    const HostCommand *maker = &c->commands.at[index];
    Handle made[] = {maker->event, command_has(maker, PART_NAME | PART_AS) ? maker->handle : 0};
    for (size_t i = c->commands.count; --i > index;) {
        bool stays = true;
        for (size_t m = 0; m < COUNT_OF(made); m++)
            if (made[m]) stays &= do_without(arena, c, &c->commands.at[i], maker, made[m]);
        if (!stays) commands_drop(arena, c, i);
    }
    commands_remove(c, index);
}
