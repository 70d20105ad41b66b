/* Runs host commands in the schedule's order. Any other allowed order gives the same result, because two commands that
 * use one memory object, and do not both read, must be ordered. The unit is the object and not the byte, since a driver
 * may move all of one for a command that names a part. */
#include "core/check/run/machine.h"

static const HostCommand *command_at(const Machine *m, size_t index) {
    return &m->c->commands.at[index];
}

static const char *text_of(Machine *m, size_t index) {
    return command_text(m->arena, m->c, command_at(m, index));
}

/* The message is the present command, `what`, and the other command. */
static _Noreturn void stop_for_pair(Machine *m, CheckVerdict verdict, const char *kind, size_t other,
                                    const char *what) {
    size_t own = m->host.command;
    stop_with(m, verdict,
              (Problem){.kind = kind,
                        .message = string_format(m->arena, "`%s` %s `%s`", text_of(m, own), what, text_of(m, other)),
                        .line = command_at(m, own)->line,
                        .other_line = command_at(m, other)->line,
                        .launch = m->launch_index,
                        .in_command = true});
}

static bool precedes(const Machine *m, size_t other) {
    return schedule_precedes(m->host.schedule, other, m->host.command);
}

static bool bytes_overlap(const Box *a, const Box *b) {
    return a->start < b->end && b->start < a->end;
}

static void require_order(Machine *m, const HostAccess *own, const HostAccess *other) {
    const Buffer *buffer = &m->c->buffers.at[own->box.buffer];
    bool overlaps = bytes_overlap(&own->box, &other->box), is_host_array = buffer->kind == BUFFER_HOST;
    if (is_host_array ? !overlaps : own->box.high <= other->box.low || other->box.high <= own->box.low) return;
    if (!precedes(m, other->command))
        stop_for_pair(m, overlaps ? CHECK_UNDEFINED : CHECK_NOT_COMPARABLE,
                      overlaps ? "race-commands" : "shared-object", other->command,
                      string_format(m->arena, "uses %s, and no queue, event or wait orders it with", buffer->name));
    /* clEnqueueWriteBuffer: from the call on, the application may not use the memory until the command is complete. */
    if (is_host_array && !schedule_host_has_seen(m->host.schedule, other->command, m->host.command))
        stop_for_pair(m, CHECK_NOT_COMPARABLE, "host-array-in-use", other->command,
                      string_format(m->arena, "gives the driver %s before the host has waited for", buffer->name));
}

static void access_memory(Machine *m, Box box, bool writes) {
    HostAccess own = {m->host.command, box, writes};
    spend(m, m->host.accesses.count / 16);
    for (size_t i = 0; i < m->host.accesses.count; i++) {
        const HostAccess *other = &m->host.accesses.at[i];
        if (other->box.buffer == box.buffer && other->command != own.command && (writes || other->writes))
            require_order(m, &own, other);
    }
    bool ends_with_call =
        m->c->buffers.at[box.buffer].kind == BUFFER_HOST && command_blocks(command_at(m, own.command));
    if (!ends_with_call) list_push(m->arena, &m->host.accesses, own);
}

/* "Accessing Mapped Regions of a Memory Object": a mapping of any part holds the whole buffer. */
static void access_on_device(Machine *m, Box box, bool writes) {
    access_memory(m, box, writes);
    for (size_t i = 0; i < m->host.maps.count; i++) {
        const HostCommand *map = command_at(m, m->host.maps.at[i]);
        if (map->to.buffer == box.buffer && (writes || command_maps_for_writing(map)))
            stop_for_pair(m, CHECK_UNDEFINED, "use-while-mapped", m->host.maps.at[i],
                          "may run while its buffer is mapped by");
    }
}

static void access_for_map(Machine *m, const HostCommand *map) {
    Box box = command_box(m->c, map, &map->to);
    box.low = 0;
    box.high = m->buffers[box.buffer].size;
    access_memory(m, box, command_maps_for_writing(map));
}

static void run_map(Machine *m, const HostCommand *map) {
    Box box = command_box(m->c, map, &map->to);
    access_for_map(m, map);
    for (size_t i = 0; i < m->host.maps.count; i++) {
        const HostCommand *other = command_at(m, m->host.maps.at[i]);
        Box taken = command_box(m->c, other, &other->to);
        bool writes = command_maps_for_writing(map) || command_maps_for_writing(other);
        if (taken.buffer == box.buffer && writes && bytes_overlap(&box, &taken))
            stop_for_pair(m, CHECK_UNDEFINED, "use-while-mapped", m->host.maps.at[i], "maps bytes that are mapped by");
    }
    list_push(m->arena, &m->host.maps, m->host.command);
    if (map->flags & HOST_INVALIDATE) transfer_discard(m, &box);
}

static size_t map_of(const Machine *m, Handle mapping) {
    return (size_t)(command_making(m->c, mapping) - m->c->commands.at);
}

static void run_unmap(Machine *m, const HostCommand *unmap) {
    size_t map = map_of(m, unmap->handle), place = 0;
    if (!precedes(m, map)) stop_for_pair(m, CHECK_UNDEFINED, "race-commands", map, "may run before");
    access_for_map(m, command_at(m, map));
    while (m->host.maps.at[place] != map) place++;
    list_remove(&m->host.maps, place);
}

static Box use_side(Machine *m, const HostCommand *command, const Region *region, bool writes) {
    Box box = command_box(m->c, command, region);
    if (command->kind != COMMAND_MEMCPY) {
        access_on_device(m, box, writes);
    } else if (!region->view) {
        access_memory(m, box, writes);
    } else if (!precedes(m, map_of(m, region->view))) {
        stop_for_pair(m, CHECK_UNDEFINED, "mapping-not-ready", map_of(m, region->view),
                      "comes before the host has waited for");
    }
    return box;
}

static void run_transfer(Machine *m, const HostCommand *command) {
    Box from = use_side(m, command, &command->from, false), to = use_side(m, command, &command->to, true);
    transfer_box(m, &to, &from, command_image(m->c, command));
}

/* A memory object outlives the commands that use it, but clSVMFree waits for none. */
static void run_release(Machine *m, const HostCommand *release) {
    if (!release->handle && m->c->buffers.at[release->to.buffer].kind == BUFFER_SVM)
        use_side(m, release, &release->to, true);
}

void host_run(Machine *m) {
    const HostCommand *command = command_at(m, m->host.command);
    Box box;
    switch (command->kind) {
    case COMMAND_WRITE:
    case COMMAND_READ:
    case COMMAND_COPY:
    case COMMAND_MEMCPY: run_transfer(m, command); break;
    case COMMAND_FILL:
        box = use_side(m, command, &command->to, true);
        transfer_fill(m, &box, &command->pattern);
        break;
    case COMMAND_MIGRATE:
        box = use_side(m, command, &command->to, true);
        if (command->flags & HOST_DISCARD) transfer_discard(m, &box);
        break;
    case COMMAND_MAP: run_map(m, command); break;
    case COMMAND_UNMAP: run_unmap(m, command); break;
    case COMMAND_RELEASE: run_release(m, command); break;
    default: break;
    }
}

/* Launches. A kernel gets a sub-buffer as an object of its own, which is copied in before and out after. That is exact,
 * since no launch may write one of two objects that overlap. */

Object *host_sub_buffer(Machine *m, const Argument *argument) {
    for (size_t i = 0; i < m->host.views.count; i++)
        if (m->host.views.at[i].handle == argument->view) return m->host.views.at[i].object;
    const Object *parent = &m->buffers[argument->buffer];
    unsigned flags = command_making(m->c, argument->view)->flags;
    Box box = view_box(m->c, argument->buffer, argument->view);
    size_t alignment = box.low % parent->alignment ? box.low & -box.low : parent->alignment;
    Object *object = object_new(m, handle_name(m->c, argument->view), SPACE_GLOBAL, box.width, alignment);
    transfer_bytes(m, object, 0, parent, box.low, box.width);
    object->buffer = parent->buffer;
    object->written = parent->written + box.low;
    object->writer = parent->writer ? parent->writer + box.low : NULL;
    object->read_only = parent->buffer->readonly || flags & HOST_READONLY;
    object->write_only = parent->write_only || flags & HOST_WRITEONLY;
    object->shared = !object->read_only;
    object->why_read_only = "is a read-only buffer";
    list_push(m->arena, &m->host.views, (SubBufferObject){argument->view, object});
    return object;
}

/* The image functions take every channel at its face value. */
void host_require_pixels(Machine *m, const Object *image) {
    for (size_t at = 0; image->irregular && at < image->size; at++) {
        Content content = content_of(image->states[at]);
        if (content == BYTE_UNSET || content == BYTE_PADDING)
            stop(m, CHECK_NOT_COMPARABLE, "open-pixel", "the launch may read %s, in which byte %zu has no single value",
                 image->name, at);
    }
}

static Object *object_of(Machine *m, const Argument *argument) {
    return argument->view ? host_sub_buffer(m, argument) : &m->buffers[argument->buffer];
}

static void require_apart(Machine *m, const Argument *written, const Argument *other) {
    if (other->kind != ARGUMENT_BUFFER || other->buffer != written->buffer || other->view == written->view) return;
    Box a = view_box(m->c, written->buffer, written->view), b = view_box(m->c, other->buffer, other->view);
    if (bytes_overlap(&a, &b))
        stop(m, CHECK_UNDEFINED, "overlapping-sub-buffers", "the launch writes %s, and also has %s, which overlaps it",
             object_of(m, written)->name, object_of(m, other)->name);
}

void host_end_launch(Machine *m) {
    const Launch *launch = m->launch;
    m->node = NULL;
    for (size_t i = 0; i < launch->arguments.count; i++) {
        const Argument *argument = &launch->arguments.at[i];
        if (argument->kind != ARGUMENT_BUFFER) continue;
        bool writes = object_of(m, argument)->stored_to;
        access_on_device(m, view_box(m->c, argument->buffer, argument->view), writes);
        for (size_t k = 0; writes && k < launch->arguments.count; k++)
            require_apart(m, argument, &launch->arguments.at[k]);
    }
    for (size_t i = 0; i < m->host.views.count; i++) {
        Object *object = m->host.views.at[i].object;
        const Region *place = &command_making(m->c, m->host.views.at[i].handle)->to;
        if (object->stored_to) transfer_bytes(m, &m->buffers[place->buffer], place->origin[0], object, 0, object->size);
        object->generation++;
    }
    m->host.views.count = 0;

    if (m->c->program->has_state && m->host.last_launch && !precedes(m, m->host.last_launch - 1))
        stop_for_pair(m, CHECK_NOT_COMPARABLE, "shared-object", m->host.last_launch - 1,
                      "may share the program's variables, in no fixed order, with");
    m->host.last_launch = 1 + m->host.command;
    if (m->printing.launch != launch) return;
    m->printing.mixed |= m->host.last_printer && !precedes(m, m->host.last_printer - 1);
    m->host.last_printer = 1 + m->host.command;
}

void host_finish(Machine *m) {
    for (size_t i = 0; i < m->c->buffers.count; i++) {
        Object *object = &m->buffers[i];
        if (commands_release_buffer(m->c, i)) content_mark(object, 0, object->size, BYTE_PADDING);
    }
}
