// defined
// No value passes between the work-items, and pointers into one sub-buffer may be compared.
//@ buffer whole int[34]
//@ subbuffer tail of whole at 128
//@ host got int[2]
//@ run k(tail) global 2 local 2
//@ read tail to got
//@ expect got = 1 3
kernel void k(global int *restrict p) {
    int id = get_local_id(0);
    p[id] = 3 * id;
    barrier(CLK_GLOBAL_MEM_FENCE);
    p[id] += p + id == p;
}
