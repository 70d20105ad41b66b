/* Passes on host commands and the memory that only they can have. A command goes by its tag, as text. */
#include "core/case/command.h"
#include "core/case/image_format.h"
#include "reducer/passes/toolkit.h"

#include <stdlib.h>
#include <string.h>

static void offer(Listing *listing, const HostCommand *command, uint64_t choice, double chance, uint64_t gain) {
    listing_add(listing, (Reduction){.name = string_format(listing->arena, "%u", command->line),
                                     .choice = choice,
                                     .chance = chance,
                                     .gain = gain});
}

static HostCommand *site_command(const Site *site) {
    unsigned long tag = strtoul(site->name, NULL, 10);
    for (size_t i = 0; i < site->c->commands.count; i++)
        if (site->c->commands.at[i].line == tag) return &site->c->commands.at[i];
    return NULL;
}

static bool tidy(const Site *site) {
    case_drop_unused(site->arena, site->c);
    if (site->c->launches.count == 0) site->c->options = "";
    return site->c->commands.count > 0;
}

/* drop-command: with those that cannot do without it. */

static void list_commands(Listing *listing) {
    size_t count = listing->c->commands.count;
    for (size_t i = 0; count > 1 && i < count; i++) {
        const HostCommand *command = &listing->c->commands.at[i];
        if (command->kind == COMMAND_UNMAP || command->kind == COMMAND_SIGNAL) continue;
        offer(listing, command, 0, 1 - 1.9 / (double)count,
              command->kind == COMMAND_RUN ? 60 + listing->program_size : 60);
    }
}

static bool drop_command(const Site *site) {
    const HostCommand *command = site_command(site);
    if (!command) return false;
    commands_drop(site->arena, site->c, (size_t)(command - site->c->commands.at));
    return tidy(site);
}

const Pass pass_drop_command = {"drop-command",        "drop a command",      TIER_BULK,
                                .list = list_commands, .apply = drop_command, .on_commands = true};

/* fold-commands: the buffers start as the first commands leave them, and those go. */

static bool moves_data(const HostCommand *command) {
    return command->kind == COMMAND_RUN || (command_has(command, PART_TO) && command_has(command, PART_EVENT));
}

static void list_folds(Listing *listing) {
    const Case *c = listing->c;
    for (size_t i = 0, earlier = 0; i < c->commands.count; i++) {
        if (!moves_data(&c->commands.at[i])) continue;
        if (earlier > 0) offer(listing, &c->commands.at[i], 0, earlier == 1 ? 0.39 : 0.3, 50 * earlier);
        earlier++;
    }
}

static bool fold_commands(const Site *site) {
    Case *c = site->c;
    const HostCommand *first_kept = site_command(site);
    if (!first_kept) return false;
    Case *start = case_derive(site->arena, c);
    size_t count = (size_t)(first_kept - c->commands.at);
    while (start->commands.count > count) commands_remove(start, start->commands.count - 1);
    if (case_resolve(site->arena, start, NULL) != STATUS_OK) return false;
    Check check;
    CheckOptions options = {.limits = DEFAULT_LIMITS};
    options.limits.steps = 2 * site->check->steps + 1;
    check_case(site->arena, start, &options, &check);
    if (check.verdict != CHECK_DEFINED) return false;
    for (size_t i = 0; i < c->buffers.count; i++) {
        c->buffers.at[i].data = check.allowed[i].bytes;
        c->buffers.at[i].uninitialised &= !buffer_is_passed(start, i);
    }
    while (count-- > 0)
        if (moves_data(&c->commands.at[count])) commands_drop(site->arena, c, count);
    return tidy(site);
}

const Pass pass_fold_commands = {"fold-commands", "start with the data that the first commands leave", TIER_STATEMENT,
                                 .list = list_folds, .apply = fold_commands};

/* plain-command: without a flag, an event, a queue or a sub-buffer; or a fill in place of a transfer. */

typedef enum { NO_FLAG, NO_WAIT, NO_EVENT, NO_QUEUE, NO_SUB_BUFFER, JUST_FILL, PLAIN_PATTERN } Plainer;

static void list_plainer(Listing *listing) {
    const Case *c = listing->c;
    for (const HostCommand *command = c->commands.at; command < c->commands.at + c->commands.count; command++) {
        for (uint64_t bit = 0; bit < HOST_FLAG_COUNT; bit++)
            if (command->flags >> bit & 1) offer(listing, command, NO_FLAG | bit << 8, 0.6, 8);
        for (size_t i = 0; i < command->waits.count; i++)
            offer(listing, command, NO_WAIT | (uint64_t)command->waits.at[i] << 8, 0.6, 8);
        if (command->event) offer(listing, command, NO_EVENT, 0.9, 8);
        if (command->queue) offer(listing, command, NO_QUEUE, 0.6, 8);
        if (command->from.view) offer(listing, command, NO_SUB_BUFFER, 0.5, 10);
        if (command->to.view) offer(listing, command, NO_SUB_BUFFER | 1 << 8, 0.5, 10);
        if (command->kind == COMMAND_FILL) offer(listing, command, PLAIN_PATTERN, 0.39, 6);
        if (moves_data(command) && command->kind != COMMAND_FILL) offer(listing, command, JUST_FILL, 0.3, 20);
    }
}

static void drop_flag(const Case *c, HostCommand *command, unsigned flag) {
    command->flags &= ~flag;
    if (flag == HOST_INVALIDATE) command->flags |= HOST_MAP_WRITE;
    if (flag != HOST_RECT) return;
    Region *sides[] = {&command->from, &command->to};
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        Box box = command_box(c, command, sides[i]);
        *sides[i] = (Region){.buffer = box.buffer, .view = sides[i]->view, .origin = {box.start - box.low}};
    }
    command->size[1] = command->size[2] = 1;
}

static Argument plain_pattern(Arena *arena, const Buffer *image) {
    Scalar scalar = image ? image_colour_scalar(image) : SCALAR_UCHAR;
    uint64_t one = scalar == SCALAR_FLOAT ? scalar_from_real(scalar, 1) : 1;
    return argument_value(arena, type_vector(scalar, image ? 4 : 1), (uint64_t[]){one, one, one, one});
}

static bool make_fill(const Site *site, HostCommand *command) {
    Case *c = site->c;
    if (command->kind == COMMAND_RUN || command->kind == COMMAND_READ) return false;
    for (size_t i = c->commands.count; command->handle && i-- > 0;)
        if (command_uses(c, &c->commands.at[i], command->handle)) commands_remove(c, i);
    const Buffer *target = &c->buffers.at[command->to.buffer];
    Box box = command_box(c, command, &command->to);
    HostCommand fill = {.kind = COMMAND_FILL, .to = command->to, .queue = command->queue, .event = command->event};
    memcpy(fill.size, buffer_is_image(target) ? command->size : (size_t[]){box.end - box.start, 1, 1},
           sizeof fill.size);
    if (!buffer_is_image(target))
        fill.to = (Region){.buffer = box.buffer, .view = command->to.view, .origin = {box.start - box.low}};
    fill.pattern = plain_pattern(site->arena, buffer_is_image(target) ? target : NULL);
    list_copy(site->arena, &fill.waits, &command->waits);
    *command = fill;
    return true;
}

static bool make_plainer(const Site *site) {
    HostCommand *command = site_command(site);
    if (!command) return false;
    uint64_t which = site->choice >> 8;
    switch ((Plainer)(site->choice & 0xff)) {
    case NO_FLAG: drop_flag(site->c, command, 1U << which); break;
    case NO_WAIT: command_drop_wait(command, (Handle)which); break;
    case NO_EVENT: command->event = 0; break;
    case NO_QUEUE: command->queue = 0; break;
    case NO_SUB_BUFFER: region_leave_sub_buffer(site->c, which ? &command->to : &command->from); break;
    case PLAIN_PATTERN: command->pattern = plain_pattern(site->arena, command_image(site->c, command)); break;
    case JUST_FILL: return make_fill(site, command);
    }
    return true;
}

const Pass pass_plain_command = {"plain-command",      "make a command plainer", TIER_STATEMENT,
                                 .list = list_plainer, .apply = make_plainer,    .on_commands = true};

/* small-region: a smaller size, origin or pitch. */

enum { REGION_NUMBERS = 13 };

static size_t *region_number(HostCommand *command, size_t index) {
    if (index < 3) return &command->size[index];
    Region *side = index < 8 ? &command->from : &command->to;
    index = (index - 3) % 5;
    return index < 3 ? &side->origin[index] : &side->pitch[index - 3];
}

static void list_regions(Listing *listing) {
    for (size_t i = 0; i < listing->c->commands.count; i++) {
        HostCommand command = listing->c->commands.at[i];
        for (uint64_t index = 0; command_has(&command, PART_SIZE) && index < REGION_NUMBERS; index++) {
            size_t number = *region_number(&command, index), least = index < 3;
            if (number == least) continue;
            size_t power = (size_t)1 << (63 - __builtin_clzll(number));
            const size_t smaller[] = {least, 2, 16, 128, power / 2, power, number - 16, number - 1};
            for (size_t s = 0; s < COUNT_OF(smaller); s++)
                if (smaller[s] >= least && smaller[s] < number && (s + 2 < COUNT_OF(smaller) || number <= 64))
                    offer(listing, &command, index | smaller[s] << 8, s ? 0.3 : 0.6, s ? 2 : 5);
        }
    }
}

/* The memcpy of a mapping shrinks with it. */
static bool shrink_region(const Site *site) {
    HostCommand *command = site_command(site);
    if (!command) return false;
    *region_number(command, site->choice & 0xff) = site->choice >> 8;
    for (size_t i = 0; command->kind == COMMAND_MAP && i < site->c->commands.count; i++) {
        HostCommand *user = &site->c->commands.at[i];
        for (unsigned d = 0; d < 3 && user->kind == COMMAND_MEMCPY && command_uses(site->c, user, command->handle); d++)
            if (user->size[d] > command->size[d]) user->size[d] = command->size[d];
    }
    return true;
}

const Pass pass_small_region = {"small-region",         "use a smaller size, offset or pitch",
                                TIER_EXPRESSION,        .list = list_regions,
                                .apply = shrink_region, .on_commands = true};

/* plain-memory: without a flag; a buffer for shared memory; an image of two dimensions, of integers, or smaller. */

typedef enum { NO_HOST_FLAG, NO_SVM, NO_ACCESS_FLAG, TWO_DIMENSIONS, INTEGER_CHANNELS, FEWER_PIXELS } PlainerMemory;

static void list_memory(Listing *listing) {
    const Case *c = listing->c;
    for (const Buffer *buffer = c->buffers.at; c->commands.count && buffer < c->buffers.at + c->buffers.count;
         buffer++) {
        HashList choices = {0};
        size_t extent[3] = {buffer->width, buffer->height, buffer->depth};
        for (uint64_t bit = 0; bit < HOST_FLAG_COUNT; bit++)
            if (buffer->host_flags >> bit & 1) list_push(listing->arena, &choices, NO_HOST_FLAG | bit << 8);
        if (buffer->kind == BUFFER_SVM) list_push(listing->arena, &choices, NO_SVM);
        if (buffer->writeonly || buffer->uninitialised) list_push(listing->arena, &choices, NO_ACCESS_FLAG);
        if (buffer->image_type != IMAGE_2D) list_push(listing->arena, &choices, TWO_DIMENSIONS);
        if (buffer_is_image(buffer) && image_colour_scalar(buffer) != SCALAR_UINT)
            list_push(listing->arena, &choices, INTEGER_CHANNELS);
        for (uint64_t d = 0; d < 3 && buffer->depth; d++)
            for (uint64_t length = 1; length < extent[d]; length += (length + 1) / 2)
                list_push(listing->arena, &choices, FEWER_PIXELS | d << 8 | length << 16);
        for (size_t i = 0; i < choices.count; i++)
            listing_add(listing, (Reduction){.name = buffer->name, .choice = choices.at[i], .chance = 0.55, .gain = 7});
    }
}

/* Images that are copied to each other have to keep one format. */
static void use_integer_channels(const Site *site, Buffer format) {
    Case *c = site->c;
    for (Buffer *image = c->buffers.at; image < c->buffers.at + c->buffers.count; image++) {
        if (!buffer_is_image(image) || !images_share_format(image, &format)) continue;
        image->scalar = scalar_integer(scalar_size(image->scalar), false);
        image->normalised = false;
        for (HostCommand *fill = c->commands.at; fill < c->commands.at + c->commands.count; fill++)
            if (fill->kind == COMMAND_FILL && command_image(c, fill) == image)
                fill->pattern = plain_pattern(site->arena, image);
    }
}

static bool make_memory_plainer(const Site *site) {
    Buffer *buffer = site_buffer(site);
    if (!buffer) return false;
    size_t *extent[] = {&buffer->width, &buffer->height, &buffer->depth}, count = buffer->count;
    uint64_t which = site->choice >> 8 & 0xff;
    switch ((PlainerMemory)(site->choice & 0xff)) {
    case NO_HOST_FLAG: buffer->host_flags &= ~(1U << which); break;
    case NO_SVM:
        for (Buffer *other = site->c->buffers.at; other < site->c->buffers.at + site->c->buffers.count; other++) {
            if (other->kind != BUFFER_SVM) continue;
            other->kind = BUFFER_OBJECT;
            other->host_flags = 0;
        }
        break;
    case NO_ACCESS_FLAG: buffer->writeonly = buffer->uninitialised = false; break;
    case TWO_DIMENSIONS:
        buffer->image_type = IMAGE_2D;
        buffer->depth = 0;
        break;
    case INTEGER_CHANNELS: use_integer_channels(site, *buffer); break;
    case FEWER_PIXELS: *extent[which] = buffer->depth ? site->choice >> 16 : *extent[which]; break;
    }
    if (buffer_is_image(buffer))
        buffer->count = buffer->width * buffer->height * image_slices(buffer) * buffer->channels;
    return buffer->count <= count;
}

const Pass pass_plain_memory = {"plain-memory",      "use a plainer buffer or image", TIER_STATEMENT,
                                .list = list_memory, .apply = make_memory_plainer,    .on_commands = true};
