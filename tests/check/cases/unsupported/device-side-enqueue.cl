// unsupported: unsupported
//@ options -cl-std=CL3.0
//@ buffer out int[2]
//@ run k(out) global 1 local 1
kernel void k(global int *out) {
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(1), ^{ *out = 1; }); // here
}
