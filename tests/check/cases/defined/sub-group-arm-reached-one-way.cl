// defined: both tests lead to the arm together
//@ options -cl-std=CL3.0
//@ buffer out int[8]
//@ run k(out) global 8 local 8
//@ expect out = 0 0 4 4 4 4 0 0
__attribute__((intel_reqd_sub_group_size(8)))
kernel void k(global int *out) {
    int l = get_sub_group_local_id(), i = 8 * get_sub_group_id() + l;
    if (l >= 2 && l <= 5) out[i] = sub_group_non_uniform_reduce_add(1);
}
