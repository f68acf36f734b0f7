# What samples/run, tests/run and the CI jobs share. Sourcing it moves to the repository's root.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

build_packages=(gcc libc6-dev meson ninja-build pkgconf libjansson-dev libstb-dev libdeflate-dev)
test_packages=(check python3-numpy python3-pil python3-jsonschema)
optional_packages=(libsdl2-dev libcairo2-dev libpixman-1-dev) # for a sample and the benchmarks

# need PACKAGE...: installs those of these Debian packages that are missing.
need() {
    if ! command -v apt-get >/dev/null; then
        echo "Without apt, install your system's equivalents of: $*" >&2
        echo "docs/building.md names them for Fedora, Arch, Homebrew and MSYS2." >&2
        return
    fi
    local package missing=()
    for package; do
        [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    echo "Installing ${missing[*]}" >&2
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
    ((EUID == 0)) || apt=(sudo "${apt[@]}")
    "${apt[@]}" update
    "${apt[@]}" install --yes --no-install-recommends "${missing[@]}" >/dev/null
}

# quietly COMMAND...: shows its output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) || { echo "$output" >&2; return 1; }
}

# configure FOLDER [OPTION...]: sets up a Meson build, or gives an old one these options.
configure() {
    if [[ -f $1/build.ninja ]]; then
        quietly meson setup --reconfigure "$@"
    else
        quietly meson setup "$@"
    fi
}

# The optimised GCC build of every part, which several jobs use.
gcc_build=build-ci/gcc
configure_everything() {
    need "${build_packages[@]}" "${test_packages[@]}" "${optional_packages[@]}"
    CC=gcc configure "$gcc_build" --werror -Dio=enabled -Dtests=enabled -Dsamples=enabled \
        -Dbench=enabled
}
