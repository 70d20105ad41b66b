//@ options -cl-std=CL3.0
//@ buffer out uint[4]
//@ buffer count uint[1]
//@ run k(out, count) global 4 local 4
//@ run other(out) global 3 local 2
__global uint amount = 3;
__kernel __attribute__((intel_reqd_sub_group_size(4))) void k(__global uint *out, __global atomic_uint *count) {
    uint *own = out + get_global_linear_id();
    *to_global(own) = sub_group_non_uniform_reduce_max(amount);
    work_group_barrier(CLK_GLOBAL_MEM_FENCE);
    atomic_fetch_add_explicit(count, *own, memory_order_relaxed, memory_scope_device);
}
__kernel void other(__global uint *out) { printf("%#6.2v2hhx and %e\n", (uchar2)(1, 2), 1.5f); }
