// undefined: race-write-write
// Two work-items write one pixel.
//@ image picture 2x1 r int
//@ run k(picture) global 2 local 2
__kernel void k(__write_only image2d_t target) {
    write_imagei(target, (int2)(0, 0), (int4)((int)get_global_id(0))); // here
}
