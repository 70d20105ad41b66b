/* Follows a case's commands in the order of the file: each name is made once, used as what it is, and not after its
 * end. What depends on when commands run is the checker's matter. */
#include "core/case/call_rules.h"

typedef enum {
    IS_QUEUE = 1,
    IS_EVENT = 2,
    IS_USER_EVENT = 4, /* that is yet to be signalled */
    IS_SUB_BUFFER = 8,
    IS_MAPPING = 16,
    HAS_ENDED = 32,
} Nature;

typedef struct {
    const Case *c;
    unsigned *natures; /* by handle; 0 until it is made */
    bool *released;    /* by buffer */
    size_t launches;
    Error *error;
} Lifetimes;

static Status use(const Lifetimes *all, Handle handle, unsigned wanted, const char *what) {
    if (!handle || handle > all->c->handles.count || !all->natures[handle])
        return fail(all->error, STATUS_INVALID, "the command needs %s that an earlier line makes", what);
    const char *name = handle_name(all->c, handle);
    unsigned nature = all->natures[handle];
    if (nature & HAS_ENDED)
        return fail(all->error, STATUS_INVALID, "%s is already %s", name,
                    nature & IS_MAPPING ? "unmapped" : "released");
    return nature & wanted ? STATUS_OK : fail(all->error, STATUS_INVALID, "%s is not %s", name, what);
}

static Status use_memory(const Lifetimes *all, size_t buffer, Handle view, unsigned wanted) {
    if (buffer >= all->c->buffers.count) return fail(all->error, STATUS_INVALID, "the command's buffer is gone");
    if (!view && all->released[buffer])
        return fail(all->error, STATUS_INVALID, "%s is already released", all->c->buffers.at[buffer].name);
    if (!view) return STATUS_OK;
    TRY(use(all, view, wanted, "a buffer"));
    if (command_making(all->c, view)->to.buffer == buffer) return STATUS_OK;
    return fail(all->error, STATUS_INVALID, "%s is a part of another buffer", handle_name(all->c, view));
}

static Status make(const Lifetimes *all, Handle handle, unsigned nature) {
    if (!handle || handle > all->c->handles.count || all->natures[handle])
        return fail(all->error, STATUS_INVALID, "the command needs a name of its own");
    all->natures[handle] = nature;
    return STATUS_OK;
}

/* The next mapping of the buffer that is not yet unmapped; start with 0. */
static Handle next_mapping(const Lifetimes *all, size_t buffer, Handle after) {
    for (Handle handle = after + 1; handle <= all->c->handles.count; handle++)
        if (all->natures[handle] == IS_MAPPING && command_making(all->c, handle)->to.buffer == buffer) return handle;
    return 0;
}

/* "Accessing Mapped Regions of a Memory Object". clEnqueueSVMUnmap has only an address to tell two mappings apart. */
static Status require_room_for(const Lifetimes *all, const HostCommand *map) {
    const Case *c = all->c;
    Box box = command_box(c, map, &map->to);
    for (Handle other = 0; (other = next_mapping(all, box.buffer, other));) {
        Box taken = view_box(c, box.buffer, other);
        bool writes = command_maps_for_writing(map) || command_maps_for_writing(command_making(c, other));
        if (c->buffers.at[box.buffer].kind == BUFFER_SVM || (writes && box.start < taken.end && taken.start < box.end))
            return fail(all->error, STATUS_INVALID, "%s must be unmapped first", handle_name(c, other));
    }
    return STATUS_OK;
}

static Status release(const Lifetimes *all, const HostCommand *command) {
    Handle handle = command->handle;
    if (handle || command->to.view)
        TRY(use(all, handle, IS_QUEUE | IS_EVENT | IS_SUB_BUFFER, "a buffer, a queue or an event"));
    if (handle && all->natures[handle] & IS_USER_EVENT)
        return fail(all->error, STATUS_INVALID, "%s must be signalled first", handle_name(all->c, handle));
    if (!handle || all->natures[handle] == IS_SUB_BUFFER) {
        Handle mapping = next_mapping(all, (handle ? command_making(all->c, handle) : command)->to.buffer, 0);
        if (mapping) return fail(all->error, STATUS_INVALID, "%s must be unmapped first", handle_name(all->c, mapping));
    }
    if (handle)
        all->natures[handle] |= HAS_ENDED;
    else
        all->released[command->to.buffer] = true;
    return STATUS_OK;
}

static Status use_arguments(Lifetimes *all) {
    if (all->launches == all->c->launches.count) return fail(all->error, STATUS_INVALID, "a run has lost its launch");
    const Launch *launch = &all->c->launches.at[all->launches++];
    for (size_t i = 0; i < launch->arguments.count; i++) {
        const Argument *argument = &launch->arguments.at[i];
        if (argument->kind == ARGUMENT_BUFFER) TRY(use_memory(all, argument->buffer, argument->view, IS_SUB_BUFFER));
    }
    return STATUS_OK;
}

static Status take_effect(Lifetimes *all, const HostCommand *command) {
    switch (command->kind) {
    case COMMAND_RUN: return use_arguments(all);
    case COMMAND_MAP: TRY(require_room_for(all, command)); return make(all, command->handle, IS_MAPPING);
    case COMMAND_SUB_BUFFER: return make(all, command->handle, IS_SUB_BUFFER);
    case COMMAND_QUEUE: return make(all, command->handle, IS_QUEUE);
    case COMMAND_USER_EVENT: return make(all, command->handle, IS_EVENT | IS_USER_EVENT);
    case COMMAND_RELEASE: return release(all, command);
    case COMMAND_UNMAP:
        TRY(use(all, command->handle, IS_MAPPING, "a mapping"));
        all->natures[command->handle] |= HAS_ENDED;
        return STATUS_OK;
    case COMMAND_SIGNAL:
        TRY(use(all, command->handle, IS_USER_EVENT, "a user event that is yet to be signalled"));
        all->natures[command->handle] = IS_EVENT;
        return STATUS_OK;
    default: return STATUS_OK;
    }
}

static Status follow(Lifetimes *all, const HostCommand *command) {
    const Region *regions[2];
    for (size_t i = 0, count = command_regions(command, regions); i < count; i++)
        TRY(use_memory(all, regions[i]->buffer, regions[i]->view, IS_SUB_BUFFER | IS_MAPPING));
    if (command->queue) TRY(use(all, command->queue, IS_QUEUE, "a queue"));
    for (size_t i = 0; i < command->waits.count; i++) TRY(use(all, command->waits.at[i], IS_EVENT, "an event"));
    TRY(call_validate(all->c, command, all->error));
    TRY(take_effect(all, command));
    return command->event ? make(all, command->event, IS_EVENT) : STATUS_OK;
}

static Status require_ends(const Lifetimes *all, uint32_t *line) {
    for (Handle handle = 1; handle <= all->c->handles.count; handle++) {
        unsigned nature = all->natures[handle];
        if (nature != IS_MAPPING && !(nature & IS_USER_EVENT)) continue;
        const char *name = handle_name(all->c, handle);
        *line = command_making(all->c, handle)->line;
        return fail(all->error, STATUS_INVALID, "%s needs a later line '%s %s'", name,
                    nature == IS_MAPPING ? "unmap" : "signal", name);
    }
    if (all->launches == all->c->launches.count) return STATUS_OK;
    return fail(all->error, STATUS_INVALID, "a launch has no place among the commands");
}

Status commands_validate(Arena *arena, const Case *c, uint32_t *line, Error *error) {
    for (size_t i = 0; i < c->buffers.count; i++) {
        TRY(buffer_validate(&c->buffers.at[i], error));
        if (c->commands.count == 0 && !buffer_is_plain(&c->buffers.at[i]))
            return fail(error, STATUS_INVALID, "no command is left for %s", c->buffers.at[i].name);
    }
    for (size_t i = 0; c->commands.count == 0 && i < c->launches.count; i++)
        for (size_t a = 0; a < c->launches.at[i].arguments.count; a++)
            if (c->launches.at[i].arguments.at[a].view)
                return fail(error, STATUS_INVALID, "a launch's sub-buffer is gone");
    if (c->commands.count == 0) return STATUS_OK;
    Lifetimes all = {.c = c,
                     .natures = NEW_ARRAY(arena, unsigned, c->handles.count + 1),
                     .released = NEW_ARRAY(arena, bool, c->buffers.count),
                     .error = error};
    for (size_t i = 0; i < c->commands.count; i++) {
        *line = c->commands.at[i].line;
        if (i == MOST_COMMANDS) return fail(error, STATUS_INVALID, "a case has at most %d commands", MOST_COMMANDS);
        TRY(follow(&all, &c->commands.at[i]));
    }
    return require_ends(&all, line);
}
