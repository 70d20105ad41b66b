/* Passes on the server's messages and the driver's output, and ends the server when it hangs, takes too much
 * memory or writes garbage.
 *
 * A slow machine is no hang. A request is charged for CPU time, and for wall time only while no thread of the server
 * wants a CPU, as in a deadlock or a wait for a GPU. */
#include "fuzzer/worker/worker.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { TICK_MS = 200, TICKS_A_PULSE = 5, PIPE_BYTES = 1 << 16, REAP_ATTEMPTS = 3000 };

typedef enum { SERVING, CALLER_GONE, SERVER_GONE, SERVER_TO_KILL } State;

typedef struct {
    pid_t server;
    int replies, output_pipe;
    const Scratch *scratch;
    State state;
    ExitCause cause; /* why it is to be killed */

    uint8_t *pending; /* the start of the server's next frame */
    size_t pending_size, pending_capacity;
    DriverOutput output;

    bool busy;
    bool hung; /* and asked where; whatever it does now, that is the verdict */
    double timeout, charged, last_cpu, last_tick;
    uint64_t memory_limit, ticks;
} Supervisor;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static void tell_caller(Supervisor *s, const Message *message) {
    if (!channel_send(STDOUT_FILENO, message)) s->state = CALLER_GONE;
}

static void mark_for_kill(Supervisor *s, ExitCause cause) {
    if (s->state != SERVING) return;
    s->state = SERVER_TO_KILL;
    s->cause = cause;
}

static void read_output(Supervisor *s) {
    static char bytes[PIPE_BYTES];
    ssize_t size = s->output_pipe < 0 ? -1 : read(s->output_pipe, bytes, sizeof bytes);
    if (size == 0) s->output_pipe = -1;
    if (size > 0) output_add(&s->output, bytes, (size_t)size);
}

static void pass_output(Supervisor *s) {
    read_output(s);
    const char *text = output_take(&s->output);
    if (*text) tell_caller(s, &(Message){.kind = MESSAGE_OUTPUT, .text = text});
}

/* A driver that cannot write its files fails in odd ways, none of them its fault. */
static void pass_reply(Supervisor *s, const Message *reply) {
    s->busy = false;
    pass_output(s);
    if (reply->kind != MESSAGE_DONE && reply->kind != MESSAGE_DEVICE && scratch_is_full(s->scratch)) {
        char text[sizeof s->scratch->path + 64];
        snprintf(text, sizeof text, "no space is left on the disk that holds %s", s->scratch->path);
        tell_caller(s, &(Message){.kind = MESSAGE_BROKEN, .cpu_us = reply->cpu_us, .text = text});
    } else {
        tell_caller(s, reply);
    }
}

static void start_watch(Supervisor *s, const Message *watch) {
    s->busy = true;
    s->timeout = (double)watch->timeout_ms / 1e3;
    s->memory_limit = watch->watch.memory_bytes;
    s->charged = 0;
    s->last_cpu = -1; /* most requests are over before the first tick, so /proc is not read until then */
    s->last_tick = now();
}

static void pass_message(Supervisor *s, const Message *message) {
    if (message->kind == MESSAGE_WATCH) start_watch(s, message);
    if (message_is_reply(message->kind))
        pass_reply(s, message);
    else
        tell_caller(s, message);
}

static void pass_frames(Supervisor *s) {
    for (size_t size; s->pending_size;) {
        Message message;
        FrameState state = frame_state(s->pending, s->pending_size, &size);
        if (state == FRAME_PARTIAL) return;
        if (state != FRAME_WHOLE || !message_decode(s->pending, size, &message)) {
            s->pending_size = 0;
            mark_for_kill(s, END_GARBLED);
            return;
        }
        if (!s->hung || message.kind == MESSAGE_FRAME) pass_message(s, &message);
        message_free(&message);
        s->pending_size -= size;
        memmove(s->pending, s->pending + size, s->pending_size);
    }
}

static void read_replies(Supervisor *s) {
    if (s->replies < 0) return;
    if (s->pending_capacity - s->pending_size < PIPE_BYTES) {
        size_t capacity = 2 * s->pending_capacity + PIPE_BYTES;
        uint8_t *larger = realloc(s->pending, capacity);
        if (!larger) {
            mark_for_kill(s, END_OUT_OF_MEMORY);
            return;
        }
        s->pending = larger;
        s->pending_capacity = capacity;
    }
    ssize_t size = read(s->replies, s->pending + s->pending_size, PIPE_BYTES);
    if (size == 0) s->replies = -1;
    if (size > 0) s->pending_size += (size_t)size;
    pass_frames(s);
}

/* A spinning thread gets a moment to report its frames through the crash handler. */
static void end_hang(Supervisor *s, pid_t thread) {
    if (s->hung || !thread || syscall(SYS_tgkill, s->server, thread, SIGTRAP) != 0) mark_for_kill(s, END_HUNG);
    s->hung = true;
    s->timeout = s->charged + 1;
}

static void tick(Supervisor *s) {
    s->last_tick = now();
    Usage usage = usage_of_group(s->server);
    double worked = s->last_cpu < 0 ? 0 : usage.cpu_seconds - s->last_cpu;
    /* A wait in the kernel is usually a slow disk, but may be a wedged GPU. */
    double waited = usage.active ? 0 : TICK_MS / (usage.in_the_kernel ? 1e4 : 1e3);
    s->charged += worked > waited ? worked : waited;
    if (usage.cpu_seconds > s->last_cpu) s->last_cpu = usage.cpu_seconds;

    if (usage.resident_bytes > s->memory_limit) mark_for_kill(s, END_OUT_OF_MEMORY);
    if (s->charged > s->timeout) end_hang(s, usage.running);
    if (++s->ticks % TICKS_A_PULSE == 0) tell_caller(s, &(Message){.kind = MESSAGE_PULSE});
}

/* Leaves the server unreaped, so that its number still names its process group. */
static bool server_has_ended(const Supervisor *s) {
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)s->server, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid;
}

static void watch(Supervisor *s, int signals) {
    if (server_has_ended(s)) s->state = SERVER_GONE;
    while (s->state == SERVING) {
        /* The server reads standard input; we only look for its end, which is how a killed caller shows. */
        struct pollfd fds[] = {
            {STDIN_FILENO, POLLRDHUP, 0}, {s->output_pipe, POLLIN, 0}, {s->replies, POLLIN, 0}, {signals, POLLIN, 0}};
        if (poll(fds, 4, s->busy ? TICK_MS : -1) < 0 && errno != EINTR) s->state = CALLER_GONE;
        if (fds[0].revents) s->state = CALLER_GONE;
        if (fds[1].revents) read_output(s);
        if (fds[2].revents) read_replies(s);
        struct signalfd_siginfo caught;
        if (fds[3].revents && read(signals, &caught, sizeof caught) > 0 && s->state == SERVING) {
            if (caught.ssi_signo != SIGCHLD)
                s->state = CALLER_GONE;
            else if (server_has_ended(s))
                s->state = SERVER_GONE;
        }
        if (s->state == SERVING && s->busy && now() - s->last_tick >= TICK_MS / 1e3) tick(s);
    }
}

/* Only SIGKILL will do: POCL survives the other signals. A process that is stuck in a GPU's kernel module survives
 * even that, so the wait is bounded. Returns the server's wait status. */
static int kill_and_reap(pid_t server) {
    kill(-server, SIGKILL);
    int server_status = SIGKILL;
    for (int attempt = 0; attempt < REAP_ATTEMPTS; attempt++) {
        int status;
        pid_t reaped = waitpid(-server, &status, WNOHANG);
        if (reaped < 0) break;
        if (reaped == server) server_status = status;
        if (reaped == 0) poll(NULL, 0, 2);
    }
    return server_status;
}

static Message end_message(const Supervisor *s, int status) {
    Message end = {.kind = MESSAGE_END, .cpu_us = usage_cpu_us(RUSAGE_CHILDREN)};
    end.end.how = WIFSIGNALED(status) ? END_SIGNALLED : END_EXITED;
    if (s->state == SERVER_TO_KILL) end.end.how = s->cause;
    if (s->hung) end.end.how = END_HUNG;
    end.end.code = (uint64_t)(WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status));
    return end;
}

static int catch_signals(void) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGCHLD);
    sigaddset(&signals, SIGHUP);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    sigprocmask(SIG_BLOCK, &signals, NULL);
    return signalfd(-1, &signals, SFD_CLOEXEC);
}

void supervise(pid_t server, int replies, int output, const Scratch *scratch) {
    Supervisor s = {.server = server, .replies = replies, .output_pipe = output, .scratch = scratch};
    fcntl(replies, F_SETFL, O_NONBLOCK);
    fcntl(output, F_SETFL, O_NONBLOCK);
    watch(&s, catch_signals());
    int status = kill_and_reap(server);
    if (s.state == SERVER_GONE) read_replies(&s);
    if (s.state != CALLER_GONE) {
        Message end = end_message(&s, status);
        pass_reply(&s, &end);
    }
    free(s.pending);
}
