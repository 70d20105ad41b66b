// undefined: barrier-divergence
// Surplus work-items leave before a barrier that the rest of their group waits at.
//@ buffer out int[8] = -1
//@ run reverse(out, int(5)) global 8 local 8
__kernel void reverse(__global int *out, int n) {
    __local int row[8];
    int me = get_local_id(0);
    if (me >= n) return;
    row[me] = 10 * me;
    barrier(CLK_LOCAL_MEM_FENCE); // here
    out[me] = row[n - 1 - me];
}
