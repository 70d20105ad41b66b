// defined
// A program-scope variable stays where it is.
//@ options -cl-std=CL2.0
//@ buffer slot long[1]
//@ run k(slot, int(0)) global 1 local 1
//@ run k(slot, int(1)) global 1 local 1
//@ expect slot = 2
global int cell;
kernel void k(global long *slot, int later) {
    global int *global *kept = (global int *global *)slot;
    if (later) {
        **kept = 2;
        *slot = cell;
    } else {
        *kept = &cell;
    }
}
