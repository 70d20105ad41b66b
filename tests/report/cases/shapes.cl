// Backticks ``` and ````, a "quote", a trigraph ??) , a \ backslash, a */ and Grüße stay text.
//@ options -cl-mad-enable
//@ buffer cl long[40] = -9223372036854775808 5
//@ buffer counts ulong[40] readonly = iota
//@ buffer reals float[4] = 0.1 -0.0 inf 3e10
//@ run main_kernel(cl, counts, reals, local(16), uchar3(1, 2, 255), double(0.1)) global 2x2 local 2x1 offset 1x0
__kernel void main_kernel(__global long *cl, __global const ulong *counts, __global float *reals, __local int *tile,
                          uchar3 small, double tenth) {
    size_t id = get_global_id(0) + 2 * get_global_id(1);
    tile[get_local_id(0)] = small.z;
    cl[id] = counts[id + 30] + tile[get_local_id(0)] + (tenth > 0);
    if (id == 1) reals[0] = sin(reals[0]);
}
