/* Passes on the launches and the build options. */
#include "reducer/influence.h"
#include "reducer/passes/toolkit.h"

#include <string.h>

/* drop-launch: with its kernel if nothing else needs that. */

static void list_launches(Listing *listing) {
    size_t count = listing->c->launches.count;
    for (size_t i = 0; count > 1 && listing->c->commands.count == 0 && i < count; i++) {
        const Launch *launch = &listing->c->launches.at[i];
        listing_add(listing,
                    (Reduction){.launch = launch, .chance = 1 - (1.3 / (double)count), .gain = listing->program_size});
    }
}

static bool drop_launch(const Site *site) {
    Case *c = site->c;
    const Function *kernel = program_function(c->program, site->launch->kernel);
    list_remove(&c->launches, (size_t)(site->launch - c->launches.at));
    if (!kernel->calls && !function_is_launched(c, kernel)) list_remove(&c->program->functions, kernel->id);
    return c->launches.count > 0;
}

const Pass pass_drop_launch = {"drop-launch", "drop a launch", TIER_BULK, .list = list_launches, .apply = drop_launch};

/* drop-option */

static void list_options(Listing *listing) {
    StringList options = string_split(listing->arena, listing->c->options, " \t");
    for (size_t i = 0; i < options.count; i++)
        listing_add(listing, (Reduction){.name = options.at[i], .chance = 0.7, .gain = 30});
}

static bool drop_option(const Site *site) {
    StringList options = string_split(site->arena, site->c->options, " \t"), kept = {0};
    for (size_t i = 0; i < options.count; i++)
        if (!string_equal(options.at[i], site->name)) list_push(site->arena, &kept, options.at[i]);
    site->c->options = strings_join(site->arena, kept, " ");
    return true;
}

const Pass pass_drop_option = {"drop-option", "drop a build option", TIER_STATEMENT, .list = list_options,
                               .apply = drop_option};

/* small-geometry: fewer groups, smaller groups, fewer dimensions, no offset, a stated local size. More work-items give
 * a fault more room to show, so this waits until the code is small; slow-geometry does it first for a slow case. */

typedef enum {
    SET_GROUPS,
    SET_GROUP_SIZE,
    SET_OFFSET,
    STATE_LOCAL,
    DROP_DIMENSION,
    WHOLE_GROUPS,
    LEAST_SHORT_GROUP
} Reshaping;

static uint64_t reshaping_choice(Reshaping reshaping, unsigned dimension, uint64_t size) {
    return reshaping | (dimension << 4) | (size << 8);
}

static size_t group_extent(const Launch *launch, unsigned dimension) {
    return launch->driver_picks_local ? 1 : launch->local[dimension];
}

static void offer_sizes(Listing *listing, const Launch *launch, Reshaping reshaping, unsigned dimension, size_t size) {
    HashList sizes = numbers_simpler(listing->arena, SCALAR_ULONG, size, true);
    const char *subject = string_format(listing->arena, "%d %u", reshaping, dimension);
    for (size_t i = 0; i < sizes.count; i++) {
        /* A slow case is only made faster here, not yet minimal. */
        if (sizes.at[i] == 0 || (listing->pass == &pass_slow_geometry && sizes.at[i] < 2)) continue;
        listing_add(listing, (Reduction){.launch = launch,
                                         .name = subject,
                                         .choice = reshaping_choice(reshaping, dimension, sizes.at[i]),
                                         .chance = reshaping == SET_GROUPS ? 0.65 : 0.5,
                                         .gain = 2 * (sizes.count - i)});
    }
}

static void list_geometry(Listing *listing) {
    for (size_t i = 0; i < listing->c->launches.count; i++) {
        const Launch *launch = &listing->c->launches.at[i];
        Reduction reduction = {.launch = launch, .name = "shape", .chance = 0.7, .gain = 20};
        for (unsigned d = 0; d < launch->dimensions; d++) {
            offer_sizes(listing, launch, SET_GROUPS, d, launch->global[d] / group_extent(launch, d));
            offer_sizes(listing, launch, SET_GROUP_SIZE, d, group_extent(launch, d));
            if (launch->global[d] % group_extent(launch, d)) {
                reduction.choice = reshaping_choice(WHOLE_GROUPS, d, 0);
                listing_add(listing, reduction);
                offer_sizes(listing, launch, LEAST_SHORT_GROUP, d, group_extent(launch, d) + 1);
            }
            reduction.choice = reshaping_choice(SET_OFFSET, d, 0);
            if (launch->offset[d]) listing_add(listing, reduction);
            reduction.choice = reshaping_choice(DROP_DIMENSION, d, launch->dimensions);
            if (launch->dimensions > 1) listing_add(listing, reduction);
        }
        reduction.choice = reshaping_choice(STATE_LOCAL, 0, 0);
        if (launch->driver_picks_local) listing_add(listing, reduction);
    }
}

static void list_slow_geometry(Listing *listing) {
    if (listing->check->steps > SLOW_CASE_STEPS) list_geometry(listing);
}

/* The later dimensions move down, in the ids too. The ids of the dropped one become those of an unused dimension. */
static bool drop_dimension(const Site *site, unsigned dropped) {
    Launch *launch = site->launch;
    if (launch->dimensions == 1) return false;
    launch->dimensions--;
    for (unsigned d = dropped; d < 3; d++) {
        launch->global[d] = d < 2 ? launch->global[d + 1] : 1;
        launch->local[d] = d < 2 ? launch->local[d + 1] : 1;
        launch->offset[d] = d < 2 ? launch->offset[d + 1] : 0;
    }
    NodeList nodes = site->c->program->nodes;
    for (size_t id = 1; site->c->launches.count == 1 && id < nodes.count; id++) {
        Node *node = nodes.at[id];
        uint64_t dimension = 0;
        if (!value_is_id(node) || node->items.count != 1 || !node_constant(node->items.at[0], &dimension)) continue;
        if (dimension == dropped) node_replace(node, site_constant(site, node, VALUE_SEEN));
        if (dimension > dropped && dimension < 3) node->items.at[0] = node_int(site->arena, (int)dimension - 1);
    }
    return true;
}

static bool reshape(const Site *site) {
    Launch *launch = site->launch;
    unsigned d = (site->choice >> 4) & 3;
    size_t size = site->choice >> 8, extent = group_extent(launch, d);
    if (d >= launch->dimensions) return false;
    switch ((Reshaping)(site->choice & 0xf)) {
    case SET_GROUPS: launch->global[d] = size * extent; break;
    case WHOLE_GROUPS: launch->global[d] -= launch->global[d] % extent; break;
    case LEAST_SHORT_GROUP:
        launch->local[d] = size;
        launch->global[d] = size + 1;
        break;
    case SET_OFFSET: launch->offset[d] = size; break;
    case SET_GROUP_SIZE:
        launch->global[d] = launch->global[d] / extent * size;
        launch->local[d] = size;
        break;
    case STATE_LOCAL:
        launch->driver_picks_local = false;
        for (d = 0; d < 3; d++) launch->local[d] = launch->global[d] <= 8 ? launch->global[d] : 1;
        break;
    case DROP_DIMENSION:
        if (!drop_dimension(site, d)) return false;
        break;
    }
    Function *kernel = program_function(site->c->program, launch->kernel);
    if (kernel->required_group[0]) memcpy(kernel->required_group, launch->local, sizeof(launch->local));
    return true;
}

const Pass pass_slow_geometry = {"slow-geometry", "launch fewer work-items", TIER_BULK, .list = list_slow_geometry,
                                 .apply = reshape};
const Pass pass_small_geometry = {"small-geometry", "launch fewer work-items", TIER_POLISH, .list = list_geometry,
                                  .apply = reshape};

/* one-work-item: the work-item that got a wrong result runs alone, with its ids as literals. Every expression of
 * straight code then has one value, which the other passes can use. */

static void list_work_item(Listing *listing) {
    const Case *c = listing->c;
    Symptom symptom = listing->symptom;
    if (!symptom.known || c->launches.count != 1 || launch_work_items(&c->launches.at[0]) == 1) return;
    if (symptom.buffer >= c->buffers.count) return;
    const Buffer *buffer = &c->buffers.at[symptom.buffer];
    const uint32_t *writers = listing->check->allowed[symptom.buffer].writer;
    uint32_t writer =
        writers && symptom.index < buffer->count ? writers[symptom.index * scalar_size(buffer->scalar)] : 0;
    if (writer)
        listing_add(listing, (Reduction){.launch = &c->launches.at[0],
                                         .choice = writer - 1,
                                         .chance = program_has_control(c->program) ? 0.25 : 0.6,
                                         .gain = listing->program_size});
}

static uint64_t id_value(const Launch *launch, Builtin builtin, unsigned d, size_t item) {
    for (unsigned before = 0; before < d; before++) item /= launch->global[before];
    size_t position = item % launch->global[d], extent = group_extent(launch, d);
    switch (builtin) {
    case BUILTIN_get_global_id: return launch->offset[d] + position;
    case BUILTIN_get_local_id: return position % extent;
    case BUILTIN_get_group_id: return position / extent;
    case BUILTIN_get_global_size: return launch->global[d];
    case BUILTIN_get_local_size: return extent;
    case BUILTIN_get_num_groups: return (launch->global[d] - 1) / extent + 1;
    default: return launch->offset[d];
    }
}

static bool keep_one_work_item(const Site *site) {
    Launch *launch = site->launch;
    NodeList nodes = site->c->program->nodes;
    for (size_t id = 1; id < nodes.count; id++) {
        Node *node = nodes.at[id];
        uint64_t d = 0;
        if (value_is_id(node) && node->items.count == 1 && node_constant(node->items.at[0], &d) && d < 3)
            node_replace(node, node_literal(site->arena, type_ulong,
                                            id_value(launch, node->builtin, (unsigned)d, site->choice)));
    }
    launch_make_single(site->c, launch);
    return true;
}

const Pass pass_one_work_item = {"one-work-item", "run one work-item", TIER_STATEMENT, .list = list_work_item,
                                 .apply = keep_one_work_item};
