// undefined: out-of-bounds-global
// An int3 takes the room of four ints.
//@ buffer v int[3]
//@ run k(v) global 1 local 1
__kernel void k(__global int3 *v) {
    v[0] = 1; // here
}
