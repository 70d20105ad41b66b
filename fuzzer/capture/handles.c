/* No driver is called with the lock held, since drivers call back. */
#include "fuzzer/capture/layer.h"

#include <pthread.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_ARGUMENTS = 4096 };

typedef enum { HANDLE_MEMORY, HANDLE_SAMPLER, HANDLE_USER_EVENT, HANDLE_KERNEL } HandleKind;

typedef struct {
    bool is_set;
    size_t size;
    uint8_t *value;
} SetArgument;

typedef struct {
    const void *handle;
    HandleKind kind;
    WireArgument sampler;
    SetArgument *arguments;
    size_t argument_count;
    uint64_t key;
} Handle;

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static void *handles;
static atomic_size_t pending_user_events;

static void lock(void) {
    pthread_mutex_lock(&mutex);
}

static void unlock(void) {
    pthread_mutex_unlock(&mutex);
}

void handles_start(void) {
    pthread_atfork(lock, unlock, unlock);
}

static int compare(const void *a, const void *b) {
    uintptr_t x = (uintptr_t)((const Handle *)a)->handle, y = (uintptr_t)((const Handle *)b)->handle;
    return (x > y) - (x < y);
}

static Handle *find(const void *handle) {
    Handle **found = (Handle **)tfind(&(Handle){.handle = handle}, &handles, compare);
    return found ? *found : NULL;
}

static void forget(const void *handle) {
    Handle *entry = find(handle);
    if (!entry) return;
    tdelete(entry, &handles, compare);
    if (entry->kind == HANDLE_USER_EVENT) pending_user_events--;
    for (size_t i = 0; i < entry->argument_count; i++) free(entry->arguments[i].value);
    free(entry->arguments);
    free(entry);
}

/* It replaces what a released object left at the same address. */
static Handle *add(Handle contents) {
    forget(contents.handle);
    Handle *entry = malloc(sizeof *entry);
    if (!entry) return NULL;
    *entry = contents;
    if (!tsearch(entry, &handles, compare)) {
        free(entry);
        return NULL;
    }
    if (contents.kind == HANDLE_USER_EVENT) pending_user_events++;
    return entry;
}

static void add_locked(Handle contents) {
    lock();
    add(contents);
    unlock();
}

void handles_forget(const void *handle) {
    lock();
    forget(handle);
    unlock();
}

static void CL_CALLBACK forget_memory(cl_mem memory, void *unused) {
    (void)unused;
    handles_forget(memory);
}

void handles_add_memory(cl_mem memory) {
    if (!memory) return;
    add_locked((Handle){.handle = memory, .kind = HANDLE_MEMORY});
    next->clSetMemObjectDestructorCallback(memory, forget_memory, NULL);
}

static cl_uint sampler_number(cl_sampler sampler, cl_sampler_info name) {
    cl_uint number = 0;
    next->clGetSamplerInfo(sampler, name, sizeof number, &number, NULL);
    return number;
}

void handles_add_sampler(cl_sampler sampler) {
    if (!sampler) return;
    WireArgument argument = {.kind = WIRE_SAMPLER,
                             .normalized = sampler_number(sampler, CL_SAMPLER_NORMALIZED_COORDS),
                             .addressing = sampler_number(sampler, CL_SAMPLER_ADDRESSING_MODE),
                             .filter = sampler_number(sampler, CL_SAMPLER_FILTER_MODE)};
    add_locked((Handle){.handle = sampler, .kind = HANDLE_SAMPLER, .sampler = argument});
}

void handles_add_user_event(cl_event event) {
    if (event) add_locked((Handle){.handle = event, .kind = HANDLE_USER_EVENT});
}

bool handles_user_event_is_pending(void) {
    return pending_user_events > 0;
}

static Handle *kernel_entry(cl_kernel kernel) {
    Handle *entry = find(kernel);
    return entry && entry->kind == HANDLE_KERNEL ? entry : add((Handle){.handle = kernel, .kind = HANDLE_KERNEL});
}

static void set_argument(Handle *kernel, size_t index, size_t size, const void *value) {
    if (!kernel || index >= MOST_ARGUMENTS) return;
    if (index >= kernel->argument_count) {
        SetArgument *grown = realloc(kernel->arguments, (index + 1) * sizeof *grown);
        if (!grown) return;
        memset(grown + kernel->argument_count, 0, (index + 1 - kernel->argument_count) * sizeof *grown);
        kernel->arguments = grown;
        kernel->argument_count = index + 1;
    }
    uint8_t *copy = value && size ? malloc(size) : NULL;
    if (copy) memcpy(copy, value, size);
    free(kernel->arguments[index].value);
    kernel->arguments[index] = (SetArgument){.is_set = copy || !value, .size = size, .value = copy};
}

void handles_set_argument(cl_kernel kernel, cl_uint index, size_t size, const void *value) {
    lock();
    set_argument(kernel_entry(kernel), index, size, value);
    unlock();
}

void handles_copy_arguments(cl_kernel to, cl_kernel from) {
    lock();
    const Handle *original = kernel_entry(from);
    for (size_t i = 0; original && i < original->argument_count; i++) {
        const SetArgument *argument = &original->arguments[i];
        if (argument->is_set) set_argument(kernel_entry(to), i, argument->size, argument->value);
    }
    unlock();
}

static WireArgument classify(const SetArgument *argument) {
    if (!argument->value) return (WireArgument){.kind = WIRE_LOCAL, .number = argument->size};
    const void *handle = NULL;
    if (argument->size == sizeof handle) memcpy((void *)&handle, argument->value, sizeof handle);
    const Handle *entry = find(handle);
    if (entry && entry->kind == HANDLE_SAMPLER) return entry->sampler;
    return (WireArgument){.kind = entry && entry->kind == HANDLE_MEMORY ? WIRE_BUFFER : WIRE_VALUE,
                          .value = {argument->value, argument->size}};
}

bool handles_argument(cl_kernel kernel, cl_uint index, WireArgument *out) {
    lock();
    const Handle *entry = kernel_entry(kernel);
    bool is_set = entry && index < entry->argument_count && entry->arguments[index].is_set;
    if (is_set) *out = classify(&entry->arguments[index]);
    unlock();
    return is_set;
}

uint64_t handles_kernel_key(cl_kernel kernel) {
    lock();
    const Handle *entry = kernel_entry(kernel);
    uint64_t key = entry ? entry->key : 0;
    unlock();
    return key;
}

void handles_set_kernel_key(cl_kernel kernel, uint64_t key) {
    lock();
    Handle *entry = kernel_entry(kernel);
    if (entry) entry->key = key;
    unlock();
}
