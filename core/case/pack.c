/* Names every pointer that case_clone() sets, but for an argument's type, which is static. */
#include "core/lang/pack.h"

#include "core/case/case.h"

static void describe_buffer(Packer *packer, const void *object) {
    const Buffer *buffer = object;
    pack_string(packer, &buffer->name);
    pack_follow(packer, &buffer->data, buffer_size(buffer), 1, NULL);
    pack_follow(packer, &buffer->expect.data, buffer_size(buffer), 1, NULL);
    pack_follow(packer, &buffer->expect.ignored, buffer->count, sizeof(bool), NULL);
}

static void describe_argument(Packer *packer, const void *object) {
    const Argument *argument = object;
    pack_follow(packer, &argument->bytes, argument->size, 1, NULL);
}

static void describe_launch(Packer *packer, const void *object) {
    const Launch *launch = object;
    pack_string(packer, &launch->kernel);
    PACK_LIST(packer, launch->arguments, describe_argument);
}

static void describe_case(Packer *packer, const void *object) {
    const Case *c = object;
    pack_string(packer, &c->path);
    pack_string(packer, &c->comment);
    pack_string(packer, &c->origin);
    pack_string(packer, &c->options);
    PACK_LIST(packer, c->buffers, describe_buffer);
    PACK_LIST(packer, c->launches, describe_launch);
    PACK_ONE(packer, c->program, describe_program);
    pack_string(packer, &c->unsupported);
    pack_string(packer, &c->source);
    pack_string(packer, &c->why_not_portable);
    pack_string(packer, &c->source_warning);
    PACK_LIST(packer, c->headers, pack_string);
}

Packed case_pack(Arena *arena, const Case *c) {
    Arena scratch = {0};
    Packed packed = pack(arena, case_clone(&scratch, c), sizeof *c, describe_case);
    arena_free(&scratch);
    return packed;
}

Case *case_unpack(Arena *arena, Packed packed) {
    return unpack(arena, packed);
}
