/* The calls that a group or a sub-group must make together: that all of it does, barriers (6.12.8), and async copies
 * with their waits (6.12.10). */
#include "core/check/run/machine.h"
#include "core/lang/query.h"

uint64_t argument_of(const WorkItem *item, size_t index) {
    return *word_at(item->frame, item->waiting->arguments[index]);
}

static const Pointer *pointer_of(const WorkItem *item, size_t index) {
    return pointer_at(item->frame, item->waiting->arguments[index]);
}

static uint64_t path_of(const WorkItem *item) {
    return *word_at(item->frame, item->waiting->a);
}

static const char *name_of(const WorkItem *item) {
    return builtin_info(item->waiting->node->builtin)->name;
}

static _Noreturn void stop_for_divergence(Machine *m, const WorkItem *waiting, const WorkItem *other, const char *how) {
    m->item = (WorkItem *)waiting;
    m->node = waiting->waiting->node;
    const BuiltinInfo *info = builtin_info(m->node->builtin);
    const char *kind = info->group == GROUP_SYNC    ? "barrier-divergence"
                       : info->group == GROUP_ASYNC ? "async-copy-divergence"
                                                    : "collective-divergence";
    bool together = other->waiting == waiting->waiting && path_of(other) == path_of(waiting);
    /* It is valid, but nothing says which work-items count as active here; see lower/split.c. */
    bool may_split = info->peers == PEERS_JOINS_ACTIVE && !together;
    Problem problem = problem_here(m, may_split ? "active-work-items" : kind, "%s reaches this %s, but %s %s",
                                   present_work_item_name(m, waiting->index), name_of(waiting),
                                   present_work_item_name(m, other->index), how);
    if (other->waiting && other->waiting != waiting->waiting) problem.other_line = line_of(other->waiting->node);
    stop_with(m, may_split ? CHECK_NOT_COMPARABLE : CHECK_UNDEFINED, problem);
}

static bool same_argument(const WorkItem *a, const WorkItem *b, size_t index) {
    const Node *call = a->waiting->node;
    BuiltinGroup group = builtin_info(call->builtin)->group;
    bool has_one_source = group == GROUP_BROADCAST || builtin_info(call->builtin)->feature == FEATURE_ROTATE;
    if (group != GROUP_SYNC && group != GROUP_ASYNC && (!has_one_source || index == 0)) return true; /* may differ */
    if (call->items.at[index]->used_as->kind != TYPE_POINTER) return argument_of(a, index) == argument_of(b, index);
    if (call->builtin == BUILTIN_wait_group_events) return true; /* each has its own list */
    const Pointer *p = pointer_of(a, index), *q = pointer_of(b, index);
    return p->object == q->object && p->offset == q->offset;
}

void collective_join(Machine *m, const WorkItem *first) {
    const WorkItem *item = m->item;
    if (!first->waiting && !item->waiting) return;
    if (!item->waiting)
        stop_for_divergence(m, first, item,
                            builtin_uses_sub_groups(first->waiting->node->builtin) ? "of its sub-group ends without it"
                                                                                   : "of its group ends without it");
    if (!first->waiting) stop_for_divergence(m, item, first, "of its group ends without it");
    if (item->waiting != first->waiting)
        stop_for_divergence(
            m, first, item,
            string_format(m->arena, "waits at the %s at line %u", name_of(item), line_of(item->waiting->node)));
    if (path_of(item) != path_of(first))
        stop_for_divergence(m, first, item, "reaches it in another trip of a loop, or through another call");
    for (size_t i = 0; i < item->waiting->node->items.count; i++)
        if (!same_argument(first, item, i))
            stop_for_divergence(m, first, item,
                                string_format(m->arena, "gives it another value for argument %zu", i + 1));
}

static void log_fence(Machine *m, Team team, unsigned flags) {
    for (size_t i = 0; i < team.count; i++) {
        m->item = team.at[i];
        if (!m->item->logging) continue;
        if (flags & (FENCE_GLOBAL | FENCE_IMAGE)) log_space(m, SPACE_GLOBAL, true);
        if (flags & FENCE_LOCAL) log_space(m, SPACE_LOCAL, true);
    }
}

static void run_barrier(Machine *m, Team team) {
    uint64_t flags = argument_of(m->item, 0);
    bool fences_images = flags & FENCE_IMAGE && m->out->needs.language >= 200;
    if (fences_images && node_memory_scope(m->node) > SCOPE_WORK_GROUP) /* "Synchronization Functions" */
        stop(m, CHECK_UNDEFINED, "barrier-flags", "CLK_IMAGE_MEM_FENCE may not have a scope beyond the group");
    if (flags & ~(uint64_t)(fences_images ? FENCE_ALL : FENCE_GLOBAL | FENCE_LOCAL))
        stop(m, CHECK_UNDEFINED, "barrier-flags",
             "%llu is no combination of CLK_LOCAL_MEM_FENCE and CLK_GLOBAL_MEM_FENCE", (unsigned long long)flags);
    if (builtin_uses_sub_groups(m->node->builtin))
        race_fence_sub_group(m, (unsigned)flags);
    else
        race_fence(m, (unsigned)flags);
    log_fence(m, team, (unsigned)flags);
}

static bool touches(const Transfer *transfer, uint64_t offset, uint64_t size) {
    uint64_t element = offset > transfer->offset ? (offset - transfer->offset) / transfer->stride : 0;
    for (; element < transfer->count; element++) {
        uint64_t start = transfer->offset + element * transfer->stride;
        if (start >= offset + size) return false;
        if (start + transfer->size > offset) return true;
    }
    return false;
}

void transfers_access(Machine *m, const Object *object, uint64_t offset, uint64_t size, bool writes) {
    for (size_t i = 0; i < m->copies.transfers.count; i++) {
        const Transfer *transfer = &m->copies.transfers.at[i];
        if (transfer->object != object || !(writes || transfer->writes) || !touches(transfer, offset, size)) continue;
        Problem problem = problem_here(
            m, "race-async-copy", "%s %s %s before the async copy at line %u has been waited for", quoted(m, m->node),
            writes ? "writes" : "reads", place_name(m, object, offset), line_of(transfer->node));
        problem.other_line = line_of(transfer->node);
        stop_with(m, CHECK_UNDEFINED, problem);
    }
}

static bool is_pending(const Machine *m, uint64_t event) {
    for (size_t i = 0; i < m->copies.transfers.count; i++)
        if (m->copies.transfers.at[i].event == event) return true;
    return false;
}

static void require_pending(Machine *m, uint64_t event) {
    if (is_pending(m, event)) return;
    stop(m, CHECK_UNDEFINED, "invalid-event", "%s is given an event that belongs to no copy under way",
         name_of(m->item));
}

static void add_transfer(Machine *m, const Pointer *pointer, Transfer transfer) {
    transfer.object = pointer->object;
    transfer.offset = pointer->offset;
    if (transfer.object) transfer.object->hooks++;
    list_push(m->arena, &m->copies.transfers, transfer);
}

/* The copy is made at once; until it is waited for, any access that could tell is a race. 3-vectors are copied like
 * 4-vectors (6.12.10), but their fourth lanes have no values to keep. */
static void run_async_copy(Machine *m, Team team) {
    const Node *call = m->node;
    const Type *element = call->items.at[0]->used_as->target;
    const Pointer *to = pointer_of(m->item, 0), *from = pointer_of(m->item, 1);
    bool strided = call->builtin == BUILTIN_async_work_group_strided_copy;
    bool to_local = call->items.at[0]->used_as->space == SPACE_LOCAL;
    uint64_t count = argument_of(m->item, 2), stride = strided ? argument_of(m->item, 3) : 1;
    uint64_t event = argument_of(m->item, call->items.count - 1), size = type_size(element);
    if (event)
        require_pending(m, event);
    else
        event = ++m->copies.events;
    if (stride == 0) stop(m, CHECK_UNDEFINED, "async-copy-stride", "%s is given a stride of 0", name_of(m->item));
    if (stride > UINT32_MAX) stride = UINT32_MAX; /* out of bounds all the same */

    race_act_as_copy(m);
    Access access = {.type = element, .size = size, .alignment = (uint32_t)size, .unlogged = true};
    uint64_t to_stride = to_local ? size : size * stride, from_stride = to_local ? size * stride : size;
    for (uint64_t i = 0; i < count; i++) {
        Pointer source = pointer_moved(m, from, (__int128)i * from_stride, size);
        Pointer target = pointer_moved(m, to, (__int128)i * to_stride, size);
        memory_copy(m, &target, &access, &source, &access);
        spend(m, 1 + m->copies.transfers.count);
    }
    Transfer transfer = {.size = size, .stride = from_stride, .count = count, .event = event, .node = call};
    add_transfer(m, from, transfer);
    transfer.stride = to_stride;
    transfer.writes = true;
    add_transfer(m, to, transfer);
    for (size_t i = 0; i < m->position.group_size; i++) *word_at(m->items.at[i]->frame, m->item->waiting->to) = event;
    log_fence(m, team, FENCE_GLOBAL | FENCE_LOCAL);
}

static uint64_t listed_event(Machine *m, WorkItem *item, uint64_t index) {
    m->item = item;
    Access access = access_to(SCALAR_ULONG, 1);
    Pointer pointer = pointer_moved(m, pointer_of(item, 1), (__int128)index * access.size, access.size);
    return memory_load_integer(m, &pointer, &access, SCALAR_ULONG);
}

static void run_wait(Machine *m, Team team) {
    WorkItem *first = m->item;
    uint64_t count = argument_of(first, 0);
    for (uint64_t k = 0; k < count; k++) {
        uint64_t event = listed_event(m, first, k);
        require_pending(m, event);
        for (size_t i = 1; i < m->position.group_size; i++)
            if (listed_event(m, m->items.at[i], k) != event)
                stop_for_divergence(m, first, m->item, "waits for other events");
    }
    for (uint64_t k = 0; k < count; k++) {
        uint64_t event = listed_event(m, first, k);
        for (size_t i = m->copies.transfers.count; i-- > 0;) {
            if (m->copies.transfers.at[i].event != event) continue;
            if (m->copies.transfers.at[i].object) m->copies.transfers.at[i].object->hooks--;
            list_remove(&m->copies.transfers, i);
        }
    }
    log_fence(m, team, FENCE_GLOBAL | FENCE_LOCAL);
}

void collective_run(Machine *m, Team team) {
    m->item = team.at[0];
    m->node = m->item->waiting->node;
    BuiltinGroup group = builtin_info(m->node->builtin)->group;
    if (group == GROUP_SYNC)
        run_barrier(m, team);
    else if (group != GROUP_ASYNC)
        exchange_run(m, team);
    else if (m->node->builtin == BUILTIN_wait_group_events)
        run_wait(m, team);
    else
        run_async_copy(m, team);
}

void collective_end_group(Machine *m) {
    if (!m->copies.transfers.count) return;
    m->node = m->copies.transfers.at[0].node;
    stop(m, CHECK_UNDEFINED, "async-copy-not-awaited", "the kernel ends without wait_group_events for this copy");
}
