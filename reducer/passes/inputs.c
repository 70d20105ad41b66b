/* Passes on buffers and arguments. They leave the program as it is, so a batch of them compiles once. */
#include "core/base/random.h"
#include "reducer/passes/toolkit.h"
#include "reducer/size.h"

#include <string.h>

/* drop-buffer: one that no launch or command uses. */

static void list_unused(Listing *listing) {
    for (size_t i = 0; i < listing->c->buffers.count; i++)
        if (!buffer_is_passed(listing->c, i))
            listing_add(listing, (Reduction){.name = listing->c->buffers.at[i].name, .chance = 0.985});
}

static bool drop_buffer(const Site *site) {
    const Buffer *buffer = site_buffer(site);
    if (!buffer || buffer_is_passed(site->c, (size_t)(buffer - site->c->buffers.at))) return false;
    case_remove_buffer(site->c, (size_t)(buffer - site->c->buffers.at));
    return true;
}

const Pass pass_drop_buffer = {"drop-buffer", "drop an unused buffer", TIER_BULK, .list = list_unused,
                               .apply = drop_buffer};

/* small-buffer: the least size that keeps all accesses in bounds, or else half. An image loses rows or columns.
 * large-buffer does it first for a buffer that is slow to copy. */

enum { SHRINK_LEAST, SHRINK_HALF, SHRINK_COLUMNS, SHRINK_KINDS, LARGE_BUFFER_BYTES = 16 << 10 };

static void offer_shrinking(Listing *listing, const Buffer *buffer) {
    size_t length = buffer_is_image(buffer) ? buffer->height : buffer->count;
    /* What is in bounds changes with the launches, so a size is tried anew for each number of work-items. */
    uint64_t state = length;
    for (size_t i = 0; i < listing->c->launches.count; i++) state += launch_work_items(&listing->c->launches.at[i]);
    if (listing->c->commands.count > 0) state += size_of_commands(listing->c).numbers;
    if (buffer->depth) return; /* see plain-memory */
    Reduction reduction = {
        .name = buffer->name, .choice = SHRINK_KINDS * state, .forms = forms_below(length), .chance = 0.9, .gain = 3};
    if (length > 1) listing_add(listing, reduction);
    if (length > 8)
        listing_add(listing,
                    (Reduction){.name = buffer->name, .choice = reduction.choice + SHRINK_HALF, .chance = 0.38});
    reduction.choice += SHRINK_COLUMNS;
    reduction.forms = forms_below(buffer->width);
    if (buffer->width > 1) listing_add(listing, reduction);
}

static void list_buffers(Listing *listing) {
    for (size_t i = 0; i < listing->c->buffers.count; i++) offer_shrinking(listing, &listing->c->buffers.at[i]);
}

static void list_large_buffers(Listing *listing) {
    for (size_t i = 0; i < listing->c->buffers.count; i++)
        if (buffer_size(&listing->c->buffers.at[i]) > LARGE_BUFFER_BYTES)
            offer_shrinking(listing, &listing->c->buffers.at[i]);
}

static void crop_image(Buffer *image, size_t width, size_t height) {
    size_t pixel = image->channels * scalar_size(image->scalar);
    for (size_t y = 0; y < height; y++)
        memmove(image->data + (y * width * pixel), image->data + (y * image->width * pixel), width * pixel);
    image->width = width;
    image->height = height;
    image->count = width * height * image->channels;
}

static bool shrink_buffer(const Site *site) {
    Buffer *buffer = site_buffer(site);
    if (!buffer) return false;
    uint64_t kind = site->choice % SHRINK_KINDS;
    size_t was = !buffer_is_image(buffer) ? buffer->count : kind == SHRINK_COLUMNS ? buffer->width : buffer->height;
    size_t length = kind == SHRINK_HALF ? was / 2 : size_for_form(site->form);
    if (length == 0 || length >= was) return false;
    if (!buffer_is_image(buffer)) {
        buffer->count = length;
    } else if (kind == SHRINK_COLUMNS) {
        crop_image(buffer, length, buffer->height);
    } else {
        crop_image(buffer, buffer->width, length);
    }
    return true;
}

const Pass pass_large_buffer = {"large-buffer", "shrink a buffer", TIER_BULK, .list = list_large_buffers,
                                .apply = shrink_buffer};
const Pass pass_small_buffer = {"small-buffer", "shrink a buffer", TIER_POLISH, .list = list_buffers,
                                .apply = shrink_buffer};

/* move-element: in[37]  =>  in[0], with the two elements exchanged, so that the buffer can shrink. */

/* The buffer that a kernel's parameter points to, if the node is that parameter with a literal index; else NULL. */
static Buffer *indexed_buffer(const Case *c, const Node *node) {
    if (node->kind != NODE_INDEX || node->right->kind != NODE_LITERAL || node->left->kind != NODE_VAR) return NULL;
    return parameter_first_buffer(c, node->left->var);
}

static bool is_place_taken(const Program *program, const Node *access, uint64_t place) {
    for (size_t id = 1; id < program->nodes.count; id++) {
        const Node *node = program->nodes.at[id];
        if (node->kind == NODE_INDEX && node_equal(node->left, access->left) && node->right->kind == NODE_LITERAL &&
            node->right->bits == place)
            return true;
    }
    return false;
}

static void list_places(Listing *listing, const Node *node) {
    if (indexed_buffer(listing->c, node) && node_is_read(node) && node->right->bits > 0)
        listing_add(listing, (Reduction){.node = node, .chance = 0.9, .gain = 20});
}

static bool move_element(const Site *site) {
    Buffer *buffer = indexed_buffer(site->c, site->node);
    if (!buffer) return false;
    uint64_t *index = &site->node->right->bits, place = 0;
    while (is_place_taken(site->c->program, site->node, place)) place++;
    size_t size = type_size(site->node->type);
    if (place > *index || *index >= buffer_size(buffer) / size) return false;

    uint8_t *from = buffer->data + (*index * size), *to = buffer->data + (place * size);
    const uint8_t *displaced = arena_copy(site->arena, to, size);
    memcpy(to, from, size);
    memcpy(from, displaced, size);
    *index = place;
    return true;
}

const Pass pass_move_element = {"move-element", "read an earlier element", TIER_POLISH, .list_at = list_places,
                                .apply = move_element};

/* keep-rows: where `out[row]` was wrong, all buffers that are indexed by `row` keep only that element, and the launch
 * or the loop that counts `row` shrinks to fit. Every expression then has one value, which the other passes can use. A
 * fault in vectorised code needs several rows: copies of that one, or else its neighbours. */

typedef enum { ROWS_ONE, ROWS_COPIES, ROWS_NEIGHBOURS, ROWS_KINDS } RowsKept;
enum { SEVERAL_ROWS = 32 };

/* The buffer, if the node is `parameter[variable]`. */
static Buffer *row_buffer(const Case *c, const Node *node) {
    if (node->kind != NODE_INDEX || node->left->kind != NODE_VAR || node->right->kind != NODE_VAR) return NULL;
    return node->right->var->declaration ? parameter_first_buffer(c, node->left->var) : NULL;
}

static void list_rows(Listing *listing, const Node *node) {
    static const double chances[ROWS_KINDS] = {0.8, 0.39, 0.35};
    const Buffer *buffer =
        listing->symptom.known && node->kind == NODE_ASSIGN ? row_buffer(listing->c, node->left) : NULL;
    if (!buffer || (size_t)(buffer - listing->c->buffers.at) != listing->symptom.buffer) return;
    size_t size = type_size(node->type), row = listing->symptom.index * scalar_size(buffer->scalar) / size;
    for (RowsKept kept = 0; kept < ROWS_KINDS; kept++)
        if (buffer_size(buffer) / size > (kept == ROWS_ONE ? 1 : SEVERAL_ROWS))
            listing_add(listing, (Reduction){.node = node,
                                             .name = "rows",
                                             .choice = row * ROWS_KINDS + kept,
                                             .forms = 2,
                                             .chance = chances[kept],
                                             .gain = 4 * listing->program_size});
}

/* For one row a loop goes, if the case is defined with one work-item. Otherwise its bound is lowered. */
static bool count_rows(const Site *site, const Var *row, size_t count) {
    Node *loop = row->declaration->parent;
    if (loop && loop->kind == NODE_FOR && count == 1 && site->form == 0) {
        for (size_t i = 0; i < site->c->launches.count; i++) launch_make_single(site->c, &site->c->launches.at[i]);
        node_substitute(site->arena, loop->body, row, node_int(site->arena, 0));
        statement_splice(site->arena, loop, loop->body);
        return true;
    }
    if (loop && loop->kind == NODE_FOR) {
        if (!loop->cond || loop->cond->op != OP_LT) return false;
        node_replace(loop->cond->right, node_int(site->arena, (int)count));
        return true;
    }
    Launch *launch = &site->c->launches.at[0];
    if (site->c->launches.count > 1 || launch->dimensions > 1) return false;
    launch->global[0] = count;
    if (launch->local[0] > count) launch->local[0] = count;
    return true;
}

static bool keep_rows(const Site *site) {
    if (!row_buffer(site->c, site->node->left)) return false;
    const Var *index = site->node->left->right->var;
    RowsKept kept = site->choice % ROWS_KINDS;
    size_t row = site->choice / ROWS_KINDS, count = kept == ROWS_ONE ? 1 : SEVERAL_ROWS;
    NodeList uses = variable_uses(site->arena, site->c->program, index);
    for (size_t i = 0; i < uses.count; i++) {
        Buffer *buffer = row_buffer(site->c, uses.at[i]->parent);
        size_t size = buffer ? type_size(uses.at[i]->parent->type) : 0;
        if (!buffer || buffer_size(buffer) <= count * size) continue;
        uint8_t *data = arena_alloc(site->arena, count, size);
        for (size_t to = 0; to < count; to++) {
            size_t from = kept == ROWS_NEIGHBOURS ? row - row % count + to : row;
            if ((from + 1) * size <= buffer_size(buffer)) memcpy(data + to * size, buffer->data + from * size, size);
        }
        buffer->data = data;
        buffer->count = count * size / scalar_size(buffer->scalar);
    }
    return count_rows(site, index, count);
}

const Pass pass_keep_rows = {"keep-rows", "keep only the input that gave a wrong result", TIER_BULK,
                             .list_at = list_rows, .apply = keep_rows};

/* plain-data: all zeros, all ones or iota; a part zeroed; in a short buffer, one element made simpler; not readonly. */

typedef enum { DATA_ZEROS, DATA_ONES, DATA_IOTA, DATA_PART, DATA_ELEMENT, DATA_WRITABLE } DataChange;
enum { DATA_PARTS = 4, SHORT_BUFFER = 8 };

static uint64_t data_choice(DataChange change, uint64_t index, uint64_t step) {
    return change | (index << 8) | (step << 16);
}

static void offer_elements(Listing *listing, const Buffer *buffer) {
    for (size_t i = 0; i < buffer->count; i++) {
        uint64_t bits = scalar_load(buffer->scalar, buffer->data + (i * scalar_size(buffer->scalar)));
        HashList numbers = numbers_simpler(listing->arena, buffer->scalar, bits, true);
        /* The value is part of the choice so that each new value gets its own tries. */
        for (size_t step = 0; step < numbers.count && size_of_number(buffer->scalar, bits) > 1; step++)
            listing_add(listing,
                        (Reduction){.name = buffer->name,
                                    .choice = data_choice(DATA_ELEMENT, i, step | (hash_mix(0, numbers.at[step]) << 8)),
                                    .chance = 0.25 - (0.01 * (double)step)});
    }
}

static void list_data(Listing *listing) {
    for (size_t i = 0; i < listing->c->buffers.count; i++) {
        const Buffer *buffer = &listing->c->buffers.at[i];
        Reduction reduction = {.name = buffer->name, .choice = DATA_WRITABLE, .chance = 0.9, .gain = 4};
        if (buffer->readonly) listing_add(listing, reduction);
        for (DataChange change = DATA_ZEROS; change <= DATA_IOTA; change++)
            listing_add(listing,
                        (Reduction){.name = buffer->name, .choice = change, .chance = 0.38, .gain = 5 - change});
        for (uint64_t part = 0; buffer->count > SHORT_BUFFER && part < DATA_PARTS; part++)
            listing_add(listing, (Reduction){.name = buffer->name,
                                             .choice = data_choice(DATA_PART, part, buffer->count),
                                             .chance = 0.28});
        if (buffer->count <= SHORT_BUFFER) offer_elements(listing, buffer);
    }
}

static bool plain_data(const Site *site) {
    Buffer *buffer = site_buffer(site);
    if (!buffer) return false;
    DataChange change = site->choice & 0xff;
    size_t index = (site->choice >> 8) & 0xff, step = (site->choice >> 16) & 0xff, size = scalar_size(buffer->scalar);
    if (change == DATA_WRITABLE) {
        buffer->readonly = false;
    } else if (change == DATA_PART) {
        size_t first = buffer->count * index / DATA_PARTS, end = buffer->count * (index + 1) / DATA_PARTS;
        memset(buffer->data + (first * size), 0, (end - first) * size);
    } else if (change == DATA_ELEMENT) {
        if (index >= buffer->count) return false;
        uint8_t *element = buffer->data + (index * size);
        HashList numbers = numbers_simpler(site->arena, buffer->scalar, scalar_load(buffer->scalar, element), true);
        if (step >= numbers.count) return false;
        scalar_store(buffer->scalar, element, numbers.at[step]);
    } else {
        for (size_t i = 0; i < buffer->count; i++)
            scalar_store(buffer->scalar, buffer->data + (i * size),
                         number_converted(SCALAR_ULONG, buffer->scalar, change == DATA_IOTA ? i : change == DATA_ONES));
    }
    return true;
}

const Pass pass_plain_data = {"plain-data", "use plainer data", TIER_POLISH, .list = list_data, .apply = plain_data};

/* small-argument: a simpler value in every lane, less local memory, or a zeroed struct. */

static void offer_argument(Listing *listing, const Launch *launch, const char *name, const Argument *argument) {
    Reduction reduction = {.launch = launch, .name = name, .chance = 0.5};
    if (argument->kind == ARGUMENT_BYTES) listing_add(listing, reduction);
    if (argument->kind == ARGUMENT_LOCAL && argument->size > 1)
        listing_add(listing, (Reduction){.launch = launch,
                                         .name = name,
                                         .choice = argument->size,
                                         .forms = forms_below(argument->size),
                                         .chance = 0.9});
    if (argument->kind != ARGUMENT_VALUE) return;
    Scalar scalar = argument->type->scalar;
    uint64_t bits = scalar_load(scalar, argument->bytes);
    HashList numbers = numbers_simpler(listing->arena, scalar, bits, true);
    if (argument->type->lanes > 1) list_push(listing->arena, &numbers, bits);
    for (size_t i = 0; i < numbers.count; i++)
        listing_add(
            listing,
            (Reduction){
                .launch = launch, .name = name, .choice = numbers.at[i], .chance = 0.28, .gain = numbers.count - i});
}

static void list_arguments(Listing *listing) {
    for (size_t i = 0; i < listing->c->launches.count; i++) {
        const Launch *launch = &listing->c->launches.at[i];
        VarList parameters = program_function(listing->c->program, launch->kernel)->parameters;
        for (size_t a = 0; a < parameters.count; a++)
            offer_argument(listing, launch, parameters.at[a]->name, &launch->arguments.at[a]);
    }
}

static bool small_argument(const Site *site) {
    VarList parameters = program_function(site->c->program, site->launch->kernel)->parameters;
    for (size_t a = 0; a < parameters.count; a++) {
        Argument *argument = &site->launch->arguments.at[a];
        if (!string_equal(parameters.at[a]->name, site->name)) continue;
        if (argument->kind == ARGUMENT_BYTES) memset(argument->bytes, 0, argument->size);
        if (argument->kind == ARGUMENT_LOCAL) argument->size = size_for_form(site->form);
        for (unsigned lane = 0; argument->kind == ARGUMENT_VALUE && lane < argument->type->lanes; lane++)
            scalar_store(argument->type->scalar, argument->bytes + (lane * scalar_size(argument->type->scalar)),
                         site->choice);
        return true;
    }
    return false;
}

const Pass pass_small_argument = {"small-argument", "pass a smaller argument", TIER_POLISH, .list = list_arguments,
                                  .apply = small_argument};
