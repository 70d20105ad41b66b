/* Starts a worker and exchanges frames with it. Hangs are judged at the worker's end; here we only notice a worker
 * that has fallen silent, as over a lost connection. Closing the connection is what ends a worker, so it also ends when
 * this process is killed. */
#include "fuzzer/target/connection.h"

#include "core/base/version.h"
#include "fuzzer/target/resources.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#define WORKER_NAME "cldiverge-worker"

/* Waits are counted in polls, not by the clock, so that a machine that was suspended has not timed out. */
enum { POLL_MS = 100, SILENT_POLLS = 1200, PARTING_POLLS = 80 };
enum { MOST_OUTPUT = 1 << 16, MOST_FRAMES = 64, MOST_COMPLAINT = 2000 };

static int spawn(pid_t *pid, const char *const *words, const int streams[3], bool remote) {
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    for (int i = 0; i < 3; i++) posix_spawn_file_actions_adddup2(&files, streams[i], i);
#if __GLIBC__ > 2 || __GLIBC_MINOR__ >= 34
    posix_spawn_file_actions_addclosefrom_np(&files, 3);
#endif
    /* Apart from our process group, a signal to that leaves the worker time to clean up. In a session of its own, ssh
     * cannot stop to ask for a password; but Linux schedules by session, and would ignore `nice` for a local worker. */
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes,
                             (remote ? POSIX_SPAWN_SETSID : POSIX_SPAWN_SETPGROUP) | POSIX_SPAWN_SETSIGMASK);
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_setsigmask(&attributes, &none);

    int failure = posix_spawn(pid, words[0], &files, &attributes, (char *const *)words, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return failure;
}

Status connection_start(Connection *connection, Arena *arena, const char *remote, const char *launcher, Error *error) {
    const char *words[4] = {"/bin/sh", "-c"};
    if (remote) {
        words[2] = string_format(arena, "%s%s", remote, string_ends_with(remote, WORKER_NAME) ? "" : " " WORKER_NAME);
    } else {
        words[0] = launcher;
        words[1] = NULL;
        TRY(resource_program(arena, WORKER_NAME, &words[launcher ? 1 : 0], error));
    }

    /* Sockets, because writing to a dead one need not raise SIGPIPE. */
    int ours[3], theirs[3], made = 0, pair[2];
    for (; made < 3 && socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, pair) == 0; made++) {
        ours[made] = pair[0];
        theirs[made] = pair[1];
    }
    int failure = made < 3 ? errno : spawn(&connection->pid, words, theirs, remote != NULL);
    for (int i = 0; i < made; i++) close(theirs[i]);
    if (made < 3 || failure) {
        for (int i = 0; i < made; i++) close(ours[i]);
        connection->pid = 0;
        errno = failure;
        return fail_errno(error, "cannot start %s", words[0]);
    }
    connection->requests = ours[0];
    connection->replies = ours[1];
    connection->complaints = ours[2];
    return STATUS_OK;
}

static bool has_exited(pid_t pid) {
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)pid, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid;
}

void connection_stop(Connection *connection) {
    if (!connection->pid) return;
    shutdown(connection->requests, SHUT_RDWR);
    shutdown(connection->replies, SHUT_RDWR);
    struct pollfd hangup = {connection->complaints, POLLRDHUP, 0};
    for (int polls = 0; polls < PARTING_POLLS && poll(&hangup, 1, POLL_MS) <= 0 && !has_exited(connection->pid);)
        polls++;
    kill(-connection->pid, SIGKILL);
    while (waitpid(connection->pid, NULL, 0) < 0 && errno == EINTR) continue;
    close(connection->requests);
    close(connection->replies);
    close(connection->complaints);
    connection->pid = 0;
}

static Status await(const Connection *connection, int fd, short events, Error *error) {
    for (int polls = 0; polls < SILENT_POLLS; polls++) {
        if (connection->stopping && connection->stopping()) return fail(error, STATUS_INTERRUPTED, "interrupted");
        if (poll(&(struct pollfd){fd, events, 0}, 1, POLL_MS) > 0) return STATUS_OK;
    }
    return fail(error, STATUS_SYSTEM, "the worker has been silent for %d s", SILENT_POLLS * POLL_MS / 1000);
}

/* What ssh or the shell wrote to standard error is the best account of why the worker is not there. */
static Status fail_lost(const Connection *connection, Error *error) {
    char text[MOST_COMPLAINT];
    poll(&(struct pollfd){connection->complaints, POLLRDHUP, 0}, 1, 1000);
    ssize_t size = recv(connection->complaints, text, sizeof text, MSG_DONTWAIT);
    while (size > 0 && (text[size - 1] == '\n' || text[size - 1] == '\r')) size--;
    return fail(error, STATUS_SYSTEM, "the worker went away%s%.*s", size > 0 ? ": " : "", size > 0 ? (int)size : 0,
                text);
}

Status connection_send(Connection *connection, Arena *arena, const Message *request, Error *error) {
    size_t size = message_encode(request, NULL, 0);
    uint8_t *frame = NEW_ARRAY(arena, uint8_t, size);
    message_encode(request, frame, size);
    while (size) {
        TRY(await(connection, connection->requests, POLLOUT, error));
        ssize_t sent = send(connection->requests, frame, size, MSG_DONTWAIT | MSG_NOSIGNAL);
        if (sent < 0 && (errno == EAGAIN || errno == EINTR)) continue;
        if (sent < 0) break; /* the worker has gone, and connection_receive() will find out why */
        frame += sent;
        size -= (size_t)sent;
    }
    return STATUS_OK;
}

static Status check_header(const char *bytes, size_t size, size_t *frame_size, Error *error) {
    FrameState state = frame_state((const uint8_t *)bytes, size, frame_size);
    if (state == FRAME_OTHER_VERSION)
        return fail(
            error, STATUS_SYSTEM,
            "the worker is of another version of cldiverge (protocol %d, not %d): install that of " CLDIVERGE_VERSION,
            (uint8_t)bytes[3], PROTOCOL_VERSION);
    if (state == FRAME_GARBAGE)
        return fail(error, STATUS_SYSTEM, "something other than the worker answered, starting with \"%.*s\"",
                    (int)strcspn(bytes, "\r\n"), bytes);
    return STATUS_OK;
}

/* Reads on from `have` bytes, up to `wanted` at most. */
static Status read_some(const Connection *connection, void *bytes, size_t *have, size_t wanted, Error *error) {
    TRY(await(connection, connection->replies, POLLIN, error));
    ssize_t got = recv(connection->replies, (char *)bytes + *have, wanted - *have, MSG_DONTWAIT);
    if (got == 0 || (got < 0 && errno != EAGAIN && errno != EINTR)) return fail_lost(connection, error);
    if (got > 0) *have += (size_t)got;
    return STATUS_OK;
}

static Status read_frame(const Connection *connection, Arena *arena, Bytes *out, Error *error) {
    char header[FRAME_HEADER_SIZE + 1] = "";
    size_t have = 0, size = FRAME_HEADER_SIZE;
    while (have < FRAME_HEADER_SIZE) {
        TRY(read_some(connection, header, &have, FRAME_HEADER_SIZE, error));
        TRY(check_header(header, have, &size, error));
    }
    uint8_t *frame = memcpy(NEW_ARRAY(arena, uint8_t, size), header, have);
    while (have < size) TRY(read_some(connection, frame, &have, size, error));
    *out = (Bytes){frame, size};
    return STATUS_OK;
}

static void take_notice(Arena *arena, const Message *notice, Text *output, Answer *answer) {
    if (notice->kind == MESSAGE_WATCH) {
        answer->begun = true;
        answer->launch = notice->watch.launch;
        if (notice->watch.group_limit) answer->group_limit = notice->watch.group_limit;
    }
    if (notice->kind == MESSAGE_OUTPUT && output->size < MOST_OUTPUT) text_add(output, notice->text);
    if (notice->kind == MESSAGE_FRAME && answer->frames.count < MOST_FRAMES) {
        answer->signal = (int)notice->frame.signal;
        list_push(arena, &answer->frames,
                  (CrashFrame){notice->frame.library, notice->frame.symbol, notice->frame.offset});
    }
}

static void *allocate_in_arena(void *arena, size_t size) {
    return arena_alloc(arena, size, 1);
}

Status connection_receive(Connection *connection, Arena *arena, Answer *out, Error *error) {
    memset(out, 0, sizeof *out);
    Text output = {.arena = arena};
    Message *message = &out->reply;
    do {
        Bytes frame = {0};
        TRY(read_frame(connection, arena, &frame, error));
        if (!message_decode_with(frame.at, frame.size, allocate_in_arena, arena, message))
            return fail(error, STATUS_SYSTEM, "the worker sent a malformed message");
        take_notice(arena, message, &output, out);
    } while (!message_is_reply(message->kind));
    out->output = text_string(&output);
    return STATUS_OK;
}
