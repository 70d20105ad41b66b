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

static Team team_of(const Machine *m, uint32_t sub_group) {
    uint32_t size = m->sub_groups.dealing.size, first = sub_group * size, left = m->position.full_size - first;
    return (Team){m->sub_groups.seated + first, left < size ? left : size};
}

uint64_t sub_group_function(const Machine *m, Builtin builtin) {
    switch (builtin) {
    case BUILTIN_get_sub_group_size: return team_of(m, sub_group_of(m, m->item->index)).count;
    case BUILTIN_get_max_sub_group_size: return m->sub_groups.dealing.max_size;
    case BUILTIN_get_sub_group_id: return sub_group_of(m, m->item->index);
    case BUILTIN_get_sub_group_local_id: return m->sub_groups.seat_of[m->item->index] % m->sub_groups.dealing.size;
    default: return sub_group_count(m);
    }
}

/* One that waits for its sub-group; NULL if none does. Where they have split, a call that needs only some of them
 * comes first, since the rest may well be right once that has been made. */
static const WorkItem *first_waiting(Team team) {
    const WorkItem *found = NULL;
    for (size_t i = 0; i < team.count; i++) {
        const WorkItem *item = team.at[i];
        Peers peers = item->waiting ? builtin_info(item->waiting->node->builtin)->peers : PEERS_ALONE;
        if (peers == PEERS_JOINS_ACTIVE) return item;
        if (peers == PEERS_JOINS_SUB_GROUP && !found) found = item;
    }
    return found;
}

void sub_groups_run(Machine *m) {
    for (uint32_t i = 0; i < m->position.group_size; i++)
        m->sub_groups.seated[m->sub_groups.seat_of[i]] = m->items.at[i];
    for (uint32_t id = 0; id < sub_group_count(m); id++) {
        Team team = team_of(m, id);
        for (const WorkItem *first; (first = first_waiting(team));) {
            for (size_t i = 0; i < team.count; i++) {
                m->item = team.at[i];
                collective_join(m, first);
            }
            collective_run(m, team);
            for (size_t i = 0; i < team.count; i++) work_item_resume(m, team.at[i]);
        }
    }
}
