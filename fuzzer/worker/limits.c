/* The limits that a device only states once there is a context or a kernel to ask about. */
#include "fuzzer/worker/server.h"

#include <stdio.h>

enum { MOST_FORMATS = 512, KERNEL_READ_AND_WRITE = 1 << 12 /* from OpenCL 2.0 on */ };

cl_mem_flags buffer_access(const WireBuffer *buffer) {
    return buffer->readonly ? CL_MEM_READ_ONLY : buffer->writeonly ? CL_MEM_WRITE_ONLY : CL_MEM_READ_WRITE;
}

bool image_format_is_offered(const Server *server, const WireBuffer *image, char why[LIMIT_TEXT_BYTES]) {
    cl_image_format formats[MOST_FORMATS];
    cl_uint count = 0;
    clGetSupportedImageFormats(server->context, image->read_and_written ? KERNEL_READ_AND_WRITE : buffer_access(image),
                               (cl_mem_object_type)image->image_type, MOST_FORMATS, formats, &count);
    for (cl_uint i = 0; i < count && i < MOST_FORMATS; i++)
        if (formats[i].image_channel_order == image->channel_order &&
            formats[i].image_channel_data_type == image->channel_type)
            return true;
    snprintf(why, LIMIT_TEXT_BYTES, "the device lacks this image format");
    return false;
}

/* The driver may need more local memory than the kernel declares. */
bool launch_fits_local_memory(const Server *server, cl_kernel kernel, char why[LIMIT_TEXT_BYTES]) {
    cl_ulong needed = 0, most = CL_ULONG_MAX;
    clGetKernelWorkGroupInfo(kernel, server->device, CL_KERNEL_LOCAL_MEM_SIZE, sizeof needed, &needed, NULL);
    clGetDeviceInfo(server->device, CL_DEVICE_LOCAL_MEM_SIZE, sizeof most, &most, NULL);
    if (needed <= most) return true;
    snprintf(why, LIMIT_TEXT_BYTES, "the kernel needs %llu bytes of local memory, and the limit is %llu",
             (unsigned long long)needed, (unsigned long long)most);
    return false;
}

/* Such a launch is still tried, since rusticl 22 states 32 for every kernel and runs larger groups well; but if it
 * fails, that is no finding. */
size_t launch_exceeded_group_limit(const Server *server, cl_kernel kernel, const WireLaunch *launch) {
    size_t limit = 0;
    clGetKernelWorkGroupInfo(kernel, server->device, CL_KERNEL_WORK_GROUP_SIZE, sizeof limit, &limit, NULL);
    return !launch->driver_picks_local && launch->local[0] * launch->local[1] * launch->local[2] > limit ? limit : 0;
}
