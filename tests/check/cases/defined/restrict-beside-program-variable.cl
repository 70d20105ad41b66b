// defined
// The name and the restrict pointer reach different elements, and the kept pointer is based on the restrict one.
//@ options -cl-std=CL2.0
//@ buffer out int[2]
//@ run k(out) global 1 local 1
//@ expect out = 4 2
global int totals[2];
global int *kept;
void set(global int *restrict p) {
    *p = 1;
    totals[1] = 2;
    kept = p;
    *kept += 3;
}
kernel void k(global int *out) {
    set(totals);
    out[0] = totals[0];
    out[1] = totals[1];
}
