/* The driver's end of the conversation with its scanner, which lies beside the library and lives as long as we do. */
#include "tests/driver/faulty.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static FILE *questions, *answers;

static void start_scanner(void) {
    Dl_info self;
    char path[4096];
    int down[2], up[2];
    if (!dladdr(&real, &self) || pipe2(down, O_CLOEXEC) != 0 || pipe2(up, O_CLOEXEC) != 0) give_up("no pipes");
    snprintf(path, sizeof path, "%.*s/faulty-scanner", (int)(strrchr(self.dli_fname, '/') - self.dli_fname),
             self.dli_fname);
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, down[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&files, up[1], STDOUT_FILENO);
    if (posix_spawn(&(pid_t){0}, path, &files, NULL, (char *[]){path, NULL}, environ) != 0) give_up("no scanner");
    posix_spawn_file_actions_destroy(&files);
    close(down[0]);
    close(up[1]);
    questions = fdopen(down[1], "w");
    answers = fdopen(up[0], "r");
}

static void say(const void *bytes, size_t size) {
    if (!questions) start_scanner();
    if (size) fwrite(bytes, 1, size, questions);
}

static void hear(void *bytes, size_t size) {
    fflush(questions);
    if (fread(bytes, 1, size, answers) != size) give_up("the scanner died");
}

void scan_program(const char *source, Kernels *out) {
    free(out->at);
    *out = (Kernels){0};
    if (!any_fault_is_on()) return;
    size_t size = strlen(source);
    say("P", 1);
    say(&size, sizeof size);
    say(source, size);
    hear(&out->count, sizeof out->count);
    out->at = calloc(out->count + 1, sizeof(Kernel));
    for (size_t i = 0; i < out->count; i++) hear(&out->at[i].scanned, sizeof(ScannedKernel));
}

Snapshot scan_buffer(const Enqueued *launch, size_t argument) {
    Snapshot snapshot = {0};
    if (launch->kernel->scanned.parameters[argument] != PARAMETER_BUFFER) return snapshot;
    memcpy((void *)&snapshot.buffer, launch->kernel->arguments[argument].bytes, sizeof(cl_mem));
    if (!snapshot.buffer) return snapshot;
    real.clGetMemObjectInfo(snapshot.buffer, CL_MEM_SIZE, sizeof snapshot.size, &snapshot.size, NULL);
    snapshot.bytes = malloc(snapshot.size + 1);
    real.clEnqueueReadBuffer(launch->queue, snapshot.buffer, CL_TRUE, 0, snapshot.size, snapshot.bytes, 0, NULL, NULL);
    return snapshot;
}

static void say_argument(const Enqueued *launch, size_t index) {
    ParameterKind kind = launch->kernel->scanned.parameters[index];
    const KernelArgument *argument = &launch->kernel->arguments[index];
    Snapshot buffer = scan_buffer(launch, index);
    size_t size = kind == PARAMETER_BUFFER ? buffer.size : argument->size;
    if (kind == PARAMETER_VALUE && size > sizeof argument->bytes) size = sizeof argument->bytes;
    say(&size, sizeof size);
    if (kind != PARAMETER_LOCAL) say(kind == PARAMETER_BUFFER ? buffer.bytes : argument->bytes, size);
    free(buffer.bytes);
}

uint64_t scan_peeled_trips(const Enqueued *launch) {
    const ScannedKernel *kernel = &launch->kernel->scanned;
    ScannedLaunch shape = {.dimensions = launch->dimensions, .global = {1, 1, 1}, .local = {1, 1, 1}};
    memcpy(shape.kernel, kernel->name, sizeof shape.kernel);
    for (cl_uint d = 0; d < launch->dimensions; d++) {
        shape.global[d] = launch->global[d];
        shape.local[d] = launch->local ? launch->local[d] : 0;
        shape.offset[d] = launch->offset ? launch->offset[d] : 0;
    }
    say("L", 1);
    say(&shape, sizeof shape);
    for (size_t i = 0; i < MOST_ARGUMENTS && kernel->parameters[i] != PARAMETER_NONE; i++) say_argument(launch, i);
    uint64_t trips;
    hear(&trips, sizeof trips);
    return trips;
}
