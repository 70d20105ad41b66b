/* Runs a case: sets a Machine up, and for each launch binds its arguments and runs its groups. */
#include "core/check/run/machine.h"

typedef struct {
    const Function *kernel;
    const Routine *routine;
    uint8_t *arguments; /* a frame in which only the parameters are set */
    size_t *sizes;      /* of their registers */
    uint64_t items_left;
} Binding;

static WorkItem *work_item_new(Machine *m) {
    const Code *code = m->code;
    memory_reserve(m, code->frame_size);
    WorkItem *item = NEW(m->arena, WorkItem);
    item->frame = arena_copy(m->arena, m->blank_frame, code->frame_size);
    for (size_t i = 0; i < code->objects.count; i++) {
        const ObjectPlan *plan = &code->objects.at[i];
        if (m->statics[i]) continue;
        Object *object = object_from_plan(m, plan);
        object->owner = item;
        *pointer_at(item->frame, plan->pointer) = object_address(object);
    }
    list_push(m->arena, &m->items, item);
    return item;
}

/* Effective types come from a launch's own stores, and a buffer may have moved since the last one. */
static void refresh_buffer(Machine *m, Object *object) {
    if (object->stored_to) {
        for (size_t i = 0; i < object->size; i++) object->states[i] &= CONTENT_MASK;
        object_expire_pointers(object);
        m->steps += object->size / 64;
    }
    object->stored_to = object->sampled[0] = object->sampled[1] = false;
    object->views = NULL;
    object->generation++;
    object->read_only = object->buffer->readonly;
    object->shared = !object->read_only;
    object->why_read_only = "is a read-only buffer";
}

static Object *bind_buffer(Machine *m, const Argument *argument, const Type *type) {
    Object *object = argument->view ? host_sub_buffer(m, argument) : &m->buffers[argument->buffer];
    bool is_image = type->kind == TYPE_IMAGE;
    if (is_image && m->c->commands.count && (!type->writable || type->read_write)) host_require_pixels(m, object);
    if (!object->read_only && (is_image ? !type->writable : type->space == SPACE_CONSTANT)) {
        object->read_only = true;
        object->shared = false;
        object->why_read_only =
            is_image ? "the launch also has as a __read_only image" : "the launch also has as __constant";
    }
    return object;
}

static Object *bind_struct(Machine *m, const Argument *argument, const Var *parameter) {
    size_t size = type_size(parameter->type);
    Object *object = object_new(m, parameter->name, SPACE_PRIVATE, size, type_alignment(parameter->type));
    memcpy(object->bytes, argument->bytes, argument->size < size ? argument->size : size);
    content_mark(object, 0, size, BYTE_EXACT);
    return object;
}

static void bind_value(const Argument *argument, const Type *type, uint8_t *where) {
    Lane *lanes = type->kind == TYPE_VECTOR ? vector_at(where, 0)->lane : (Lane *)(void *)where;
    for (unsigned i = 0; i < type->lanes; i++) {
        uint64_t bits = scalar_load(type->scalar, argument->bytes + i * scalar_size(type->scalar));
        memcpy((uint8_t *)lanes + i * sizeof(Lane) + offsetof(Lane, bits), &bits, sizeof bits);
    }
}

static void bind_argument(Machine *m, size_t index, const Var *parameter, uint8_t *where) {
    const Argument *argument = &m->launch->arguments.at[index];
    const Type *type = parameter->type;
    Object *object = NULL;
    if (argument->kind == ARGUMENT_BUFFER) {
        object = bind_buffer(m, argument, type);
    } else if (argument->kind == ARGUMENT_LOCAL) {
        /* 6.1.5 promises no more than the alignment of the type pointed at. */
        object = object_new(m, parameter->name, SPACE_LOCAL, argument->size, type_alignment(type->target));
        if (type->target->kind != TYPE_VOID) object->element = type->target;
        list_push(m->arena, &m->locals, object);
    } else if (argument->kind == ARGUMENT_SAMPLER) {
        *word_at(where, 0) = argument->sampler;
    } else if (type->kind == TYPE_RECORD) {
        object = bind_struct(m, argument, parameter);
    } else if (argument->kind != ARGUMENT_NULL) {
        bind_value(argument, type, where);
    }
    if (!object) return;
    object->argument = index;
    *pointer_at(where, 0) = object_address(object);
}

static void watch_shared_arguments(Machine *m, const Binding *binding) {
    const Argument *arguments = m->launch->arguments.at;
    for (size_t i = 0; i < m->launch->arguments.count; i++) {
        const Var *parameter = binding->kernel->parameters.at[i];
        if (arguments[i].kind != ARGUMENT_BUFFER || !(parameter->qualifiers & QUAL_RESTRICT)) continue;
        size_t bound = 0;
        for (size_t k = 0; k < m->launch->arguments.count; k++)
            bound += arguments[k].kind == ARGUMENT_BUFFER && arguments[k].buffer == arguments[i].buffer;
        if (bound > 1)
            restrict_watch(m, &m->restricts.watches, parameter, 0,
                           pointer_at(binding->arguments, binding->routine->parameters[i]));
    }
}

static Binding bind(Machine *m) {
    if (!m->argument_frame) m->argument_frame = NEW_ARRAY(m->arena, uint8_t, m->code->frame_size);
    Binding binding = {.kernel = program_function(m->c->program, m->launch->kernel),
                       .arguments = m->argument_frame,
                       .sizes = NEW_ARRAY(m->arena, size_t, m->launch->arguments.count),
                       .items_left = launch_work_items(m->launch)};
    binding.routine = &m->code->routines[binding.kernel->id];
    m->locals.count = 0;
    for (size_t i = 0; i < m->code->objects.count; i++) {
        const ObjectPlan *plan = &m->code->objects.at[i];
        if (plan->space == SPACE_LOCAL && plan->function == binding.kernel)
            list_push(m->arena, &m->locals, m->statics[i]);
        if (plan->space != SPACE_GLOBAL) continue;
        m->statics[i]->shared = !m->statics[i]->read_only;
        object_expire_pointers(m->statics[i]);
    }
    for (size_t i = 0; i < m->c->buffers.count; i++) refresh_buffer(m, &m->buffers[i]);
    for (size_t i = 0; i < m->launch->arguments.count; i++) {
        const Var *parameter = binding.kernel->parameters.at[i];
        uint8_t *where = binding.arguments + binding.routine->parameters[i];
        binding.sizes[i] = register_size(parameter->type);
        memset(where, 0, binding.sizes[i]);
        bind_argument(m, i, parameter, where);
    }
    watch_shared_arguments(m, &binding);
    handover_begin_launch(m);
    return binding;
}

static void start_item(Machine *m, Binding *binding, WorkItem *item, uint32_t index, const uint32_t local_id[3]) {
    const Routine *routine = binding->routine;
    for (size_t i = 0; i < m->launch->arguments.count; i++)
        memcpy(item->frame + routine->parameters[i], binding->arguments + routine->parameters[i], binding->sizes[i]);
    *word_at(item->frame, routine->return_address) = m->code->finish;
    *word_at(item->frame, routine->path) = 1;
    item->next = routine->entry;
    item->index = index;
    item->trips = 0;
    uint64_t linear = 0;
    for (size_t d = 3; d-- > 0;) {
        item->local_id[d] = local_id[d];
        linear = linear * m->launch->global[d] + m->position.group_id[d] * m->position.local_size[d] + local_id[d];
    }
    item->linear_id = (uint32_t)linear;
    binding->items_left--;
    /* If the driver picks the local size, any two work-items may share a group. */
    if (m->tracing.nodes)
        trace_weigh(m, item,
                    m->launch->driver_picks_local ? !binding->items_left : index + 1 == m->position.group_size);
}

void work_item_resume(Machine *m, WorkItem *item) {
    m->item = item;
    race_act_as_item(m);
    if (m->limits.paths > 1)
        paths_execute(m);
    else
        execute(m);
    if (item->trips > m->out->longest_work_item) m->out->longest_work_item = item->trips;
}

/* Until a work-item has to wait, the next one can take over its frame. */
static void start_group(Machine *m, Binding *binding) {
    static const WorkItem finished = {0};
    uint32_t local_id[3] = {0};
    bool waiting = false;
    for (uint32_t index = 0; index < m->position.group_size; index++) {
        size_t slot = waiting || m->sub_groups.dealing.size ? index : 0;
        WorkItem *item = slot < m->items.count ? m->items.at[slot] : work_item_new(m);
        start_item(m, binding, item, index, local_id);
        work_item_resume(m, item);
        if (index == 0)
            waiting = item->waiting;
        else if ((waiting || item->waiting) && !m->sub_groups.dealing.size)
            collective_join(m, waiting ? m->items.at[0] : &finished);
        for (size_t d = 0; d < 3 && ++local_id[d] == m->position.extent[d]; d++) local_id[d] = 0;
    }
}

/* An unset value was read, and no race has turned up before the barrier to explain it. */
static void stop_if_decided(Machine *m) {
    if (m->held == HOLDS_UNSET_LOCAL) longjmp(m->stop, 1);
}

/* Only once its sub-groups have gone as far as they can must all of a group wait in one place. */
static void join_after_sub_groups(Machine *m) {
    if (!m->sub_groups.dealing.size) return;
    sub_groups_run(m);
    for (size_t i = 1; i < m->position.group_size; i++) {
        m->item = m->items.at[i];
        collective_join(m, m->items.at[0]);
    }
}

uint64_t group_extent(const Machine *m, size_t dimension, uint64_t id) {
    uint64_t size = m->position.local_size[dimension], left = m->launch->global[dimension] - id * size;
    return left < size ? left : size;
}

static void run_group(Machine *m, Binding *binding) {
    Position *position = &m->position;
    for (size_t d = 0; d < 3; d++) position->extent[d] = group_extent(m, d, position->group_id[d]);
    position->group_size = (uint32_t)(position->extent[0] * position->extent[1] * position->extent[2]);
    race_begin_group(m);
    for (size_t i = 0; i < m->locals.count; i++) object_forget(m, m->locals.at[i]);
    start_group(m, binding);
    for (join_after_sub_groups(m); m->items.at[0]->waiting; join_after_sub_groups(m)) {
        stop_if_decided(m);
        collective_run(m, (Team){m->items.at, position->group_size});
        for (size_t i = 0; i < position->group_size; i++) {
            work_item_resume(m, m->items.at[i]);
            if (i > 0 && !m->sub_groups.dealing.size) collective_join(m, m->items.at[0]);
        }
    }
    stop_if_decided(m);
    collective_end_group(m);
}

static void set_shape(Machine *m, const size_t local_size[3]) {
    uint64_t items = 1, most = m->limits.work_items < UINT32_MAX ? m->limits.work_items : UINT32_MAX - 1;
    for (size_t d = 0; d < 3; d++) {
        size_t global = m->launch->global[d];
        if (__builtin_mul_overflow(items, global, &items) || items > most)
            stop(m, CHECK_UNSUPPORTED, "work-item-limit", "the launch has more than %llu work-items (--max-work-items)",
                 (unsigned long long)most);
        if (!global || !local_size[d] || (global % local_size[d] && !case_allows_non_uniform_groups(m->c)))
            stop(m, CHECK_UNDEFINED, "invalid-launch", "the local size %zu does not divide the global size %zu",
                 local_size[d], global);
        if (local_size[d] > global) stop(m, CHECK_UNSUPPORTED, "unsupported", "a local size beyond the global size");
        m->position.local_size[d] = local_size[d];
        m->position.groups[d] = (global - 1) / local_size[d] + 1;
        m->position.group_id[d] = 0;
    }
    m->position.full_size = (uint32_t)(local_size[0] * local_size[1] * local_size[2]);
}

/* clSetKernelArg rules this out whatever the kernel does. It is tested last, since a store shows the fault better. */
static void require_one_access_to_images(Machine *m, const Function *kernel) {
    const Argument *arguments = m->launch->arguments.at;
    for (size_t i = 0; i < kernel->parameters.count; i++) {
        const Var *own = kernel->parameters.at[i];
        for (size_t k = 0; own->type->kind == TYPE_IMAGE && k < i; k++) {
            const Var *other = kernel->parameters.at[k];
            if (other->type->kind != TYPE_IMAGE || arguments[k].buffer != arguments[i].buffer) continue;
            if (!type_equal(other->type, own->type))
                stop(m, CHECK_UNDEFINED, "image-access",
                     "the launch gives %s to %s and %s, whose access qualifiers differ",
                     m->buffers[arguments[i].buffer].name, other->name, own->name);
        }
    }
}

static void run_launch(Machine *m, size_t index, const Grouping *grouping) {
    m->launch_index = index;
    m->launch = &m->c->launches.at[index];
    m->node = NULL;
    set_shape(m, grouping->at);
    sub_groups_deal(m, grouping->dealing);
    race_begin_launch(m);
    Binding binding = bind(m);
    m->position.running = true;
    for (m->position.group = 0; binding.items_left; m->position.group++) {
        budget_begin_group(m, binding.items_left);
        run_group(m, &binding);
        for (size_t d = 0; d < 3 && ++m->position.group_id[d] == m->position.groups[d]; d++)
            m->position.group_id[d] = 0;
    }
    restrict_end(&m->restricts.watches, 0);
    m->position.running = false;
    m->node = NULL;
    require_one_access_to_images(m, binding.kernel);
}

/* CL_DEVICE_MEM_BASE_ADDR_ALIGN is at least the size of a long16. */
enum { BUFFER_ALIGNMENT = 128 };

static void make_buffers(Machine *m) {
    uint64_t total = 0;
    m->buffers = NEW_ARRAY(m->arena, Object, m->c->buffers.count);
    for (size_t i = 0; i < m->c->buffers.count; i++) {
        const Buffer *buffer = &m->c->buffers.at[i];
        size_t size = buffer_size(buffer);
        total += size;
        if (total > m->limits.buffer_bytes || size > INT32_MAX)
            stop(m, CHECK_UNSUPPORTED, "memory-limit", "the buffers hold more than %llu bytes (--max-buffer-bytes)",
                 (unsigned long long)(size > INT32_MAX ? INT32_MAX : m->limits.buffer_bytes));
        m->buffers[i] =
            (Object){.bytes = arena_copy(m->results, buffer->data, size),
                     .states = NEW_ARRAY(m->arena, uint8_t, size),
                     .size = (uint32_t)size,
                     .alignment = BUFFER_ALIGNMENT,
                     .space = SPACE_GLOBAL,
                     .writer = m->tracing.nodes ? NEW_ARRAY(m->results, uint32_t, size) : NULL,
                     .written = buffer->readonly && !m->c->commands.count ? NULL : NEW_ARRAY(m->arena, bool, size),
                     .write_only = buffer->writeonly,
                     .name = buffer->name,
                     .buffer = buffer};
        if (buffer->uninitialised) content_mark(&m->buffers[i], 0, size, BYTE_UNSET);
    }
}

/* The frame that every work-item starts from: constants, and the addresses of what is not private. */
static void make_blank_frame(Machine *m) {
    const Code *code = m->code;
    m->blank_frame = NEW_ARRAY(m->arena, uint8_t, code->frame_size);
    for (size_t i = 0; i < code->presets.count; i++)
        *word_at(m->blank_frame, code->presets.at[i].where) = code->presets.at[i].bits;
    m->statics = NEW_ARRAY(m->arena, Object *, code->objects.count);
    for (size_t i = 0; i < code->objects.count; i++) {
        const ObjectPlan *plan = &code->objects.at[i];
        if (plan->space == SPACE_PRIVATE) continue;
        m->statics[i] = object_from_plan(m, plan);
        *pointer_at(m->blank_frame, plan->pointer) = object_address(m->statics[i]);
    }
}

static void run_and_record(Machine *m, const Run *run, size_t launch) {
    run_launch(m, launch, &run->groupings[launch]);
    if (m->c->commands.count > 0) host_end_launch(m);
    if (run->fingerprints) run->fingerprints[launch] = result_fingerprint(m);
}

static void run_commands(Machine *m, const Run *run) {
    const Case *c = m->c;
    m->host.schedule = run->schedule;
    for (size_t i = 0; i < c->commands.count; i++) {
        m->host.command = run->schedule->order[i];
        const HostCommand *command = &c->commands.at[m->host.command];
        if (command->kind == COMMAND_RUN)
            run_and_record(m, run, (size_t)(command_launch(c, command) - c->launches.at));
        else
            host_run(m);
    }
    host_finish(m);
}

static void run_launches(Machine *m, const Run *run) {
    if (run->options.trace) trace_begin(m);
    make_buffers(m);
    make_blank_frame(m);
    m->item = work_item_new(m);
    m->item->next = m->code->setup;
    execute(m);
    if (m->c->commands.count > 0)
        run_commands(m, run);
    else
        for (size_t i = 0; i < m->c->launches.count; i++) run_and_record(m, run, i);
    if (m->held != HOLDS_NOTHING) return;
    m->out->allowed = result_allowed(m);
    printing_finish(m);
    if (run->options.trace) trace_end(m);
}

static Machine *run_machine(Arena *results, Arena *scratch, const Run *run, bool usual_only, Check *out) {
    Machine *m = NEW(scratch, Machine);
    *m = (Machine){.arena = scratch,
                   .results = results,
                   .c = run->c,
                   .code = run->code,
                   .limits = run->options.limits,
                   .admits_same_value = run->options.admit_same_value_races,
                   .mode = float_mode_of(run->c, run->options.embedded_profile),
                   .out = out,
                   .steps = out->steps,
                   .budget = {.last_step = run->options.limits.steps, .progress = run->options.progress},
                   .paths.usual_only = usual_only};
    out->verdict = CHECK_DEFINED;
    if (!setjmp(m->stop)) run_launches(m, run);
    out->steps = m->steps;
    out->has_paths |= m->paths.forked;
    return m;
}

/* A path may be one that no device takes, so a fault only stands if it also shows where every operation gives what
 * IEEE 754 does. That run also finds the faults that lie beyond a work-item with too many paths. */
void run_once(Arena *results, Arena *scratch, const Run *run, Check *out) {
    Check usual = *out;
    Machine *m = run_machine(results, scratch, run, false, out);
    if (out->verdict == CHECK_DEFINED || !m->paths.cause.kind || string_equal(out->problem.kind, "step-limit")) return;
    run_machine(results, scratch, run, true, &usual);
    if (usual.verdict == CHECK_UNDEFINED) {
        *out = usual;
    } else if (out->verdict == CHECK_UNDEFINED) {
        Problem doubt = paths_cause(m, string_format(scratch, "with some outcome of such operations, at line %u %s",
                                                     out->problem.line, out->problem.message));
        doubt.message = string_copy(results, doubt.message);
        doubt.other_line = out->problem.line == doubt.line ? 0 : out->problem.line;
        out->verdict = CHECK_NOT_COMPARABLE;
        out->problem = doubt;
    }
}
