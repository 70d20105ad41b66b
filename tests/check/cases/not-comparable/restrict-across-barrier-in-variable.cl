// not-comparable: restrict-across-barrier
//@ options -cl-std=CL2.0
//@ buffer out int[2]
//@ run k(out) global 2 local 2
global int slots[2];
int swap(global int *restrict p, int id) {
    p[id] = id;
    barrier(CLK_GLOBAL_MEM_FENCE);
    return p[1 - id]; // here
}
kernel void k(global int *out) { out[get_local_id(0)] = swap(slots, get_local_id(0)); }
