/* A user's kernel may come with buffers of real size, and every check and launch of a mutant pays for each byte. So the
 * large ones start from a few elements, and each doubles whenever the checker finds an access past its end. */
#include "generators/engine/trim.h"

enum { FIRST_COUNT = 1024, MOST_CHECKS = 48 };

static bool cut(Case *c) {
    bool any = false;
    for (size_t i = 0; i < c->buffers.count; i++) {
        Buffer *buffer = &c->buffers.at[i];
        if (buffer_is_image(buffer) || buffer->count <= FIRST_COUNT) continue;
        buffer->count = FIRST_COUNT;
        any = true;
    }
    return any;
}

/* The contents are still there, behind the cut. */
static bool give_back(Case *c, const Case *whole, const Problem *problem) {
    if (!problem->past_argument) return false;
    const Argument *argument = &c->launches.at[problem->launch].arguments.at[problem->argument];
    if (argument->kind != ARGUMENT_BUFFER) return false;
    Buffer *buffer = &c->buffers.at[argument->buffer];
    size_t all = whole->buffers.at[argument->buffer].count;
    if (buffer->count == all) return false;
    do {
        buffer->count = 2 * buffer->count < all ? 2 * buffer->count : all;
    } while (buffer->count < all && buffer_size(buffer) < problem->bytes_wanted);
    return true;
}

static bool grow_until_defined(Case *c, const Specimen *from) {
    for (unsigned checks = 0; checks < MOST_CHECKS && case_buffer_bytes(c) < case_buffer_bytes(from->c); checks++) {
        Arena scratch = {0};
        Check check = step_check(&scratch, c, from->check.steps);
        bool mended = check.verdict == CHECK_UNDEFINED && give_back(c, from->c, &check.problem);
        arena_free(&scratch);
        if (!mended) return check.verdict == CHECK_DEFINED;
    }
    return false;
}

bool trim_buffers(Arena *arena, const Specimen *from, Specimen *out) {
    if (!case_is_large(from->c)) return false;
    Case *c = case_derive(arena, from->c);
    if (!cut(c) || !grow_until_defined(c, from)) return false;
    Check check = step_check(arena, c, from->check.steps);
    if (check.verdict != CHECK_DEFINED) return false;
    *out = specimen_of(arena, c, &check);
    return true;
}
