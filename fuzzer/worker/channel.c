/* Writing frames to a blocking descriptor. */
#include "fuzzer/worker/worker.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

bool channel_write(int fd, const void *bytes, size_t size) {
    for (const char *at = bytes; size;) {
        ssize_t written = write(fd, at, size);
        if (written < 0 && errno == EINTR) continue;
        if (written <= 0) return false;
        at += written;
        size -= (size_t)written;
    }
    return true;
}

bool channel_send(int fd, const Message *message) {
    uint8_t small[2048];
    size_t size = message_encode(message, small, sizeof small);
    if (size <= sizeof small) return channel_write(fd, small, size);
    uint8_t *large = malloc(size);
    bool sent = large && channel_write(fd, large, message_encode(message, large, size));
    free(large);
    return sent;
}
