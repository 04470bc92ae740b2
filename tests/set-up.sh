# shellcheck shell=bash
# Sourced by tests/run, samples/run and .ci/run: installs what is missing, and builds ssc.

root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")
SSC_BUILD=$(realpath --canonicalize-missing "${SSC_BUILD:-$root/build}")
export SSC_BUILD

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# Takes the names of groups in .debian-packages. On other systems, Meson names what is missing.
install_packages() {
    command -v apt-get >/dev/null || return 0
    local group missing
    mapfile -t missing < <(
        for group; do sed -n "s/^$group: //p" "$root/.debian-packages"; done | tr ' ' '\n' |
            grep -vxFf <(dpkg-query -Wf '${db:Status-Status} ${Package}\n' | sed -n 's/^installed //p')
    )
    ((${#missing[@]})) || return 0
    echo "Installing ${missing[*]}" >&2
    as_root apt-get update -qq >&2
    as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --no-install-recommends "${missing[@]}" >&2
}

# Shows a command's output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) || { echo "$output" >&2 && return 1; }
}

build_ssc() {
    if [[ ! -e $SSC_BUILD/build.ninja ]]; then
        echo "Building ssc in $SSC_BUILD" >&2
        quietly meson setup "$SSC_BUILD" "$root"
    fi
    quietly ninja -C "$SSC_BUILD"
}
