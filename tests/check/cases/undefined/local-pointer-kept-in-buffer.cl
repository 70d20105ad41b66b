// undefined: dangling-pointer
// The second launch has local memory of its own.
//@ options -cl-std=CL2.0
//@ buffer slot long[1]
//@ run k(slot, int(0)) global 1 local 1
//@ run k(slot, int(1)) global 1 local 1
kernel void k(global long *slot, int later) {
    local int cell;
    local int *global *kept = (local int *global *)slot;
    if (later) {
        **kept = 2; // here
        *slot = cell;
    } else {
        *kept = &cell;
    }
}
