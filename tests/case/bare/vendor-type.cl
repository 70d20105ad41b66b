// exit 4: unsupported unsupported
#pragma OPENCL EXTENSION cl_qcom_extra_vector_types : enable
kernel void clear(global float32 *out) { out[get_global_id(0)] = 0; }
