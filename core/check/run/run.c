/* Sets a Machine up, and takes it through the launches. */
#include "core/check/run/run.h"

#include "core/check/run/machine.h"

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
        m->buffers[i] = (Object){.bytes = arena_copy(m->results, buffer->data, size),
                                 .states = NEW_ARRAY(m->arena, uint8_t, size),
                                 .size = (uint32_t)size,
                                 .alignment = BUFFER_ALIGNMENT,
                                 .space = SPACE_GLOBAL,
                                 .writer = m->trace ? NEW_ARRAY(m->results, uint32_t, size) : NULL,
                                 .written = buffer->readonly ? NULL : NEW_ARRAY(m->arena, bool, size),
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

static void run_launches(Machine *m, const Run *run) {
    if (run->options.trace) trace_begin(m);
    make_buffers(m);
    make_blank_frame(m);
    m->item = work_item_new(m);
    m->item->next = m->code->setup;
    execute(m);
    for (size_t i = 0; i < m->c->launches.count; i++) {
        run_launch(m, i, run->local_sizes[i].at);
        if (run->fingerprints) run->fingerprints[i] = result_fingerprint(m);
    }
    if (m->held != HOLDS_NOTHING) return;
    m->out->allowed = result_allowed(m);
    if (run->options.trace) trace_end(m);
}

void run_once(Arena *results, Arena *scratch, const Run *run, Check *out) {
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
                   .next_stamp = 1};
    out->verdict = CHECK_DEFINED;
    if (!setjmp(m->stop)) run_launches(m, run);
    out->steps = m->steps;
}
