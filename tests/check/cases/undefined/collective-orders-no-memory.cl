// undefined: race-read-write
//@ options -cl-std=CL3.0
//@ buffer out int[8]
//@ run k(out) global 8 local 8
kernel void k(global int *out) {
    int l = get_local_id(0);
    local int t[8];
    t[l] = l;
    int sum = work_group_reduce_add(l);
    out[l] = sum + t[7 - l]; // here
}
