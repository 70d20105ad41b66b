// defined: groups may take different ways
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 8 local 4
//@ expect out = 0 0 0 0 7 6 5 4
int mirrored(__local int *t, int x) { t[get_local_id(0)] = x; barrier(CLK_LOCAL_MEM_FENCE); return t[3 - get_local_id(0)]; }
__kernel void k(__global int *out, __global const int *in) {
    __local int t[4];
    if (get_group_id(0) == 0) return;
    out[get_global_id(0)] = mirrored(t, get_global_id(0));
}
