/* Loads one driver, opens one of its devices, and says which that was.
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
#include <sys/utsname.h>
#include <unistd.h>

enum { MOST_PLATFORMS = 16, MOST_DEVICES = 64, LONGEST_INFO = 1 << 14 };

typedef void *FindFunction(const char *name);
typedef cl_int ListPlatforms(cl_uint capacity, cl_platform_id *platforms, cl_uint *count);

static void read_icd_file(const Server *server, const char *path, char library[PATH_MAX]) {
    FILE *file = fopen(path, "re");
    if (!file) reply_broken(server, "cannot read %s: %s", path, strerror(errno));
    if (!fgets(library, PATH_MAX, file)) library[0] = 0;
    fclose(file);
    library[strcspn(library, "\r\n")] = 0;
    if (!library[0]) reply_broken(server, "%s names no library", path);
}

/* `icd` is an .icd file, a library, or a bare name such as "pocl" for the system's pocl.icd. */
static void find_library(const Server *server, const char *icd, char library[PATH_MAX]) {
    const char *dot = strrchr(icd, '.');
    if (dot && strcmp(dot, ".icd") == 0) {
        read_icd_file(server, icd, library);
    } else if (!dot && !strchr(icd, '/')) {
        char path[PATH_MAX];
        snprintf(path, sizeof path, "/etc/OpenCL/vendors/%s.icd", icd);
        read_icd_file(server, path, library);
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
        reply_broken(server, "cannot write %s: %s", path, strerror(errno));
}

static void prepare_environment(const Server *server) {
    static const char *const folders[] = {"TMPDIR", "XDG_CACHE_HOME", "POCL_CACHE_DIR"};
    static const char *const caches_off[][2] = {{"POCL_KERNEL_CACHE", "0"},
                                                {"MESA_SHADER_CACHE_DISABLE", "true"},
                                                {"CUDA_CACHE_DISABLE", "1"},
                                                {"NEO_CACHE_PERSISTENT", "0"}};
    for (size_t i = 0; i < sizeof folders / sizeof *folders; i++) setenv(folders[i], server->scratch, 1);
    for (size_t i = 0; i < sizeof caches_off / sizeof *caches_off; i++) setenv(caches_off[i][0], caches_off[i][1], 1);
    setenv("RUSTICL_ENABLE", "llvmpipe", 0);
}

static cl_uint list_platforms(const Server *server, void *handle, const char *library, cl_platform_id *platforms) {
    FindFunction *find = (FindFunction *)dlsym(handle, "clGetExtensionFunctionAddress");
    ListPlatforms *list = find ? (ListPlatforms *)find("clIcdGetPlatformIDsKHR") : NULL;
    if (!list) list = (ListPlatforms *)dlsym(handle, "clIcdGetPlatformIDsKHR");
    if (!list) reply_broken(server, "%s is not an OpenCL driver: it has no clIcdGetPlatformIDsKHR", library);
    cl_uint count = 0;
    clGetPlatformIDs(0, NULL, &count); /* lets the loader set itself up */
    if (list(MOST_PLATFORMS, platforms, &count) != CL_SUCCESS) return 0;
    return count < MOST_PLATFORMS ? count : MOST_PLATFORMS;
}

/* Takes the device with this index, counting through all platforms. Returns how many there are. */
static uint64_t pick_device(Server *server, const cl_platform_id *platforms, cl_uint platform_count, uint64_t index,
                            cl_platform_id *platform) {
    uint64_t total = 0;
    for (cl_uint p = 0; p < platform_count; p++) {
        cl_device_id devices[MOST_DEVICES];
        cl_uint count = 0;
        if (clGetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, MOST_DEVICES, devices, &count) != CL_SUCCESS) continue;
        for (cl_uint d = 0; d < count && d < MOST_DEVICES; d++) {
            if (total++ != index) continue;
            server->device = devices[d];
            *platform = platforms[p];
        }
    }
    return total;
}

/* The texts are few, and live as long as the process. */
static const char *platform_text(const Server *server, cl_platform_id platform, cl_platform_info what) {
    char *text = server_allocate(server, LONGEST_INFO, 1);
    clGetPlatformInfo(platform, what, LONGEST_INFO - 1, text, NULL);
    return text;
}

static const char *device_text(const Server *server, cl_device_info what) {
    char *text = server_allocate(server, LONGEST_INFO, 1);
    clGetDeviceInfo(server->device, what, LONGEST_INFO - 1, text, NULL);
    return text;
}

static const char *extensions_and_profile(const Server *server) {
    char *text = server_allocate(server, 2, LONGEST_INFO);
    clGetDeviceInfo(server->device, CL_DEVICE_EXTENSIONS, LONGEST_INFO - 1, text, NULL);
    char *end = text + strlen(text);
    *end = ' ';
    clGetDeviceInfo(server->device, CL_DEVICE_PROFILE, LONGEST_INFO - 1, end + 1, NULL);
    return text;
}

static uint64_t device_number(const Server *server, cl_device_info what) {
    union {
        uint32_t narrow;
        uint64_t wide;
    } value = {.wide = 0};
    size_t size = 0;
    clGetDeviceInfo(server->device, what, 0, NULL, &size);
    if (size > sizeof value || clGetDeviceInfo(server->device, what, size, &value, NULL) != CL_SUCCESS) return 0;
    return size == sizeof value.narrow ? value.narrow : value.wide;
}

static void describe_limits(const Server *server, WireDevice *d) {
    d->is_gpu = device_number(server, CL_DEVICE_TYPE) & (CL_DEVICE_TYPE_GPU | CL_DEVICE_TYPE_ACCELERATOR) &&
                !(device_number(server, CL_DEVICE_TYPE) & CL_DEVICE_TYPE_CPU);
    d->has_compiler = device_number(server, CL_DEVICE_COMPILER_AVAILABLE);
    d->little_endian = device_number(server, CL_DEVICE_ENDIAN_LITTLE);
    d->images = device_number(server, CL_DEVICE_IMAGE_SUPPORT);
    d->address_bits = device_number(server, CL_DEVICE_ADDRESS_BITS);
    d->group_size = device_number(server, CL_DEVICE_MAX_WORK_GROUP_SIZE);
    d->local_bytes = device_number(server, CL_DEVICE_LOCAL_MEM_SIZE);
    d->constant_bytes = device_number(server, CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE);
    d->largest_buffer = device_number(server, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
    d->parameter_bytes = device_number(server, CL_DEVICE_MAX_PARAMETER_SIZE);
    d->constant_arguments = device_number(server, CL_DEVICE_MAX_CONSTANT_ARGS);
    d->read_images = device_number(server, CL_DEVICE_MAX_READ_IMAGE_ARGS);
    d->write_images = device_number(server, CL_DEVICE_MAX_WRITE_IMAGE_ARGS);
    d->samplers = device_number(server, CL_DEVICE_MAX_SAMPLERS);
    d->image_width = device_number(server, CL_DEVICE_IMAGE2D_MAX_WIDTH);
    d->image_height = device_number(server, CL_DEVICE_IMAGE2D_MAX_HEIGHT);
    size_t extent[16] = {0};
    clGetDeviceInfo(server->device, CL_DEVICE_MAX_WORK_ITEM_SIZES, sizeof extent, extent, NULL);
    for (int i = 0; i < 3; i++) d->group_extent[i] = extent[i];
}

static const char *describe_system(void) {
    static char text[512];
    char line[256], name[200] = "";
    FILE *file = fopen("/etc/os-release", "re");
    while (file && fgets(line, sizeof line, file) && sscanf(line, "PRETTY_NAME=\"%199[^\"]", name) != 1) continue;
    if (file) fclose(file);
    struct utsname system = {0};
    uname(&system);
    snprintf(text, sizeof text, "%s%s%s %s %s", name, name[0] ? ", " : "", system.sysname, system.release,
             system.machine);
    return text;
}

static const char *describe_environment(const char *platform) {
    static char text[256];
    if (strcmp(platform, "rusticl") == 0) snprintf(text, sizeof text, "RUSTICL_ENABLE=%s", getenv("RUSTICL_ENABLE"));
    return text;
}

static const char *loaded_path(void *handle, const char *library) {
    struct link_map *map;
    const char *path = dlinfo(handle, RTLD_DI_LINKMAP, (void *)&map) == 0 ? realpath(map->l_name, NULL) : NULL;
    return path ? path : library;
}

static void open_queue(Server *server, cl_platform_id platform) {
    cl_int code;
    cl_context_properties properties[] = {CL_CONTEXT_PLATFORM, (cl_context_properties)platform, 0};
    server->context = clCreateContext(properties, 1, &server->device, NULL, NULL, &code);
    if (code != CL_SUCCESS) reply_broken(server, "clCreateContext gave %s", error_name(code));
    server->queue = clCreateCommandQueue(server->context, server->device, 0, &code);
    if (code != CL_SUCCESS) reply_broken(server, "clCreateCommandQueue gave %s", error_name(code));
}

void serve_open(Server *server, const Message *request) {
    char library[PATH_MAX];
    find_library(server, request->open.icd, library);
    confine_loader(server, library);
    prepare_environment(server);
    void *handle = dlopen(library, RTLD_LAZY | RTLD_LOCAL);
    if (!handle) reply_broken(server, "%s", dlerror());

    Message message = {.kind = MESSAGE_DEVICE};
    WireDevice *d = &message.device;
    cl_platform_id platforms[MOST_PLATFORMS], platform = NULL;
    cl_uint platform_count = list_platforms(server, handle, library, platforms);
    if (!platform_count) reply_broken(server, "the driver offers no platform");
    d->device_count = pick_device(server, platforms, platform_count, request->open.index, &platform);
    if (!platform)
        reply_broken(server, "%s has no %sdevice", platform_text(server, platforms[0], CL_PLATFORM_NAME),
                     d->device_count ? "such " : "");
    open_queue(server, platform);

    d->library = loaded_path(handle, library);
    d->platform = platform_text(server, platform, CL_PLATFORM_NAME);
    d->platform_version = platform_text(server, platform, CL_PLATFORM_VERSION);
    d->name = device_text(server, CL_DEVICE_NAME);
    d->driver_version = device_text(server, CL_DRIVER_VERSION);
    d->language = device_text(server, CL_DEVICE_OPENCL_C_VERSION);
    d->extensions = extensions_and_profile(server);
    d->os = describe_system();
    d->environment = describe_environment(d->platform);
    describe_limits(server, d);
    /* POCL dumps graphs into the current folder when it fails. Only now, since a relative path may name the driver. */
    if (chdir(server->scratch) != 0) reply_broken(server, "cannot enter %s: %s", server->scratch, strerror(errno));
    reply(server, &message);
}
