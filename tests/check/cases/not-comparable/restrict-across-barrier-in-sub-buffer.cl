// not-comparable: restrict-across-barrier
//@ buffer whole int[36]
//@ subbuffer tail of whole at 128
//@ run k(tail) global 2 local 2
kernel void k(global int *restrict p) {
    int id = get_local_id(0);
    p[id] = id;
    barrier(CLK_GLOBAL_MEM_FENCE);
    p[2 + id] = p[1 - id]; // here
}
