// undefined: out-of-bounds-local
// The local size was given in elements, not in bytes.
//@ run k(local(4)) global 4 local 4
__kernel void k(__local int *tile) {
    tile[get_local_id(0)] = 1; // here
}
