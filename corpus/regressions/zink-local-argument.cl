// zink 26.2: wrong result: a __local argument loses a store, in a kernel with a required group size.
//@ case 1
//@ buffer out int[2]
//@ run k(out, local(8), uint(0)) global 2 local 2
//@ expect out = 1
__kernel __attribute__((reqd_work_group_size(2, 1, 1)))
void k(__global int *out, __local int *tile, uint a) {
    tile[get_global_id(0)] = 1.0f;
    out[get_global_id(0)] = tile[a + get_global_id(0)];
}
