/* Loads one driver and opens one of its devices.
 *
 * ICD loaders disagree on their environment variables, and one that ignores them would hand us another vendor's
 * platform. So the platforms come from the vendor's library itself, and the loader only dispatches the calls. */
#include "fuzzer/worker/server.h"

#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_PLATFORMS = 16, MOST_DEVICES = 64 };

typedef void *FindFunction(const char *name);
typedef cl_int ListPlatforms(cl_uint capacity, cl_platform_id *platforms, cl_uint *count);

static void read_icd_file(const char *path, char library[PATH_MAX]) {
    FILE *file = fopen(path, "re");
    if (!file) reply_broken("cannot read %s: %s", path, strerror(errno));
    if (!fgets(library, PATH_MAX, file)) library[0] = 0;
    fclose(file);
    library[strcspn(library, "\r\n")] = 0;
    if (!library[0]) reply_broken("%s names no library", path);
}

/* `icd` is an .icd file, a library, or a bare name such as "pocl" for the system's pocl.icd. */
static void find_library(const char *icd, char library[PATH_MAX]) {
    const char *dot = strrchr(icd, '.');
    if (dot && strcmp(dot, ".icd") == 0) {
        read_icd_file(icd, library);
    } else if (!dot && !strchr(icd, '/')) {
        char path[PATH_MAX];
        snprintf(path, sizeof path, "/etc/OpenCL/vendors/%s.icd", icd);
        read_icd_file(path, library);
    } else {
        snprintf(library, PATH_MAX, "%s", icd);
    }
}

/* Keeps the loader from loading every other driver too. */
static void confine_loader(const Server *server, const char *library) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/vendors/", server->scratch);
    mkdir(path, 0700);
    setenv("OCL_ICD_VENDORS", path, 1);
    unsetenv("OCL_ICD_FILENAMES");
    snprintf(path, sizeof path, "%s/vendors/driver.icd", server->scratch);
    FILE *file = fopen(path, "we");
    if (!file || fprintf(file, "%s\n", library) < 0 || fclose(file) != 0)
        reply_broken("cannot write %s: %s", path, strerror(errno));
}

static cl_uint list_platforms(void *handle, const char *library, cl_platform_id *platforms) {
    FindFunction *find = (FindFunction *)dlsym(handle, "clGetExtensionFunctionAddress");
    ListPlatforms *list = find ? (ListPlatforms *)find("clIcdGetPlatformIDsKHR") : NULL;
    if (!list) list = (ListPlatforms *)dlsym(handle, "clIcdGetPlatformIDsKHR");
    if (!list) reply_broken("%s is not an OpenCL driver: it has no clIcdGetPlatformIDsKHR", library);
    cl_uint count = 0;
    clGetPlatformIDs(0, NULL, &count); /* lets the loader set itself up */
    if (list(MOST_PLATFORMS, platforms, &count) != CL_SUCCESS) return 0;
    return count < MOST_PLATFORMS ? count : MOST_PLATFORMS;
}

/* Takes the device with this index, counting through all platforms. Returns how many there are. */
static uint64_t pick_device(Server *server, const cl_platform_id *platforms, cl_uint platform_count, uint64_t index) {
    uint64_t total = 0;
    for (cl_uint p = 0; p < platform_count; p++) {
        cl_device_id devices[MOST_DEVICES];
        cl_uint count = 0;
        if (clGetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, MOST_DEVICES, devices, &count) != CL_SUCCESS) continue;
        for (cl_uint d = 0; d < count && d < MOST_DEVICES; d++) {
            if (total++ != index) continue;
            server->device = devices[d];
            server->platform = platforms[p];
        }
    }
    return total;
}

static const char *loaded_path(void *handle, const char *library) {
    struct link_map *map;
    const char *path = dlinfo(handle, RTLD_DI_LINKMAP, (void *)&map) == 0 ? realpath(map->l_name, NULL) : NULL;
    return path ? path : library;
}

static void open_queue(Server *server) {
    cl_int code;
    cl_context_properties properties[] = {CL_CONTEXT_PLATFORM, (cl_context_properties)server->platform, 0};
    server->context = clCreateContext(properties, 1, &server->device, NULL, NULL, &code);
    if (code != CL_SUCCESS) reply_broken("clCreateContext gave %s", error_name(code));
    server->queue = clCreateCommandQueue(server->context, server->device, 0, &code);
    if (code != CL_SUCCESS) reply_broken("clCreateCommandQueue gave %s", error_name(code));
}

void serve_open(Server *server, const Message *request) {
    Message message = {.kind = MESSAGE_DEVICE};
    WireDevice *d = &message.device;
    describe_machine(request->open.variables, d); /* before the driver sets variables of its own */

    char library[PATH_MAX];
    find_library(request->open.icd, library);
    confine_loader(server, library);
    void *handle = dlopen(library, RTLD_LAZY | RTLD_LOCAL);
    if (!handle) reply_broken("%s", dlerror());
    d->library = loaded_path(handle, library);

    cl_platform_id platforms[MOST_PLATFORMS];
    cl_uint platform_count = list_platforms(handle, library, platforms);
    if (!platform_count) reply_broken("the driver offers no platform");
    d->device_count = pick_device(server, platforms, platform_count, request->open.index);
    if (!server->device) {
        char name[256] = "";
        clGetPlatformInfo(platforms[0], CL_PLATFORM_NAME, sizeof name - 1, name, NULL);
        reply_broken("%s has no %sdevice", name, d->device_count ? "such " : "");
    }
    open_queue(server);
    describe_device(server, d);
    setup_withdraw_startup_cache(server, request->open.caches_off);
    /* POCL dumps graphs into the current folder when it fails. Only now, since a relative path may name the driver. */
    if (chdir(server->scratch) != 0) reply_broken("cannot enter %s: %s", server->scratch, strerror(errno));
    reply(&message);
}
