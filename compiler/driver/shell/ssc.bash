# Bash completion for ssc. The commands and their options are read from `ssc --help`.
# shellcheck shell=bash

_ssc_offer() {
    mapfile -t COMPREPLY < <(compgen -W "$1" -- "${COMP_WORDS[COMP_CWORD]}")
}

# Sets `file` to the source file on the line, if there is one before the cursor.
_ssc_find_file() {
    local i
    for ((i = 2; i < COMP_CWORD; i++)); do
        case ${COMP_WORDS[i]} in
        -o | --output | --depfile | --target) ((i += 1)) ;;
        -*) ;;
        *) file=${COMP_WORDS[i]} ;;
        esac
    done
}

_ssc() {
    local word=${COMP_WORDS[COMP_CWORD]} command=${COMP_WORDS[1]} file=
    COMPREPLY=()
    if ((COMP_CWORD == 1)); then
        _ssc_offer "$("$1" --help | sed -n 's/^  ssc \([a-z]*\).*/\1/p') --help --version"
        return
    fi
    case ${COMP_WORDS[COMP_CWORD - 1]} in
    -o | --output | --depfile) return ;;
    setup | --target) _ssc_offer "web windows linux" && return ;;
    esac

    _ssc_find_file
    if [[ $word == -* && $command == run && $file ]]; then
        _ssc_offer "--headless --frames --size --time --screenshot --record --input --probe --round --compute --stats --notices --help"
    elif [[ $word == -* ]]; then
        local options
        options=$("$1" --help | grep "^  ssc $command " | grep -oE -- '-(O0|o|-[a-z]+)\b')
        [[ $options != *-o* ]] || options+=" --output --depfile"
        [[ $command != run && $command != build ]] || options+=" --target"
        _ssc_offer "$options --help"
    elif [[ ! $file ]]; then
        mapfile -t COMPREPLY < <(compgen -o plusdirs -f -X '!*.[sS][sS][cC]' -- "$word")
    fi
}

complete -o default -o filenames -F _ssc ssc
