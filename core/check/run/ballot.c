/* The masks of cl_khr_subgroup_ballot, with a bit for each lane of a sub-group ("Built-in Sub-Group Ballot Functions").
 */
#include "core/check/run/machine.h"

enum { WORD_BITS = 32, MASK_WORDS = 4, MASK_BITS = WORD_BITS * MASK_WORDS };

static void require_room(Machine *m) {
    if (m->sub_groups.dealing.max_size > MASK_BITS)
        stop(m, CHECK_UNSUPPORTED, "unsupported", "a ballot of more than 128 work-items");
}

static Ballot lanes_below(uint64_t lane) {
    return lane >= MASK_BITS ? ~(Ballot)0 : ((Ballot)1 << lane) - 1;
}

Ballot ballot_get(Machine *m, Register where) {
    require_room(m);
    const Lane *words = lanes_get(m, where, SCALAR_UINT, MASK_WORDS, NULL);
    Ballot ballot = 0;
    for (unsigned i = 0; i < MASK_WORDS; i++) ballot |= (Ballot)words[i].bits << WORD_BITS * i;
    return ballot;
}

void ballot_put(Machine *m, Register where, Ballot ballot) {
    require_room(m);
    Lane words[MASK_WORDS] = {0};
    for (unsigned i = 0; i < MASK_WORDS; i++) words[i].bits = (uint32_t)(ballot >> WORD_BITS * i);
    lanes_put(m, where, SCALAR_UINT, MASK_WORDS, words);
}

static uint64_t bit_count(Ballot ballot) {
    return (uint64_t)__builtin_popcountll((uint64_t)ballot) + (uint64_t)__builtin_popcountll((uint64_t)(ballot >> 64));
}

/* The lanes that the function looks at, or whose mask it gives. */
static Ballot lanes_of(const Machine *m, Builtin builtin) {
    uint32_t own = sub_group_lane(m, m->item);
    Ballot all = lanes_below(m->sub_groups.dealing.max_size), before = lanes_below(own), up_to = lanes_below(own + 1);
    switch (builtin) {
    case BUILTIN_get_sub_group_eq_mask: return up_to & ~before;
    case BUILTIN_get_sub_group_ge_mask: return all & ~before;
    case BUILTIN_get_sub_group_gt_mask: return all & ~up_to;
    case BUILTIN_get_sub_group_le_mask:
    case BUILTIN_sub_group_ballot_inclusive_scan: return up_to;
    case BUILTIN_get_sub_group_lt_mask:
    case BUILTIN_sub_group_ballot_exclusive_scan: return before;
    default: return all;
    }
}

static uint64_t find_lane(Machine *m, Ballot ballot) {
    if (!(ballot & lanes_below(sub_group_function(m, BUILTIN_get_sub_group_size))))
        stop(m, CHECK_NOT_COMPARABLE, "absent-lane", "%s finds no bit of the sub-group set", quoted(m, m->node));
    bool lowest = m->node->builtin == BUILTIN_sub_group_ballot_find_lsb;
    uint64_t lane = lowest ? 0 : MASK_BITS - 1;
    while (!(ballot >> lane & 1)) lane = lowest ? lane + 1 : lane - 1;
    return lane;
}

static uint64_t extract_bit(Machine *m, const Instruction *in, Ballot ballot) {
    uint64_t lane = *word_at(m->item->frame, in->arguments[1]);
    uint64_t size = sub_group_function(m, BUILTIN_get_sub_group_size);
    if (lane >= size)
        stop(m, CHECK_NOT_COMPARABLE, "absent-lane", "%s takes the bit of lane %llu, and the sub-group has %llu",
             quoted(m, m->node), (unsigned long long)lane, (unsigned long long)size);
    return vote_value(m, in, ballot >> lane & 1);
}

void run_mask(Machine *m, const Instruction *in) {
    Builtin builtin = in->node->builtin;
    if (!in->node->items.count) {
        ballot_put(m, in->to, lanes_of(m, builtin));
        return;
    }
    Ballot ballot = ballot_get(m, in->arguments[0]) & lanes_of(m, builtin);
    bool finds = builtin == BUILTIN_sub_group_ballot_find_lsb || builtin == BUILTIN_sub_group_ballot_find_msb;
    *word_at(m->item->frame, in->to) = builtin == BUILTIN_sub_group_ballot_bit_extract ? extract_bit(m, in, ballot)
                                       : finds                                         ? find_lane(m, ballot)
                                                                                       : bit_count(ballot);
}
