/* The calls that the capture layer stands in. The ICD loader loads it because OPENCL_LAYERS names it. */
#include "fuzzer/capture/layer.h"

#include <stdlib.h>
#include <string.h>

const cl_icd_dispatch *next;

static cl_mem seen(cl_mem memory) {
    handles_add_memory(memory);
    return memory;
}

static cl_mem create_buffer(cl_context context, cl_mem_flags flags, size_t size, void *host, cl_int *status) {
    return seen(next->clCreateBuffer(context, flags, size, host, status));
}

static cl_mem create_buffer_with_properties(cl_context context, const cl_mem_properties *properties, cl_mem_flags flags,
                                            size_t size, void *host, cl_int *status) {
    return seen(next->clCreateBufferWithProperties(context, properties, flags, size, host, status));
}

static cl_mem create_sub_buffer(cl_mem buffer, cl_mem_flags flags, cl_buffer_create_type type, const void *region,
                                cl_int *status) {
    return seen(next->clCreateSubBuffer(buffer, flags, type, region, status));
}

static cl_mem create_image(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                           const cl_image_desc *shape, void *host, cl_int *status) {
    return seen(next->clCreateImage(context, flags, format, shape, host, status));
}

static cl_mem create_image_with_properties(cl_context context, const cl_mem_properties *properties, cl_mem_flags flags,
                                           const cl_image_format *format, const cl_image_desc *shape, void *host,
                                           cl_int *status) {
    return seen(next->clCreateImageWithProperties(context, properties, flags, format, shape, host, status));
}

static cl_mem create_image_2d(cl_context context, cl_mem_flags flags, const cl_image_format *format, size_t width,
                              size_t height, size_t pitch, void *host, cl_int *status) {
    return seen(next->clCreateImage2D(context, flags, format, width, height, pitch, host, status));
}

static cl_mem create_image_3d(cl_context context, cl_mem_flags flags, const cl_image_format *format, size_t width,
                              size_t height, size_t depth, size_t row_pitch, size_t slice_pitch, void *host,
                              cl_int *status) {
    return seen(
        next->clCreateImage3D(context, flags, format, width, height, depth, row_pitch, slice_pitch, host, status));
}

static cl_sampler create_sampler(cl_context context, cl_bool normalized, cl_addressing_mode addressing,
                                 cl_filter_mode filter, cl_int *status) {
    cl_sampler sampler = next->clCreateSampler(context, normalized, addressing, filter, status);
    handles_add_sampler(sampler);
    return sampler;
}

static cl_sampler create_sampler_with_properties(cl_context context, const cl_sampler_properties *properties,
                                                 cl_int *status) {
    cl_sampler sampler = next->clCreateSamplerWithProperties(context, properties, status);
    handles_add_sampler(sampler);
    return sampler;
}

static cl_event create_user_event(cl_context context, cl_int *status) {
    cl_event event = next->clCreateUserEvent(context, status);
    handles_add_user_event(event);
    return event;
}

static cl_int set_user_event_status(cl_event event, cl_int value) {
    cl_int status = next->clSetUserEventStatus(event, value);
    if (status == CL_SUCCESS) handles_forget(event);
    return status;
}

/* The source is on disk for as long as the compiler runs, which may be until it crashes. */
static cl_int build_program(cl_program program, cl_uint device_count, const cl_device_id *devices, const char *options,
                            void(CL_CALLBACK *notify)(cl_program, void *), void *context) {
    uint64_t number = spool->records++;
    char *source = program ? program_source(program) : NULL;
    if (source) spool_write(number, source, options ? options : "", NULL);
    free(source);
    cl_int status = next->clBuildProgram(program, device_count, devices, options, notify, context);
    spool_remove_build(number);
    return status;
}

static cl_int set_kernel_argument(cl_kernel kernel, cl_uint index, size_t size, const void *value) {
    cl_int status = next->clSetKernelArg(kernel, index, size, value);
    if (status == CL_SUCCESS) handles_set_argument(kernel, index, size, value);
    return status;
}

static cl_int set_kernel_argument_svm(cl_kernel kernel, cl_uint index, const void *pointer) {
    cl_int status = next->clSetKernelArgSVMPointer(kernel, index, pointer);
    if (status == CL_SUCCESS) handles_set_argument(kernel, index, sizeof pointer, (const void *)&pointer);
    return status;
}

/* A new kernel may have the address of a released one. */
static cl_kernel create_kernel(cl_program program, const char *name, cl_int *status) {
    cl_kernel kernel = next->clCreateKernel(program, name, status);
    handles_forget(kernel);
    return kernel;
}

static cl_int create_kernels(cl_program program, cl_uint room, cl_kernel *kernels, cl_uint *count) {
    cl_uint made = 0;
    cl_int status = next->clCreateKernelsInProgram(program, room, kernels, &made);
    for (cl_uint i = 0; status == CL_SUCCESS && kernels && i < made; i++) handles_forget(kernels[i]);
    if (count) *count = made;
    return status;
}

static cl_kernel clone_kernel(cl_kernel original, cl_int *status) {
    cl_kernel kernel = next->clCloneKernel(original, status);
    handles_forget(kernel);
    if (kernel) handles_copy_arguments(kernel, original);
    return kernel;
}

static cl_int enqueue_kernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t *offset,
                             const size_t *global, const size_t *local, cl_uint wait_count, const cl_event *waits,
                             cl_event *event) {
    bool is_launch = queue && kernel && global && dimensions >= 1 && dimensions <= 3;
    WireLaunch launch = {
        .dimensions = dimensions, .global = {1, 1, 1}, .local = {1, 1, 1}, .driver_picks_local = !local};
    for (cl_uint d = 0; is_launch && d < dimensions; d++) {
        launch.global[d] = global[d];
        launch.local[d] = local ? local[d] : 1;
        launch.offset[d] = offset ? offset[d] : 0;
    }
    cl_event gate = is_launch ? record_launch(queue, kernel, launch, wait_count, waits) : NULL;
    cl_int status = next->clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local,
                                                 gate ? 1 : wait_count, gate ? &gate : waits, event);
    if (gate) next->clReleaseEvent(gate);
    return status;
}

static cl_int enqueue_task(cl_command_queue queue, cl_kernel kernel, cl_uint wait_count, const cl_event *waits,
                           cl_event *event) {
    WireLaunch launch = {.dimensions = 1, .global = {1, 1, 1}, .local = {1, 1, 1}};
    cl_event gate = queue && kernel ? record_launch(queue, kernel, launch, wait_count, waits) : NULL;
    cl_int status = next->clEnqueueTask(queue, kernel, gate ? 1 : wait_count, gate ? &gate : waits, event);
    if (gate) next->clReleaseEvent(gate);
    return status;
}

cl_int clGetLayerInfo(cl_layer_info param_name, size_t param_value_size, void *param_value,
                      size_t *param_value_size_ret) {
    const cl_layer_api_version version = CL_LAYER_API_VERSION_100;
    if (param_name != CL_LAYER_API_VERSION || (param_value && param_value_size < sizeof version))
        return CL_INVALID_VALUE;
    if (param_value) memcpy(param_value, &version, sizeof version);
    if (param_value_size_ret) *param_value_size_ret = sizeof version;
    return CL_SUCCESS;
}

/* The loader fills the entries that are left NULL with the next layer's. */
cl_int clInitLayer(cl_uint num_entries, const cl_icd_dispatch *target_dispatch, cl_uint *num_entries_ret,
                   const cl_icd_dispatch **layer_dispatch_ret) {
    static const cl_icd_dispatch dispatch = {
        .clCreateBuffer = create_buffer,
        .clCreateBufferWithProperties = create_buffer_with_properties,
        .clCreateSubBuffer = create_sub_buffer,
        .clCreateImage = create_image,
        .clCreateImageWithProperties = create_image_with_properties,
        .clCreateImage2D = create_image_2d,
        .clCreateImage3D = create_image_3d,
        .clCreateSampler = create_sampler,
        .clCreateSamplerWithProperties = create_sampler_with_properties,
        .clCreateUserEvent = create_user_event,
        .clSetUserEventStatus = set_user_event_status,
        .clBuildProgram = build_program,
        .clSetKernelArg = set_kernel_argument,
        .clSetKernelArgSVMPointer = set_kernel_argument_svm,
        .clCreateKernel = create_kernel,
        .clCreateKernelsInProgram = create_kernels,
        .clCloneKernel = clone_kernel,
        .clEnqueueNDRangeKernel = enqueue_kernel,
        .clEnqueueTask = enqueue_task,
    };
    const cl_uint entries = sizeof dispatch / sizeof dispatch.clCreateBuffer;
    if (next || !spool_open()) return CL_INVALID_VALUE; /* it serves one loader, once */
    next = target_dispatch;
    handles_start();
    *num_entries_ret = num_entries < entries ? num_entries : entries;
    *layer_dispatch_ret = &dispatch;
    return CL_SUCCESS;
}
