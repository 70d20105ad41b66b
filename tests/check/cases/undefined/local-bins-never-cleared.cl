// undefined: uninitialised-local
// A histogram adds into local bins without zeroing them first.
//@ buffer in uint[32] = iota
//@ buffer out uint[16]
//@ run histogram(out, in) global 32 local 8
__kernel void histogram(__global uint *out, __global const uint *in) {
    __local uint bins[4];
    atomic_inc(&bins[in[get_global_id(0)] % 4]); // here
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) < 4)
        out[4 * get_group_id(0) + get_local_id(0)] = bins[get_local_id(0)];
}
