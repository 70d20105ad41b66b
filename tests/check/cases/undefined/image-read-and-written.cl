// undefined: write-to-read-only
// One image is both the source and the target.
//@ image picture 2x1 rgba int
//@ run k(picture, picture) global 1 local 1
__kernel void k(__read_only image2d_t source, __write_only image2d_t target) {
    write_imagei(target, (int2)(0, 0), read_imagei(source, (int2)(1, 0))); // here
}
