// rusticl 26.2: wrong result: one column of an image is mapped and unmapped, and its pixels change.
//@ case 1
//@ image image 4x4 rgba uint
//@ map image size 1x4 as m2 write event e2
//@ unmap m2
//@ expect image = 0
