/* The collectives that pass values between work-items: votes, broadcasts, shuffles, reductions and scans. None of them
 * orders memory. The rules are from "Work-group Collective Functions" and "Sub-Group Functions" of OpenCL C 3.0. */
#include "core/check/run/machine.h"
#include "core/lang/query.h"

static uint64_t argument_of(const WorkItem *item, size_t index) {
    return *word_at(item->frame, item->waiting->arguments[index]);
}

static void give(Machine *m, WorkItem *item, const Lane *value) {
    m->item = item;
    lanes_put(m, item->waiting->to, m->node->type->scalar, m->node->type->lanes, value);
}

/* The first argument of each work-item, followed by room for as many lanes. */
static Lane *gather(Machine *m, Team team) {
    m->passed.count = 0;
    for (size_t i = 0; i < 2 * team.count; i++) {
        Lane lane = {0};
        if (i < team.count && m->node->items.count) {
            m->item = team.at[i];
            lane = *lanes_get(m, m->item->waiting->arguments[0], m->node->items.at[0]->used_as->scalar, 1, &lane);
        }
        list_push(m->arena, &m->passed, lane);
    }
    m->item = team.at[0];
    return m->passed.at;
}

static void run_ballot(Machine *m, Team team, const Lane *values) {
    enum { BITS = 32, WORDS = 4 };
    Lane mask[WORDS] = {0};
    if (team.count > (size_t)BITS * WORDS)
        stop(m, CHECK_UNSUPPORTED, "unsupported", "a ballot of more than 128 work-items");
    for (size_t i = 0; i < team.count; i++) mask[i / BITS].bits |= (uint64_t)(values[i].bits != 0) << i % BITS;
    for (size_t i = 0; i < team.count; i++) give(m, team.at[i], mask);
}

static void run_vote(Machine *m, Team team, const Lane *values) {
    Builtin builtin = m->node->builtin;
    size_t ayes = 0;
    for (size_t i = 0; i < team.count; i++)
        ayes +=
            builtin == BUILTIN_sub_group_non_uniform_all_equal ? values[i].bits == values[0].bits : values[i].bits != 0;
    bool carried = builtin_info(builtin)->combiner == COMBINE_AND ? ayes == team.count : ayes > 0;
    for (size_t i = 0; i < team.count; i++) {
        bool truth = builtin == BUILTIN_sub_group_elect ? i == 0 : carried;
        if (truth && !m->item->waiting->op)
            stop(m, CHECK_NOT_COMPARABLE, "vote-value", "%s may give any value but 0 for true; compare it with 0",
                 quoted(m, m->node));
        give(m, team.at[i], &(Lane){.bits = truth});
    }
}

/* An id that the call leaves out is not said to be 0. */
static uint64_t broadcaster_in_group(Machine *m) {
    size_t given = m->node->items.count - 1;
    uint64_t index = 0;
    for (size_t d = 3; d-- > 0;) {
        uint64_t id = d < given ? argument_of(m->item, d + 1) : 0, extent = m->position.extent[d];
        if (d >= given && extent > 1)
            stop(m, CHECK_NOT_COMPARABLE, "implementation-defined", "%s gives fewer ids than the group has dimensions",
                 quoted(m, m->node));
        if (id >= extent)
            stop(m, CHECK_UNDEFINED, "broadcast-id",
                 "%s names the local id %llu, and the group has %llu in that dimension", quoted(m, m->node),
                 (unsigned long long)id, (unsigned long long)extent);
        index = index * extent + id;
    }
    return index;
}

/* Whose value the work-item in this place of the team gets. */
static int64_t source_of(Machine *m, size_t place) {
    if (m->node->builtin == BUILTIN_work_group_broadcast) return (int64_t)broadcaster_in_group(m);
    int64_t operand = m->node->items.count > 1 ? (int64_t)argument_of(m->item, 1) : 0;
    switch (m->node->builtin) {
    case BUILTIN_sub_group_shuffle_xor: return (int64_t)place ^ operand;
    case BUILTIN_sub_group_shuffle_up: return (int64_t)place - operand;
    case BUILTIN_sub_group_shuffle_down: return (int64_t)place + operand;
    default: return operand;
    }
}

/* From an absent lane the behaviour of sub_group_broadcast is undefined, but only the value of the others. */
static void run_move(Machine *m, Team team, const Lane *values) {
    for (size_t i = 0; i < team.count; i++) {
        m->item = team.at[i];
        int64_t source = source_of(m, i);
        bool undefined = m->node->builtin == BUILTIN_sub_group_broadcast;
        if (source < 0 || source >= (int64_t)team.count)
            stop(m, undefined ? CHECK_UNDEFINED : CHECK_NOT_COMPARABLE, undefined ? "broadcast-id" : "absent-lane",
                 "%s takes the value of lane %lld, and the sub-group has %zu", quoted(m, m->node), (long long)source,
                 team.count);
        give(m, team.at[i], &values[source]);
    }
}

static size_t cluster_size(Machine *m, Team team) {
    uint64_t size = 0;
    if (m->node->items.count < 2) return team.count;
    if (!node_constant(m->node->items.at[1], &size) || !size || size & (size - 1) ||
        size > m->sub_groups.dealing.max_size)
        stop(m, CHECK_UNDEFINED, "cluster-size", "%s needs a constant power of two, of at most %u", quoted(m, m->node),
             m->sub_groups.dealing.max_size);
    return size;
}

static void run_scan(Machine *m, Team team, const Lane *values, Lane *sums) {
    const BuiltinInfo *info = builtin_info(m->node->builtin);
    Scalar scalar = m->node->type->scalar;
    ValueError error;
    Lane identity = {0};
    if (info->group == GROUP_EXCLUSIVE_SCAN && !lane_identity(m->mode, info->combiner, scalar, &identity, &error))
        stop_for_value_error(m, &error);
    for (size_t first = 0, size = cluster_size(m, team); first < team.count; first += size) {
        size_t count = team.count - first < size ? team.count - first : size;
        if (!lanes_scan(m->mode, info->combiner, scalar, values + first, count, sums, &error))
            stop_for_value_error(m, &error);
        for (size_t i = 0; i < count; i++) {
            size_t terms = info->group == GROUP_REDUCE ? count : info->group == GROUP_INCLUSIVE_SCAN ? i + 1 : i;
            give(m, team.at[first + i], terms ? &sums[terms - 1] : &identity);
        }
    }
}

void exchange_run(Machine *m, Team team) {
    Lane *values = gather(m, team);
    BuiltinGroup group = builtin_info(m->node->builtin)->group;
    m->steps += team.count;
    if (m->node->builtin == BUILTIN_sub_group_ballot)
        run_ballot(m, team, values);
    else if (group == GROUP_VOTE)
        run_vote(m, team, values);
    else if (group == GROUP_BROADCAST || group == GROUP_PERMUTE)
        run_move(m, team, values);
    else
        run_scan(m, team, values, values + team.count);
}
