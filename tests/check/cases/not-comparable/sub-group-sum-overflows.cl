// not-comparable: collective-overflow
//@ options -cl-std=CL3.0
//@ buffer out int[8]
//@ run k(out) global 8 local 8
__attribute__((intel_reqd_sub_group_size(8)))
kernel void k(global int *out) {
    int l = get_sub_group_local_id(), i = 8 * get_sub_group_id() + l;
    out[i] = sub_group_reduce_add(l % 2 ? INT_MAX : -INT_MAX); // here
}
