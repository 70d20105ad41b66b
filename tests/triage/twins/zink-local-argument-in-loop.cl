// zink 26.2: wrong result: a __local argument in a loop.
// twin of: zink-local-argument.cl
//@ case 1
//@ buffer out int[2]
//@ run k(out, local(8)) global 2 local 2
//@ expect out = 1
__kernel __attribute__((reqd_work_group_size(2, 1, 1)))
void k(__global int *out, __local uint *tile) {
    for (int i = 0; i < 2; i++) {
        int a;
        tile[get_global_id(0)] = 1;
        barrier(CLK_LOCAL_MEM_FENCE);
        uint b = tile[1];
        barrier(CLK_LOCAL_MEM_FENCE);
        if (b)
            a = 1;
        else
            a = get_global_id(0);
        out[get_global_id(0)] = a;
    }
}
