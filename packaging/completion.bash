# shellcheck shell=bash
# Bash completion for cldiverge. Commands, flags, devices and mutations all come from the program itself.

_cldiverge() {
    local program=$1 current=$2 previous=$3 choices=
    if [ "$COMP_CWORD" -eq 1 ]; then
        choices=$("$program" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p')
    elif [[ $previous =~ ^(-d|--device|--oracle)$ && $current != *[/.]* ]]; then
        choices=$("$program" devices --json 2>/dev/null | sed -n 's/.*"name": *"\([[:alnum:]_-]*\)".*/\1/p')
    elif [[ $previous =~ ^--(only|without)$ ]]; then
        choices=$("$program" mutate --list | sed 's/ .*//')
    elif [[ $current == -* ]]; then
        choices=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null | sed -n 's/^  \(-.,\|   \) \(--[a-z-]*\).*/\2/p')
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$current")
}

complete -o default -F _cldiverge cldiverge
