/* copy a at 5 to b size 9  =>  copy a at 55 to b size 9, where a has 64 bytes */
#include "core/case/call_rules.h"
#include "generators/command/list.h"

enum { MOST_STEPS = 16 };

static bool has_numbers(const Case *c, const HostCommand *command) {
    (void)c;
    return command_has(command, PART_EVENT) && command_has(command, PART_SIZE) && command->kind != COMMAND_MAP;
}

static size_t *draw_number(Rng *rng, HostCommand *command) {
    Region *side = command_has(command, PART_FROM) && rng_one_in(rng, 2) ? &command->from : &command->to;
    size_t d = rng_one_in(rng, 2) ? 0 : rng_below(rng, 3);
    size_t *numbers[] = {&side->origin[d], &command->size[d], &side->pitch[d % 2]};
    return numbers[rng_below(rng, side->pitch[d % 2] ? 3 : 2)];
}

/* By halving strides, so that a unit of any power of two is found too. */
static bool apply(Edit *edit, Node *site) {
    (void)site;
    HostCommand *command = list_draw_command(edit, has_numbers);
    if (!command) return false;
    size_t *number = draw_number(edit->rng, command), before = *number;
    bool upwards = !rng_one_in(edit->rng, 3);
    for (size_t stride = (size_t)1 << MOST_STEPS; stride > 0; stride /= 2) {
        size_t valid = *number;
        if (!upwards && stride > valid) continue;
        *number = upwards ? valid + stride : valid - stride;
        if (call_validate(edit->c, command, NULL) != STATUS_OK) *number = valid;
    }
    return *number != before && list_mend_order(edit);
}

COMMAND_MUTATION(edge, "edge", 2, "Moves an offset, a pitch or a size as far as the API allows");
