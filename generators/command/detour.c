/* (anywhere)  =>  copy a to image; fill a with uchar(7); copy image to a */
#include "generators/command/list.h"

static bool apply(Edit *edit, Node *site) {
    (void)site;
    Rng *rng = edit->rng;
    size_t place = list_draw_place(edit), way = rng_below(rng, 3), unit = 1;
    HostCommand out = list_new_command(edit, way == 0 ? COMMAND_READ : COMMAND_COPY);
    HostCommand back = list_new_command(edit, way == 0 ? COMMAND_WRITE : COMMAND_COPY);
    if (way == 1) {
        out.to = list_draw_image(edit, NULL);
        out.size[0] = out.size[1] = out.size[2] = SIZE_MAX;
        region_draw_pixels(edit, &out.to, out.size);
        unit = image_pixel_size(&edit->c->buffers.at[out.to.buffer]);
    }
    size_t bytes = unit * out.size[0] * out.size[1] * out.size[2];
    out.from = list_draw_linear(edit, place, bytes, way == 0);
    if (way != 1) {
        bytes = out.size[0] = 1 + draw_edge(rng, region_bytes(edit, &out.from) - 1);
        out.to.buffer = list_add_bytes(edit, way == 0 ? BUFFER_HOST : BUFFER_OBJECT, bytes);
    }
    region_draw_offset(edit, &out.from, bytes, unit);
    back.from = out.to;
    back.to = out.from;
    for (unsigned d = 0; d < 3; d++) back.size[d] = out.size[d];
    list_add(edit, &place, out);
    list_add(edit, &place,
             (HostCommand){
                 .kind = COMMAND_FILL, .to = out.from, .size = {bytes, 1, 1}, .pattern = list_draw_pattern(edit, 1)});
    list_add(edit, &place, back);
    return list_mend_order(edit);
}

COMMAND_MUTATION(
    detour, "detour", 2,
    "Takes bytes of a buffer out to an image, a buffer or the host, overwrites them, and brings them back");
