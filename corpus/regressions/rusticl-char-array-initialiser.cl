// rusticl 22.3: crash: an initialised private array of char.
//@ case 1
//@ run k() global 1 local 1
__kernel void k(void) {
    char a[2] = {0, 1};
}
