// defined: either neighbour may be stored (8.3.1.2)
//@ image picture 2x1 r unorm_int8
//@ run k(picture) global 2
//@ expect picture = 127 128
kernel void k(write_only image2d_t picture) {
    write_imagef(picture, (int2)(get_global_id(0), 0), (float4)(0.5f));
}
