// undefined: image-fence
//@ options -cl-std=CL3.0
//@ image picture 4x1 r int = 1 2 3 4
//@ buffer out int[4]
//@ run k(picture, out) global 4 local 4
kernel void k(read_write image2d_t picture, global int *out) {
    // "Reading and Writing to the Same Image in a Kernel"
    int l = get_local_id(0);
    write_imagei(picture, (int2)(l, 0), 10 * read_imagei(picture, (int2)(l, 0)));
    barrier(CLK_GLOBAL_MEM_FENCE);
    out[l] = read_imagei(picture, (int2)(l, 0)).x; // here
}
