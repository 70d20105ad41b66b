#!/bin/bash
# Usage: packaging/man-page.sh PROGRAM   Writes the man page from the program's own --help, so that they agree.
set -euo pipefail
program=$1

verbatim() {
    echo .nf
    sed -e 's/\\/\\e/g' -e 's/-/\\-/g' -e "s/^[.']/\\\\\\&&/"
    echo .fi
}

cat <<EOF
.TH CLDIVERGE 1 "" "$("$program" --version)"
.SH NAME
cldiverge \\- differential fuzzer for OpenCL compilers and drivers
.SH SYNOPSIS
.B cldiverge
.I COMMAND
.RI [ FLAG ]...\\ [ OPERAND ]...
.SH DESCRIPTION
.B cldiverge
mutates OpenCL kernels, admits those that its checker finds defined, runs them on several devices with POCL as the
oracle, and reduces each wrong result, crash or hang to a bug report.
A CASE is a .cl file whose //@ comment lines give its buffers and launches; for a bare kernel they are inferred.
.PP
A CPU driver runs kernels as native code with your rights, and fuzzing can hang a GPU that drives a display.
.SH COMMANDS
EOF
for command in $("$program" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p'); do
    echo ".SS $command"
    "$program" "$command" --help | verbatim
done
echo '.SH EXIT STATUS'
"$program" --help | sed '1,/^Exit status:/d' | verbatim
cat <<'EOF'
.SH ENVIRONMENT
.TP
.B CLDIVERGE_DRIVERS
A folder of further drivers, one installation prefix each, in place of $XDG_DATA_HOME/cldiverge/drivers.
.SH SEE ALSO
.BR afl\-fuzz (8),
.BR clinfo (1),
and the manual in share/doc/cldiverge/docs under the installation prefix.
EOF
