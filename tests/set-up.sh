# shellcheck shell=bash
# Sourced by tests/run, samples/run and .ci/run: installs what is missing, and builds ssc.

root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")
SSC_BUILD=$(realpath --canonicalize-missing "${SSC_BUILD:-$root/build}")
export SSC_BUILD
export SSC_KITS=${SSC_KITS:-$SSC_BUILD/kits}

install_packages() {
    "$root/targets/install-packages" "$@"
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
