# shellcheck shell=bash
# Shared by the scripts. DAEKIT_BUILD names the build folder, and DAEKIT_SETUP holds options for `meson setup`.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
build=${DAEKIT_BUILD:-build}

# Without dpkg-dev, Meson installs into lib64, where Debian's pkg-config does not look.
build_packages=(
  g++ meson ninja-build pkgconf python3 ca-certificates xsdcxx libxerces-c-dev libeigen3-dev libcli11-dev
  libfast-float-dev libfmt-dev libicu-dev libmeshoptimizer-dev libmimalloc-dev libstb-dev libtinygltf-dev
  libutfcpp-dev libzip-dev nlohmann-json3-dev libdtl-dev libqhull-dev libfcl-dev
  liblua5.4-dev libmicrohttpd-dev catch2 cmake libdragonbox-dev libdeflate-dev libsquish-dev
  pybind11-dev python3-dev python3-numpy dpkg-dev
)
# shellcheck disable=SC2034  # For the scripts that use sanitizers or measure coverage.
{
  all_features="-Dtests=enabled -Dviewer=enabled -Dcontacts=enabled -Dscripts=enabled -Dserve=enabled -Dpython=enabled"
  clang_packages=(clang-19 libclang-rt-19-dev lld-19 llvm-19)
  # Unoptimised code has large frames, so that the test of the deepest nesting needs 13 MB of stack.
  with_large_stack=(prlimit "--stack=$((64 << 20)):")
}
viewer_packages=(clang lld wasi-libc libc++-dev-wasm32 libclang-rt-dev-wasm32)

# Installs those of the given Debian packages that are missing.
install_packages() {
  if ! command -v apt-get > /dev/null; then
    echo "This system has no apt-get. Going on; docs/reference/building.md lists what to install." >&2
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2> /dev/null) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  echo "Installing ${missing[*]}" >&2
  if ((EUID != 0)); then
    command -v sudo > /dev/null || { echo "As root, run: apt-get install ${missing[*]}" >&2 && return 1; }
    as_root=(sudo)
  fi
  # Scripts that run at the same time take turns.
  local apt_get=(flock --close scripts/common.sh "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq)
  "${apt_get[@]}" update || echo "Going on with the package lists at hand." >&2
  "${apt_get[@]}" install -y --no-install-recommends "${missing[@]}" > /dev/null
}

# Makes Clang 19 the compiler of the build folders that are set up next.
use_clang() {
  install_packages "${clang_packages[@]}"
  CXX="$(command -v ccache || true) clang++-19"
  export CXX CXX_LD=lld
}

# install_node_modules FOLDER
install_node_modules() {
  command -v npm > /dev/null || install_packages nodejs npm || return
  [[ $1/node_modules/.package-lock.json -nt $1/package-lock.json ]] ||
    npm ci --prefix "$1" --no-audit --no-fund --loglevel error
}

# The HTML viewer is optional: DAEKIT_VIEWER=no leaves it out, and so does a failure to get its tools.
install_viewer_tools() {
  [[ ${DAEKIT_VIEWER:-yes} != no ]] || return 0
  if ! { install_packages "${viewer_packages[@]}" && install_node_modules apps/viewer; }; then
    echo "Going on without the HTML viewer." >&2
  fi
}

# Installs what is missing, and sets up the build folder unless that has been done.
prepare_build() {
  install_packages "${build_packages[@]}"
  [[ ! -f $build/build.ninja ]] || return 0
  install_viewer_tools
  local options=(-Dunity=on -Db_pch=false) extra
  [[ ${DAEKIT_VIEWER:-yes} != no ]] || options+=(-Dviewer=disabled)
  read -r -a extra <<< "${DAEKIT_SETUP:-}"
  meson setup "$build" "${options[@]}" "${extra[@]}"
}

# Names the parts that the build was to have and lacks. It is for a script's last lines.
report_left_out() {
  [[ -s $build/left-out.txt ]] || return 0
  printf '\nThis build is not complete:\n%s\nTo try again, remove %s and run this script.\n' \
    "$(< "$build/left-out.txt")" "$build" >&2
}
