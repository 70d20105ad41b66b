/* A host command as its line. What the reader would assume is left out, except the size. */
#include "core/case/command.h"
#include "core/case/write.h"

void write_host_flags(Text *out, unsigned flags) {
    for (unsigned bit = 0; bit < HOST_FLAG_COUNT; bit++)
        if (flags >> bit & 1) text_format(out, " %s", host_flag_words().at[bit]);
}

static void write_numbers(Text *out, const char *word, const size_t *numbers, unsigned count) {
    while (count > 0 && numbers[count - 1] == 0) count--;
    if (count == 0) return;
    text_format(out, " %s %s%zu", word, count > 1 ? "(" : "", numbers[0]);
    for (unsigned i = 1; i < count; i++) text_format(out, ", %zu", numbers[i]);
    if (count > 1) text_add(out, ")");
}

static void write_region(Text *out, const Case *c, const char *preposition, const Region *region) {
    text_format(out, "%s %s", preposition, region_name(c, region));
    write_numbers(out, "at", region->origin, 3);
    write_numbers(out, "pitch", region->pitch, 2);
}

static void write_size(Text *out, const HostCommand *command) {
    unsigned dimensions = command->size[2] > 1 ? 3 : command->size[1] > 1 || command->flags & HOST_RECT ? 2 : 1;
    write_extent(out, "size", command->size, dimensions);
}

const char *command_text(Arena *arena, const Case *c, const HostCommand *command) {
    Text out = {.arena = arena};
    const Region *regions[2];
    size_t sides = command_regions(command, regions);
    bool is_enqueued = command_has(command, PART_EVENT);
    text_add(&out, command_info(command->kind)->word);
    if (command->kind == COMMAND_RUN) write_launch(&out, c, command_launch(c, command));
    if (command->handle && !command_has(command, PART_AS)) text_format(&out, " %s", handle_name(c, command->handle));
    for (size_t i = 0; i < sides; i++)
        write_region(&out, c, i > 0 ? " to" : command_has(command, PART_NAME) ? " of" : "", regions[i]);
    if (command_has(command, PART_SIZE)) write_size(&out, command);
    if (command_has(command, PART_AS)) text_format(&out, " as %s", handle_name(c, command->handle));
    if (command_has(command, PART_PATTERN)) {
        text_add(&out, " with ");
        write_argument(&out, c, &command->pattern);
    }
    write_host_flags(&out, command->flags & ~(unsigned)HOST_RECT);
    if (command->queue) text_format(&out, "%s %s", is_enqueued ? " on" : "", handle_name(c, command->queue));
    if (command->waits.count && is_enqueued) text_add(&out, " after");
    for (size_t i = 0; i < command->waits.count; i++) text_format(&out, " %s", handle_name(c, command->waits.at[i]));
    if (command->event) text_format(&out, " event %s", handle_name(c, command->event));
    return text_string(&out);
}
