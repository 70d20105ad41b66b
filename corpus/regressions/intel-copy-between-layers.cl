// intel 2026.22: API error: a copy between two layers of one array is taken for an overlap.
//@ case 1
//@ image out 1x1x2 array rgba uchar
//@ copy out to out at (0, 0, 1) size 1
//@ expect out = 0
