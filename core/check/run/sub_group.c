/* Sub-groups. Which work-items share one is the device's choice ("Execution Model" in the API specification), so it
 * comes from a Dealing. All are of one size, but for the last, which may be smaller. */
#include "core/check/run/machine.h"

void sub_groups_deal(Machine *m, Dealing dealing) {
    m->sub_groups = (SubGroups){.dealing = dealing};
    if (!dealing.size) return;
    uint32_t count = m->position.full_size;
    memory_reserve(m, count * (sizeof(uint32_t) + sizeof(WorkItem *)));
    uint32_t *seats = m->sub_groups.seat_of = NEW_ARRAY(m->arena, uint32_t, count);
    m->sub_groups.seated = NEW_ARRAY(m->arena, WorkItem *, count);
    m->sub_groups.active = NEW_ARRAY(m->arena, WorkItem *, dealing.size);
    Rng rng = {0};
    for (uint32_t i = 0; i < count; i++) {
        uint32_t other = dealing.order == DEAL_AT_RANDOM ? (uint32_t)rng_below(&rng, i + 1) : i;
        seats[i] = seats[other];
        seats[other] = dealing.order == DEAL_BACKWARDS ? count - 1 - i : i;
    }
}

uint32_t sub_group_count(const Machine *m) {
    uint32_t size = m->sub_groups.dealing.size;
    return size ? (m->position.full_size - 1) / size + 1 : 0;
}

uint32_t sub_group_of(const Machine *m, uint32_t index) {
    return m->sub_groups.seat_of[index] / m->sub_groups.dealing.size;
}

uint32_t sub_group_lane(const Machine *m, const WorkItem *item) {
    return m->sub_groups.seat_of[item->index] % m->sub_groups.dealing.size;
}

static Team team_of(const Machine *m, uint32_t sub_group) {
    uint32_t size = m->sub_groups.dealing.size, first = sub_group * size, left = m->position.full_size - first;
    return (Team){m->sub_groups.seated + first, left < size ? left : size};
}

uint64_t sub_group_function(const Machine *m, Builtin builtin) {
    switch (builtin) {
    case BUILTIN_get_sub_group_size: return team_of(m, sub_group_of(m, m->item->index)).count;
    case BUILTIN_get_max_sub_group_size: return m->sub_groups.dealing.max_size;
    case BUILTIN_get_sub_group_id: return sub_group_of(m, m->item->index);
    case BUILTIN_get_sub_group_local_id: return sub_group_lane(m, m->item);
    default: return sub_group_count(m);
    }
}

/* What a work-item waits for. Where a sub-group has split, the lower ones are served first: the others may well be
 * right once those have gone on. */
typedef enum { WAITS_IN_ARM, WAITS_AT_SPLIT, WAITS_FOR_ACTIVE, WAITS_FOR_SUB_GROUP, WAITS_FOR_NONE } Wait;

static Wait wait_of(const WorkItem *item) {
    const Instruction *in = item->waiting;
    if (!in) return WAITS_FOR_NONE;
    if (in->opcode == I_SPLIT) return WAITS_AT_SPLIT;
    if (in->c && *word_at(item->frame, in->c)) return WAITS_IN_ARM;
    Peers peers = builtin_info(in->node->builtin)->peers;
    return peers == PEERS_JOINS_ACTIVE      ? WAITS_FOR_ACTIVE
           : peers == PEERS_JOINS_SUB_GROUP ? WAITS_FOR_SUB_GROUP
                                            : WAITS_FOR_NONE;
}

/* NULL if none waits for its sub-group. */
static const WorkItem *first_waiting(Team team) {
    const WorkItem *found = team.at[0];
    for (size_t i = 1; i < team.count; i++)
        if (wait_of(team.at[i]) < wait_of(found)) found = team.at[i];
    return wait_of(found) == WAITS_FOR_NONE ? NULL : found;
}

/* Those that wait at the same instruction, in the same trips and calls. */
static Team waiting_with(const Machine *m, Team team, const WorkItem *first) {
    Team part = {m->sub_groups.active, 0};
    Register path = first->waiting->a;
    for (size_t i = 0; i < team.count; i++)
        if (team.at[i]->waiting == first->waiting && *word_at(team.at[i]->frame, path) == *word_at(first->frame, path))
            part.at[part.count++] = team.at[i];
    return part;
}

static void serve(Machine *m, Team sub_group, const WorkItem *first) {
    Wait wait = wait_of(first);
    Team team = wait <= WAITS_AT_SPLIT ? waiting_with(m, sub_group, first) : sub_group;
    for (size_t i = 0; i < team.count; i++) {
        m->item = team.at[i];
        if (wait == WAITS_AT_SPLIT)
            *word_at(m->item->frame, first->waiting->to) = team.count == sub_group.count;
        else
            collective_join(m, first);
    }
    if (wait != WAITS_AT_SPLIT) collective_run(m, team);
    for (size_t i = 0; i < team.count; i++) work_item_resume(m, team.at[i]);
}

void sub_groups_run(Machine *m) {
    for (uint32_t i = 0; i < m->position.group_size; i++)
        m->sub_groups.seated[m->sub_groups.seat_of[i]] = m->items.at[i];
    for (uint32_t id = 0; id < sub_group_count(m); id++) {
        Team team = team_of(m, id);
        for (const WorkItem *first; (first = first_waiting(team));) serve(m, team, first);
    }
}
