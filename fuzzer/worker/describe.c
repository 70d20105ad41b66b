/* Says what the open device is, and what machine it is in. */
#include "fuzzer/worker/server.h"

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>
#include <sys/param.h>
#include <sys/utsname.h>
#include <unistd.h>

enum { LONGEST_INFO = 1 << 14 };
/* Queries that are newer than the headers we need. An older driver refuses them. */
enum {
    DEVICE_MAX_GLOBAL_VARIABLE_SIZE = 0x104D,
    DEVICE_HALF_FP_CONFIG = 0x1033,
    DEVICE_SVM_CAPABILITIES = 0x1053,
    DEVICE_IL_VERSION = 0x105B,
    DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT = 0x1065,
    DEVICE_OPENCL_C_ALL_VERSIONS = 0x1066,
    DEVICE_OPENCL_C_FEATURES = 0x106F,
    DEVICE_SUB_GROUP_SIZES_INTEL = 0x4108,
};

typedef struct {
    cl_uint version; /* the major one is in the top ten bits */
    char name[64];
} NameVersion;

static const char *platform_text(const Server *server, cl_platform_info what) {
    char *text = server_allocate(LONGEST_INFO, 1);
    clGetPlatformInfo(server->platform, what, LONGEST_INFO - 1, text, NULL);
    return text;
}

static const char *device_text(const Server *server, cl_device_info what) {
    char *text = server_allocate(LONGEST_INFO, 1);
    clGetDeviceInfo(server->device, what, LONGEST_INFO - 1, text, NULL);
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

static uint64_t describe_languages(const Server *server, const char *stated) {
    NameVersion versions[16] = {0};
    /* Oclgrind is a device of OpenCL 1.2 and promises no more, yet it answers this query. */
    if (strncmp(device_text(server, CL_DEVICE_VERSION), "OpenCL 1.", strlen("OpenCL 1.")) != 0)
        clGetDeviceInfo(server->device, DEVICE_OPENCL_C_ALL_VERSIONS, sizeof versions, versions, NULL);
    uint64_t majors = strstr(stated, "OpenCL C 2.") ? 1 << 2 : 0;
    for (size_t i = 0; i < sizeof versions / sizeof *versions; i++) majors |= 1ULL << (versions[i].version >> 22) % 64;
    return majors;
}

static WireTexts describe_features(const Server *server) {
    enum { MOST_FEATURES = 256 };
    static NameVersion features[MOST_FEATURES];
    static const char *names[MOST_FEATURES];
    clGetDeviceInfo(server->device, DEVICE_OPENCL_C_FEATURES, sizeof features, features, NULL);
    WireTexts found = {.at = names};
    for (; found.count < MOST_FEATURES && features[found.count].name[0]; found.count++) {
        features[found.count].name[sizeof features->name - 1] = 0;
        names[found.count] = features[found.count].name;
    }
    return found;
}

static uint64_t describe_sub_group_sizes(const Server *server) {
    size_t sizes[32] = {0};
    uint64_t all = 0;
    if (clGetDeviceInfo(server->device, DEVICE_SUB_GROUP_SIZES_INTEL, sizeof sizes, sizes, NULL) != CL_SUCCESS)
        return 0;
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) all |= sizes[i] & (sizes[i] - 1) ? 0 : sizes[i];
    return all;
}

/* Of a text such as "OpenCL 3.0 PoCL". */
static bool is_2_1_or_later(const char *version) {
    return strncmp(version, "OpenCL 2.1", strlen("OpenCL 2.1")) >= 0;
}

static void describe_host_side(const Server *server, WireDevice *d) {
    enum { SVM_COARSE_GRAIN_BUFFER = 1, SVM_FINE_GRAIN_BUFFER = 2 };
    uint64_t svm = dlsym(RTLD_DEFAULT, "clSVMAlloc") ? device_number(server, DEVICE_SVM_CAPABILITIES) : 0;
    d->coarse_svm = svm & SVM_COARSE_GRAIN_BUFFER;
    d->fine_svm = svm & SVM_FINE_GRAIN_BUFFER;
    d->opencl_2_1 = dlsym(RTLD_DEFAULT, "clCloneKernel") && is_2_1_or_later(d->platform_version) &&
                    is_2_1_or_later(device_text(server, CL_DEVICE_VERSION));
    d->out_of_order = device_number(server, CL_DEVICE_QUEUE_PROPERTIES) & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
    d->sub_buffer_alignment = device_number(server, CL_DEVICE_MEM_BASE_ADDR_ALIGN) / 8;
    d->image_layers = device_number(server, CL_DEVICE_IMAGE_MAX_ARRAY_SIZE);
    uint64_t width = device_number(server, CL_DEVICE_IMAGE3D_MAX_WIDTH),
             height = device_number(server, CL_DEVICE_IMAGE3D_MAX_HEIGHT),
             depth = device_number(server, CL_DEVICE_IMAGE3D_MAX_DEPTH);
    d->volume_extent = MIN(MIN(width, height), depth);
}

void describe_device(const Server *server, WireDevice *d) {
    d->platform = platform_text(server, CL_PLATFORM_NAME);
    d->platform_version = platform_text(server, CL_PLATFORM_VERSION);
    d->name = device_text(server, CL_DEVICE_NAME);
    d->driver_version = device_text(server, CL_DRIVER_VERSION);
    d->language = device_text(server, CL_DEVICE_OPENCL_C_VERSION);
    d->languages = describe_languages(server, d->language);
    d->extensions = device_text(server, CL_DEVICE_EXTENSIONS);
    d->features = describe_features(server);
    d->sub_group_sizes = describe_sub_group_sizes(server);
    d->non_uniform_groups =
        device_number(server, DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT) || strstr(d->language, "OpenCL C 2.");
    d->profile = device_text(server, CL_DEVICE_PROFILE);
    d->il_versions = device_text(server, DEVICE_IL_VERSION);
    d->single_fp_config = device_number(server, CL_DEVICE_SINGLE_FP_CONFIG);
    d->half_fp_config = device_number(server, DEVICE_HALF_FP_CONFIG);
    d->has_linker = device_number(server, CL_DEVICE_LINKER_AVAILABLE);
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
    d->printf_bytes = device_number(server, CL_DEVICE_PRINTF_BUFFER_SIZE);
    d->variable_bytes = device_number(server, DEVICE_MAX_GLOBAL_VARIABLE_SIZE);
    d->constant_arguments = device_number(server, CL_DEVICE_MAX_CONSTANT_ARGS);
    d->read_images = device_number(server, CL_DEVICE_MAX_READ_IMAGE_ARGS);
    d->write_images = device_number(server, CL_DEVICE_MAX_WRITE_IMAGE_ARGS);
    d->samplers = device_number(server, CL_DEVICE_MAX_SAMPLERS);
    d->image_width = device_number(server, CL_DEVICE_IMAGE2D_MAX_WIDTH);
    d->image_height = device_number(server, CL_DEVICE_IMAGE2D_MAX_HEIGHT);
    describe_host_side(server, d);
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

/* A CPU driver picks its vector width, and with it many of its passes, by these extensions. */
static const char *describe_cpu(void) {
    static const char *const extensions[][2] = {{" sse4_2", "sse4.2"},   {" avx ", "avx"},   {" avx2", "avx2"},
                                                {" avx512f", "avx512f"}, {" asimd", "neon"}, {" sve", "sve"}};
    static char text[512], line[1 << 13];
    char model[200] = "unnamed CPU";
    bool listed = false;
    FILE *file = fopen("/proc/cpuinfo", "re");
    while (file && !listed && fgets(line, sizeof line, file)) {
        sscanf(line, "model name : %199[^\n]", model);
        listed = strncmp(line, "flags", 5) == 0 || strncmp(line, "Features", 8) == 0;
    }
    if (file) fclose(file);
    int size = sprintf(text, "%s", model);
    const char *before = ", with ";
    for (size_t i = 0; listed && i < sizeof extensions / sizeof *extensions; i++) {
        if (!strstr(line, extensions[i][0])) continue;
        size += sprintf(text + size, "%s%s", before, extensions[i][1]);
        before = " ";
    }
    return text;
}

static WireTexts describe_environment(WireTexts starts) {
    size_t count = 0;
    while (environ[count]) count++;
    WireTexts found = {.at = (const char **)server_allocate(count, sizeof *found.at)};
    for (size_t i = 0; i < count; i++) {
        size_t s = 0;
        while (s < starts.count && strncmp(environ[i], starts.at[s], strlen(starts.at[s])) != 0) s++;
        if (s < starts.count) found.at[found.count++] = environ[i];
    }
    return found;
}

void describe_machine(WireTexts variables, WireDevice *d) {
    d->os = describe_system();
    d->cpu = describe_cpu();
    d->environment = describe_environment(variables);
}
