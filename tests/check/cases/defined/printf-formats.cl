// Each kind of conversion, with flags, widths and vectors. Surplus arguments are ignored, and the call gives 0.
//@ buffer out int[1] = 9
//@ run k(out) global 1 local 1
//@ expect out = 0
//@ expect "-7|  +42|0x1f  |017|44|18446744073709551615||\n"
//@ expect "0xfa,0xfb|-1,2,3| 1.50,-2.00\n"
//@ expect "1.250000e+02 0.0001 1E+06 -0.0 2.\n"
//@ expect "100% \"of\"   ab q\n"
__kernel void k(__global int *out) {
    printf("%d|%+5i|%-#6x|%#o|%hhu|%lu|%.0d|\n", -7, 42, 31u, 15u, 300, ~0UL, 0);
    printf("%#v2hhx|%v3hd|%5.2v2hlf\n", (uchar2)(250, 251), (short3)(-1, 2, 3), (float2)(1.5f, -2.0f));
    printf("%e %g %G %.1f %#.0f\n", 125.0f, 1e-4f, 1e6f, -0.0f, 2.25f);
    out[0] = printf("100%% \"%s\" %4.2s %c\n", "of", "abc", 'q', 5);
}
