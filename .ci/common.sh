# What samples/run, tests/run and the CI jobs share. Sourcing it moves to the repository's root.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

build_packages=(gcc libc6-dev meson ninja-build pkgconf libjansson-dev libstb-dev libdeflate-dev)
test_packages=(check python3-numpy python3-pil python3-jsonschema)
optional_packages=(libsdl2-dev libcairo2-dev libpixman-1-dev) # for a sample and the benchmarks
cache=$(command -v ccache || true) # Meson looks for it only when CC is not set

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

# configure_everything gcc|clang: an optimised build of every part in build-ci, without warnings.
configure_everything() {
    need "${build_packages[@]}" "${test_packages[@]}" "${optional_packages[@]}"
    CC="$cache $1" configure "build-ci/$1" --werror -Dio=enabled -Dtests=enabled \
        -Dsamples=enabled -Dbench=enabled
}

# The kernels' forced inlining copies their loops many times, which is slow to compile. Builds
# whose speed does not matter turn it off.
few_inlines=-Dalways_inline=unused

# configure_sanitized FOLDER SANITIZERS [OPTION...]: a Clang build that stops at the first fault.
configure_sanitized() {
    need "${build_packages[@]}" "${test_packages[@]}" clang libclang-rt-dev llvm
    CC="$cache clang" configure "$1" -Db_sanitize="$2" "${@:3}" -Doptimization=1 -Ddefault_library=static \
        -Db_lundef=false -Dc_args="-gline-tables-only -fno-sanitize-recover=all $few_inlines" \
        -Dio=enabled -Dtests=enabled -Dbench=disabled
    export UBSAN_OPTIONS=print_stacktrace=1
}

# public_functions core|io: the names that a library's headers declare, sorted.
public_functions() {
    local headers=(include/rushlight/io.h)
    [[ $1 == io ]] || mapfile -t headers < <(ls include/rushlight/*.h | grep -v /io.h)
    grep -hoP '^RUSH_API [^(]*\b\Krush_\w+(?=\()' "${headers[@]}" | sort
}

# use_installed: lets compilers and programs find the last commit, as .ci/install installs it.
prefix=$PWD/build-ci/prefix
use_installed() {
    [[ $(cat "$prefix/commit" 2>/dev/null) == "$(git rev-parse HEAD)" ]] || bash .ci/install
    export PKG_CONFIG_PATH=$prefix/lib/pkgconfig LD_LIBRARY_PATH=$prefix/lib
}
