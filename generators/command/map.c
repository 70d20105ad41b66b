/* (anywhere)  =>  map a at 8 size 24 as m1 write; memcpy host to m1; unmap m1 */
#include "generators/command/list.h"

static void add_memcpy(Edit *edit, size_t *place, const HostCommand *map, Region mapped, bool writes) {
    HostCommand command = {.kind = COMMAND_MEMCPY, .size = {map->size[0], map->size[1], map->size[2]}};
    const Buffer *image = command_image(edit->c, map);
    if (!image && !(map->flags & HOST_INVALIDATE) && rng_one_in(edit->rng, 3)) {
        command.size[0] = 1 + draw_edge(edit->rng, map->size[0] - 1);
        mapped.origin[0] += draw_edge(edit->rng, map->size[0] - command.size[0]);
    }
    size_t bytes = (image ? image_pixel_size(image) : 1) * command.size[0] * command.size[1] * command.size[2];
    Region host = list_draw_host(edit, bytes);
    command.from = writes ? host : mapped;
    command.to = writes ? mapped : host;
    list_add(edit, place, command);
}

static bool apply(Edit *edit, Node *site) {
    static const unsigned modes[] = {HOST_MAP_READ, HOST_MAP_WRITE, HOST_MAP_READ | HOST_MAP_WRITE, HOST_INVALIDATE};
    (void)site;
    Rng *rng = edit->rng;
    size_t place = list_draw_place(edit);
    HostCommand map = list_new_command(edit, COMMAND_MAP);
    map.flags |= RNG_PICK(rng, modes);
    if (rng_one_in(rng, 3)) {
        map.to = list_draw_image(edit, NULL);
        map.size[0] = map.size[1] = map.size[2] = SIZE_MAX;
        region_draw_pixels(edit, &map.to, map.size);
    } else {
        map.to = list_draw_linear(edit, place, 1, true);
        map.size[0] += draw_edge(rng, region_bytes(edit, &map.to) - 1);
        region_draw_offset(edit, &map.to, map.size[0], 1);
    }
    /* The host reaches fine-grained memory as it is. */
    bool is_direct = edit->c->buffers.at[map.to.buffer].host_flags & HOST_FINE_GRAIN && rng_one_in(rng, 2);
    if (!is_direct) map.handle = case_add_handle(edit->arena, edit->c, "m");
    Region mapped = is_direct ? map.to : (Region){.buffer = map.to.buffer, .view = map.handle};
    if (!is_direct) list_add(edit, &place, map);
    if (map.flags & HOST_MAP_READ) add_memcpy(edit, &place, &map, mapped, false);
    if (command_maps_for_writing(&map)) add_memcpy(edit, &place, &map, mapped, true);
    if (rng_one_in(rng, 4)) place += rng_below(rng, edit->c->commands.count - place + 1);
    if (!is_direct) list_add(edit, &place, (HostCommand){.kind = COMMAND_UNMAP, .handle = map.handle});
    return list_mend_order(edit);
}

COMMAND_MUTATION(map, "map", 3, "Maps a part of a buffer or an image, and reads or writes it on the host");
