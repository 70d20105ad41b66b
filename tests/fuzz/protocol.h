/* Any bytes as a frame from a worker: decoding must be safe, and what decodes must encode to the same bytes. */
#pragma once

#include "fuzzer/protocol/protocol.h"
#include "fuzzer/target/signature.h"

#include <stdlib.h>
#include <string.h>

/* A reply is read further, with the bytes after it as what the driver printed. */
static inline void judge(const Message *reply, const uint8_t *data, size_t size) {
    if (reply->kind != MESSAGE_DONE && reply->kind != MESSAGE_FAILED && reply->kind != MESSAGE_END) return;
    Arena arena = {0};
    Answer answer = {.reply = *reply, .output = string_slice(&arena, (const char *)data, size)};
    signature_judge(&arena, &answer, STAGE_BUILD, string_split(&arena, "k helper", " "));
    signature_judge_compiler(&arena, &answer, (StringList){0});
    arena_free(&arena);
}

/* Returns whether the bytes start with a valid frame. */
static inline bool try_frame(const uint8_t *data, size_t size) {
    size_t frame_size;
    Message message;
    if (frame_state(data, size, &frame_size) != FRAME_WHOLE || !message_decode(data, frame_size, &message))
        return false;
    uint8_t *again = malloc(frame_size);
    if (again && (message_encode(&message, again, frame_size) != frame_size || memcmp(again, data, frame_size) != 0))
        abort();
    free(again);
    judge(&message, data + frame_size, size - frame_size);
    message_free(&message);
    return true;
}
