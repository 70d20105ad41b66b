// defined: only the value is undefined
//@ options -cl-std=CL3.0
//@ buffer out int[8]
//@ run k(out) global 8 local 8
//@ expect out = 0 1 3 6 10 15 21 28
__attribute__((intel_reqd_sub_group_size(8)))
kernel void k(global int *out) {
    int l = get_sub_group_local_id(), i = 8 * get_sub_group_id() + l;
    int sum = l;
    for (int step = 1; step < 8; step *= 2) {
        int below = sub_group_shuffle_up(sum, step);
        if (l >= step) sum += below;
    }
    out[i] = sum;
}
