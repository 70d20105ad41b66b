// exit 0: defined
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
kernel void dim(read_write image2d_t frame, half gain) {
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    float4 pixel = read_imagef(frame, at);
    write_imagef(frame, at, pixel * (float)gain);
}
