// exit 0: defined
__kernel void copy(__read_only image2d_t a, __write_only image2d_t b) {
    int2 p = (int2)(get_global_id(0), get_global_id(1));
    write_imagef(b, p, read_imagef(a, p));
}
