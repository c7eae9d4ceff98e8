
# Completes commands, options, built-in names and files. _wyl_words fills in the tables.
_wyl() {
    local commands= built_in= word=$2 before=$3 command=${COMP_WORDS[1]:-help}
    local -A options file_options
    _wyl_words
    if ((COMP_CWORD == 1)); then
        mapfile -t COMPREPLY < <(compgen -W "$commands help --help --version" -- "$word")
    elif [[ $command == help ]]; then
        mapfile -t COMPREPLY < <(compgen -W "$commands" -- "$word")
    elif [[ $word == -* ]]; then
        mapfile -t COMPREPLY < <(compgen -W "${options[$command]-}" -- "$word")
    elif [[ "${file_options[$command]-} " == *" $before "* ]]; then
        mapfile -t COMPREPLY < <(compgen -f -- "$word")
    else
        mapfile -t COMPREPLY < <(compgen -W "$built_in" -f -- "$word")
    fi
}

complete -o filenames -F _wyl wyl
