/* A faulty OpenCL driver for the tests: a real ICD that wraps a real driver, and misbehaves on request.
 *
 *     FAULTY=reported build/cldiverge run seeds/quantize-failing.cl -d build/tests/faulty.icd
 *
 * Its device is called "faulty". It is set up through the environment:
 *
 *     FAULTY          faults from faults.def, separated by commas; "reported" stands for the five reported ones.
 *                     FAULT@CONSTRUCT ties a fault to another construct of scan.h, as in flood@any.
 *     FAULTY_WRAPS    the real driver's library; by default Oclgrind's, with its optimiser off
 *     FAULTY_VERSION  the driver version that it states; "1.0" by default
 *     FAULTY_CHANCE   in how many launches out of 100 narrow-store loses a store; 50 by default
 *     FAULTY_GONE     a file that `vanish` creates; while it exists, the driver has no platform
 *
 * Faults key on what a kernel and the helpers that it calls are made of, never on names. This file replaces some
 * entries of the real driver's dispatch table, which all its objects share. It serves one program at a time. */
#include "tests/driver/faulty.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

cl_icd_dispatch real;
static cl_platform_id platform;
static const char *extra_options = "";
static char *source;
static Kernels kernels;

static cl_int give_text(const char *text, size_t capacity, void *value, size_t *size) {
    if (size) *size = strlen(text) + 1;
    if (value && capacity <= strlen(text)) return CL_INVALID_VALUE;
    if (value) memcpy(value, text, strlen(text) + 1);
    return CL_SUCCESS;
}

static cl_int platform_info(cl_platform_id id, cl_platform_info what, size_t capacity, void *value, size_t *size) {
    if (what == CL_PLATFORM_NAME) return give_text("Faulty test driver", capacity, value, size);
    return real.clGetPlatformInfo(id, what, capacity, value, size);
}

static cl_int device_info(cl_device_id id, cl_device_info what, size_t capacity, void *value, size_t *size) {
    if (what == CL_DRIVER_VERSION) return give_text(setting("FAULTY_VERSION", "1.0"), capacity, value, size);
    if (what == CL_DEVICE_PROFILE && fault_is_on(FAULT_EMBEDDED))
        return give_text("EMBEDDED_PROFILE", capacity, value, size);
    cl_int code = real.clGetDeviceInfo(id, what, capacity, value, size);
    if (code == CL_SUCCESS && what == CL_DEVICE_TYPE && value && fault_is_on(FAULT_GPU))
        *(cl_device_type *)value = CL_DEVICE_TYPE_GPU;
    if (code == CL_SUCCESS && what == CL_DEVICE_SINGLE_FP_CONFIG && value && fault_is_on(FAULT_BASIC_FLOATS))
        *(cl_device_fp_config *)value = CL_FP_ROUND_TO_ZERO;
    return code;
}

static cl_program create_program(cl_context context, cl_uint count, const char **strings, const size_t *sizes,
                                 cl_int *code) {
    free(source);
    size_t size;
    FILE *joined = open_memstream(&source, &size);
    for (cl_uint i = 0; i < count; i++)
        fwrite(strings[i], 1, sizes && sizes[i] ? sizes[i] : strlen(strings[i]), joined);
    fclose(joined);
    return real.clCreateProgramWithSource(context, count, strings, sizes, code);
}

static cl_int build_program(cl_program program, cl_uint count, const cl_device_id *devices, const char *options,
                            void (*notify)(cl_program, void *), void *context) {
    if (options && strstr(options, "correctly-rounded") && fault_is_on(FAULT_BASIC_FLOATS))
        return CL_INVALID_BUILD_OPTIONS;
    scan_program(source, &kernels);
    cl_int code = faults_at_build(&kernels);
    if (code != CL_SUCCESS) return code;
    char all_options[4096];
    snprintf(all_options, sizeof all_options, "%s %s", options ? options : "", extra_options);
    return real.clBuildProgram(program, count, devices, all_options, notify, context);
}

static cl_program create_from_binary(cl_context context, cl_uint count, const cl_device_id *devices,
                                     const size_t *sizes, const unsigned char **binaries, cl_int *statuses,
                                     cl_int *code) {
    for (size_t i = 0; i < kernels.count; i++) {
        if (!fault_strikes(FAULT_RELOAD, &kernels.at[i])) continue;
        *code = CL_INVALID_BINARY;
        return NULL;
    }
    return real.clCreateProgramWithBinary(context, count, devices, sizes, binaries, statuses, code);
}

static cl_int build_info(cl_program program, cl_device_id device, cl_program_build_info what, size_t capacity,
                         void *value, size_t *size) {
    if (what == CL_PROGRAM_BUILD_LOG && kernels.log[0]) return give_text(kernels.log, capacity, value, size);
    return real.clGetProgramBuildInfo(program, device, what, capacity, value, size);
}

static cl_kernel create_kernel(cl_program program, const char *name, cl_int *code) {
    faults_at_kernel_creation(&kernels);
    cl_kernel handle = real.clCreateKernel(program, name, code);
    for (size_t i = 0; i < kernels.count; i++)
        if (strcmp(kernels.at[i].scanned.name, name) == 0) kernels.at[i].handle = handle;
    return handle;
}

static Kernel *find_kernel(cl_kernel handle) {
    for (size_t i = 0; i < kernels.count; i++)
        if (kernels.at[i].handle == handle) return &kernels.at[i];
    return NULL;
}

static cl_int set_argument(cl_kernel handle, cl_uint index, size_t size, const void *value) {
    Kernel *kernel = find_kernel(handle);
    if (kernel && index < MOST_ARGUMENTS) {
        KernelArgument *argument = &kernel->arguments[index];
        argument->size = size;
        memset(argument->bytes, 0, sizeof argument->bytes);
        if (value) memcpy(argument->bytes, value, size < sizeof argument->bytes ? size : sizeof argument->bytes);
    }
    return real.clSetKernelArg(handle, index, size, value);
}

static cl_int kernel_info(cl_kernel handle, cl_device_id device, cl_kernel_work_group_info what, size_t capacity,
                          void *value, size_t *size) {
    cl_int code = real.clGetKernelWorkGroupInfo(handle, device, what, capacity, value, size);
    const Kernel *kernel = find_kernel(handle);
    if (what == CL_KERNEL_WORK_GROUP_SIZE && value && kernel && fault_strikes(FAULT_SMALL_GROUPS, kernel))
        *(size_t *)value = 1;
    return code;
}

static cl_int enqueue(cl_command_queue queue, cl_kernel handle, cl_uint dimensions, const size_t *offset,
                      const size_t *global, const size_t *local, cl_uint waits, const cl_event *events,
                      cl_event *event) {
    Enqueued launch = {queue, find_kernel(handle), dimensions, offset, global, local, {{0}}};
    cl_int code = launch.kernel ? faults_before_launch(&kernels, &launch) : CL_SUCCESS;
    if (code != CL_SUCCESS) return code;
    code = real.clEnqueueNDRangeKernel(queue, handle, dimensions, offset, global, local, waits, events, event);
    if (launch.kernel) faults_after_launch(&kernels, &launch);
    return code;
}

static cl_int event_info(cl_event event, cl_event_info what, size_t capacity, void *value, size_t *size) {
    cl_int code = real.clGetEventInfo(event, what, capacity, value, size);
    if (code == CL_SUCCESS && what == CL_EVENT_COMMAND_EXECUTION_STATUS && value && kernels.failed)
        *(cl_int *)value = -1;
    return code;
}

/* Reading results back ends a sequence of launches, so that one case does not poison the next. */
static cl_int read_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset, size_t size,
                          void *data, cl_uint waits, const cl_event *events, cl_event *event) {
    kernels.poisoned = false;
    return real.clEnqueueReadBuffer(queue, buffer, blocking, offset, size, data, waits, events, event);
}

static void take_over(cl_icd_dispatch *table) {
    real = *table;
    size_t into_page = (uintptr_t)table % (uintptr_t)sysconf(_SC_PAGESIZE);
    mprotect((char *)table - into_page, into_page + sizeof *table, PROT_READ | PROT_WRITE);
    table->clGetPlatformInfo = platform_info;
    table->clGetDeviceInfo = device_info;
    table->clCreateProgramWithSource = create_program;
    table->clCreateProgramWithBinary = create_from_binary;
    table->clBuildProgram = build_program;
    table->clGetProgramBuildInfo = build_info;
    table->clCreateKernel = create_kernel;
    table->clSetKernelArg = set_argument;
    table->clGetKernelWorkGroupInfo = kernel_info;
    table->clEnqueueNDRangeKernel = enqueue;
    table->clGetEventInfo = event_info;
    table->clEnqueueReadBuffer = read_buffer;
}

static void load_real_driver(void) {
    const char *library = setting("FAULTY_WRAPS", "/usr/lib/oclgrind/liboclgrind-rt-icd.so");
    /* Oclgrind fails on much optimised code, and this driver should have no faults but those asked for. */
    if (strstr(library, "oclgrind")) extra_options = "-cl-opt-disable";
    void *handle = dlopen(library, RTLD_LAZY | RTLD_LOCAL);
    if (!handle) give_up(dlerror());
    void *(*find)(const char *) = (void *(*)(const char *))dlsym(handle, "clGetExtensionFunctionAddress");
    clIcdGetPlatformIDsKHR_fn list = find ? (clIcdGetPlatformIDsKHR_fn)find("clIcdGetPlatformIDsKHR") : NULL;
    if (!list || list(1, &platform, NULL) != CL_SUCCESS) give_up("the wrapped library has no platform");
    take_over(*(cl_icd_dispatch **)platform);
}

static cl_int list_platforms(cl_uint capacity, cl_platform_id *platforms, cl_uint *count) {
    if (count) *count = 0;
    if (!faults_at_start()) return CL_PLATFORM_NOT_FOUND_KHR;
    if (!platform) load_real_driver();
    if (count) *count = 1;
    if (capacity && platforms) platforms[0] = platform;
    return CL_SUCCESS;
}

void *clGetExtensionFunctionAddress(const char *name) {
    if (strcmp(name, "clIcdGetPlatformIDsKHR") == 0) return (void *)list_platforms;
    return strcmp(name, "clGetPlatformInfo") == 0 ? (void *)platform_info : NULL;
}
