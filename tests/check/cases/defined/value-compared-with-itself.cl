// defined: one float has one value, whichever it is
//@ buffer out int[4]
//@ run k(out) global 1 local 1
//@ expect out = 0 1 0 0
kernel void k(global int *out) {
    float y[2] = {exp(0.5f), 0};
    int best = 0;
    out[0] = y[0] > y[best];
    out[1] = y[0] == y[best];
}
