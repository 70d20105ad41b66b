// zink 26.2: wrong result: from its sixth launch on, a kernel prints its text twice.
//@ case 1
//@ run k() global 3x6 local 1x2
//@ expect " \n"
//@ expect "  \n"
//@ expect "  \n"
//@ expect "  \n"
//@ expect "  \n"
//@ expect "  \n"
//@ expect "  \n"
//@ expect "  \n"
//@ expect "  \n"
//@ expect "  \n"
//@ expect "  \n"
//@ expect "  \n"
//@ expect "  \n"
//@ expect "  \n"
//@ expect "  \n"
//@ expect "  \n"
//@ expect "  \n"
//@ expect "  \n"
//@ expect "  \n"
//@ expect "  \n"
//@ expect "  \n"
//@ expect "  \n"
//@ expect "  \n"
//@ expect "  \n"
//@ expect "  \n"
//@ expect "  \n"
//@ expect "  \n"
//@ expect "  \n"
//@ expect "  \n"
//@ expect "  \n"
//@ expect "  \n"
//@ expect "  \n"
//@ expect "  \n"
//@ expect "  \n"
//@ expect "  \n"
//@ expect "  \n"
//@ expect " "
__kernel void k(void) {
    for (int i = 0; i < 2; i++) {
        printf(" \n");
        printf(" ");
    }
}
