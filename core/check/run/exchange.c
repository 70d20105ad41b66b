/* The collectives that pass values between work-items: votes, broadcasts, shuffles, reductions and scans. None of them
 * orders memory. The rules are from "Work-group Collective Functions" and "Sub-Group Functions" of OpenCL C 3.0. */
#include "core/check/run/machine.h"
#include "core/lang/query.h"

static void give(Machine *m, WorkItem *item, const Lane *value) {
    m->item = item;
    lanes_put(m, item->waiting->to, m->node->type->scalar, m->node->type->lanes, value);
}

/* Its id within the sub-group or group that the call is about. */
static uint32_t lane_of(const Machine *m, const WorkItem *item) {
    return builtin_uses_sub_groups(m->node->builtin) ? sub_group_lane(m, item) : item->index;
}

/* The arguments that are passed on. Only Intel's relative shuffles have two. */
static size_t value_count(const Node *call) {
    return !call->items.count ? 0 : builtin_letter(call->builtin, 1) == 'g' ? 2 : 1;
}

/* Their lanes, work-item by work-item, followed by room for one more for each. */
static Lane *gather(Machine *m, Team team) {
    m->passed.count = 0;
    for (size_t i = 0; i < team.count; i++) {
        m->item = team.at[i];
        for (size_t k = 0; k < value_count(m->node); k++) {
            const Type *type = m->node->items.at[k]->used_as;
            Lane spare;
            const Lane *lanes = lanes_get(m, m->item->waiting->arguments[k], type->scalar, type->lanes, &spare);
            for (unsigned lane = 0; lane < type->lanes; lane++) list_push(m->arena, &m->passed, lanes[lane]);
        }
    }
    for (size_t i = 0; i < team.count; i++) list_push(m->arena, &m->passed, (Lane){0});
    m->item = team.at[0];
    return m->passed.at;
}

uint64_t vote_value(Machine *m, const Instruction *in, bool truth) {
    if (truth && !in->op)
        stop(m, CHECK_NOT_COMPARABLE, "vote-value", "%s may give any value but 0 for true; compare it with 0",
             quoted(m, m->node));
    return truth;
}

static void give_truth(Machine *m, WorkItem *item, bool truth) {
    m->item = item;
    give(m, item, &(Lane){.bits = vote_value(m, item->waiting, truth)});
}

static void run_ballot(Machine *m, Team team, const Lane *values) {
    Ballot ballot = 0;
    for (size_t i = 0; i < team.count; i++)
        if (values[i].bits && lane_of(m, team.at[i]) < 8 * sizeof ballot) ballot |= (Ballot)1 << lane_of(m, team.at[i]);
    for (size_t i = 0; i < team.count; i++) {
        m->item = team.at[i];
        ballot_put(m, m->item->waiting->to, ballot);
    }
}

static void run_inverse_ballot(Machine *m, Team team) {
    Ballot ballot = ballot_get(m, m->item->waiting->arguments[0]);
    for (size_t i = 0; i < team.count; i++) {
        m->item = team.at[i];
        if (ballot_get(m, m->item->waiting->arguments[0]) != ballot)
            stop(m, CHECK_UNDEFINED, "collective-divergence", "%s is given different masks within one sub-group",
                 quoted(m, m->node));
        give_truth(m, m->item, ballot >> lane_of(m, m->item) & 1);
    }
}

/* A device may test a lone NaN against itself, or not test it at all. */
static bool are_equal(Machine *m, Team team, const Lane *a, const Lane *b) {
    Scalar scalar = m->node->items.at[0]->used_as->scalar;
    bool equal = false;
    ValueError error;
    if (!lane_compare(m->mode, OP_EQ, scalar, a, b, &equal, &error)) stop_for_value_error(m, &error);
    if (!equal && team.count == 1)
        stop(m, CHECK_NOT_COMPARABLE, "float-comparison", "%s has a single NaN to compare", quoted(m, m->node));
    return equal;
}

static void run_vote(Machine *m, Team team, const Lane *values) {
    Builtin builtin = m->node->builtin;
    size_t ayes = 0;
    for (size_t i = 0; i < team.count; i++)
        ayes += builtin == BUILTIN_sub_group_non_uniform_all_equal ? are_equal(m, team, values, &values[i])
                                                                   : values[i].bits != 0;
    bool carried = builtin_info(builtin)->combiner == COMBINE_AND ? ayes == team.count : ayes > 0;
    for (size_t i = 0; i < team.count; i++)
        give_truth(m, team.at[i], builtin == BUILTIN_sub_group_elect ? i == 0 : carried);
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

static uint32_t cluster_size(Machine *m) {
    uint64_t size = 0;
    if (!node_constant(m->node->items.at[m->node->items.count - 1], &size) || !size || size & (size - 1) ||
        size > m->sub_groups.dealing.max_size)
        stop(m, CHECK_UNDEFINED, "cluster-size", "%s needs a constant power of two, of at most %u", quoted(m, m->node),
             m->sub_groups.dealing.max_size);
    return (uint32_t)size;
}

/* The specification does not say whether the remainder of a negative sum is negative. */
static int64_t rotated(int64_t lane, int64_t delta, int64_t size) {
    int64_t place = (lane % size + delta) % size;
    return place < 0 ? place : lane - lane % size + place;
}

/* The lane whose value m->item gets. For Intel's relative shuffles, those of the second value follow the first's. */
static int64_t source_of(Machine *m, Team team) {
    if (m->node->builtin == BUILTIN_work_group_broadcast) return (int64_t)broadcaster_in_group(m);
    if (m->node->builtin == BUILTIN_sub_group_broadcast_first) return lane_of(m, team.at[0]);
    int64_t own = lane_of(m, m->item), operand = (int64_t)argument_of(m->item, value_count(m->node));
    switch (m->node->builtin) {
    case BUILTIN_intel_sub_group_shuffle_xor:
    case BUILTIN_sub_group_shuffle_xor: return own ^ operand;
    case BUILTIN_intel_sub_group_shuffle_up: return m->sub_groups.dealing.max_size + own - operand;
    case BUILTIN_sub_group_shuffle_up: return own - operand;
    case BUILTIN_intel_sub_group_shuffle_down:
    case BUILTIN_sub_group_shuffle_down: return own + operand;
    case BUILTIN_sub_group_rotate: return rotated(own, operand, m->sub_groups.dealing.max_size);
    case BUILTIN_sub_group_clustered_rotate: return rotated(own, operand, cluster_size(m));
    default: return operand;
    }
}

/* The team's count if that lane is not in it. */
static size_t place_in_team(const Machine *m, Team team, int64_t lane) {
    if (lane < 0) return team.count;
    size_t place = (size_t)lane < team.count ? (size_t)lane : team.count - 1;
    while (place > 0 && lane_of(m, team.at[place]) > lane) place--;
    return lane_of(m, team.at[place]) == lane ? place : team.count;
}

void stop_for_absent_lane(Machine *m, const Node *call) {
    Problem problem = problem_here(m, "absent-lane", "%s has no value here, since %s named a lane that is not active",
                                   quoted(m, m->node), quoted(m, call));
    problem.other_line = line_of(call);
    stop_with(m, CHECK_NOT_COMPARABLE, problem);
}

/* From an absent lane the behaviour of sub_group_broadcast is undefined, but only the value of the others. */
static void run_move(Machine *m, Team team, const Lane *values) {
    size_t sources = value_count(m->node), lanes = m->node->type->lanes;
    for (size_t i = 0; i < team.count; i++) {
        m->item = team.at[i];
        int64_t lane = source_of(m, team);
        bool second = sources > 1 && lane >= m->sub_groups.dealing.max_size;
        if (second) lane -= m->sub_groups.dealing.max_size;
        size_t place = place_in_team(m, team, lane);
        Register has_value = m->item->waiting->b;
        bool undefined = m->node->builtin == BUILTIN_sub_group_broadcast;
        if (place == team.count && (undefined || !has_value))
            stop(m, undefined ? CHECK_UNDEFINED : CHECK_NOT_COMPARABLE, undefined ? "broadcast-id" : "absent-lane",
                 "%s takes the value of lane %lld, which is not among the %zu that make the call", quoted(m, m->node),
                 (long long)lane, team.count);
        if (has_value) *word_at(m->item->frame, has_value) = place < team.count;
        give(m, m->item, &values[((place < team.count ? place : i) * sources + second) * lanes]);
    }
}

static void scan_cluster(Machine *m, Team cluster, const Lane *values, Lane *sums) {
    const BuiltinInfo *info = builtin_info(m->node->builtin);
    Scalar scalar = m->node->type->scalar;
    ValueError error;
    Lane identity = {0};
    if (info->group == GROUP_EXCLUSIVE_SCAN && !lane_identity(m->mode, info->combiner, scalar, &identity, &error))
        stop_for_value_error(m, &error);
    if (!lanes_scan(m->mode, info->combiner, scalar, values, cluster.count, sums, &error))
        stop_for_value_error(m, &error);
    for (size_t i = 0; i < cluster.count; i++) {
        size_t terms = info->group == GROUP_REDUCE ? cluster.count : info->group == GROUP_INCLUSIVE_SCAN ? i + 1 : i;
        const Lane *sum = terms ? &sums[terms - 1] : &identity;
        if (builtin_gives_truth(m->node->builtin))
            give_truth(m, cluster.at[i], sum->bits);
        else
            give(m, cluster.at[i], sum);
    }
}

static void run_scan(Machine *m, Team team, Lane *values) {
    uint32_t size = m->node->items.count > 1 ? cluster_size(m) : UINT32_MAX;
    for (size_t i = 0; builtin_gives_truth(m->node->builtin) && i < team.count; i++)
        values[i].bits = values[i].bits != 0;
    for (size_t first = 0, end = 0; first < team.count; first = end) {
        while (end < team.count && lane_of(m, team.at[end]) / size == lane_of(m, team.at[first]) / size) end++;
        scan_cluster(m, (Team){team.at + first, end - first}, values + first, values + team.count);
    }
}

void exchange_run(Machine *m, Team team) {
    Lane *values = gather(m, team);
    BuiltinGroup group = builtin_info(m->node->builtin)->group;
    m->steps += team.count;
    if (m->node->builtin == BUILTIN_sub_group_ballot)
        run_ballot(m, team, values);
    else if (m->node->builtin == BUILTIN_sub_group_inverse_ballot)
        run_inverse_ballot(m, team);
    else if (group == GROUP_VOTE)
        run_vote(m, team, values);
    else if (group == GROUP_BROADCAST || group == GROUP_PERMUTE)
        run_move(m, team, values);
    else
        run_scan(m, team, values);
}
