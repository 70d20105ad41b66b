// defined: sums of sub-groups add up to one total, whatever their size and members
//@ options -cl-std=CL3.0
//@ buffer out int[8]
//@ run k(out) global 8 local 8
//@ expect out = 28 0 0 0 0 0 0 0
kernel void k(global int *out) {
    int sum = sub_group_reduce_add((int)get_local_id(0));
    if (get_sub_group_local_id() == 0) atomic_add(out, sum);
}
