# Sourced by every script: checks the prerequisites, installs the toolchain once, and puts it on PATH.
set -euo pipefail

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/eddy
CMAKE_SOURCE_ARGS=(-Wno-deprecated)
cd "$ROOT"

say() { printf '==> %s\n' "$*" >&2; }
fail() { printf 'eddy: %s\n' "$*" >&2; exit 1; }
have() { command -v "$1" >/dev/null; }
# Everything that is missing is named at once, by stop_if_lacking.
lacking=
lack() { lacking+=$'\n'"  $*"; }
need() { have "$1" || lack "$1. $2"; }
stop_if_lacking() { [[ -z $lacking ]] || fail "These are missing:$lacking"; }
is_debian() { grep -qsx ID=debian "${EDDY_OS_RELEASE:-/etc/os-release}"; }
can_install_packages() { [[ $(id -u) == 0 ]] && is_debian && have apt-get; }
pinned_version() { awk -v name="$1" '$1 == name { print $2 }' build-scripts/versions.txt; }
install_debian_packages() {
  say "Installing $*"
  apt-get update -qq >&2
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >&2
}

if [[ -z ${EDDY_ROUTE:-} ]]; then
  if is_debian && have micromamba; then EDDY_ROUTE=packages; else EDDY_ROUTE=upstream; fi
fi
case $EDDY_ROUTE in
  packages)
    need micromamba "It fetches the compilers."
    need apt-get "It fetches the libraries' sources."
    ;;
  upstream)
    need git "Install it with your package manager."
    need python3 "Emscripten needs it."
    need cmake "Install 3.25 or newer: 'brew install cmake' or 'apt install cmake'."
    need ninja "Install it: 'brew install ninja' or 'apt install ninja-build'."
    ;;
  *) fail "EDDY_ROUTE is '$EDDY_ROUTE'; it must be 'packages' or 'upstream'." ;;
esac
printf '20.5\n%s\n' "$(node -p process.versions.node 2>/dev/null)" | sort -C -t . -k 1,1n -k 2,2n ||
  lack "Node.js 20.5 or newer."
need npm "It comes with Node.js."
stop_if_lacking

# Toolchains bring a Node of their own; Eddy is tested on the one that its user has.
NODE=${EDDY_NODE:-$(command -v node)}
export EDDY_NODE=$NODE

# The tools are development packages, which NODE_ENV=production or a global install would leave out.
if [[ ! node_modules/.package-lock.json -nt package-lock.json || ! -d node_modules/esbuild ]]; then
  say "Installing npm packages"
  npm ci --include=dev --global=false --ignore-scripts --no-audit --no-fund >&2
fi

source "build-scripts/setup/$EDDY_ROUTE.sh"

# Another version of clang-format would lay the code out differently.
need_formatter() {
  [[ $(clang-format --version 2>/dev/null) == *"version $(pinned_version clang)."* ]] ||
    lack "clang-format $(pinned_version clang), from LLVM."
}

need_lint_tools() {
  need_formatter
  [[ -n $(find_clang_tidy) ]] || lack "clang-tidy $(pinned_version clang-tidy), from LLVM."
}

# build_variant NAME [cmake options]: configures build/NAME and builds it, or only the targets in $TARGET.
build_variant() {
  local name=$1 launcher=(emcmake)
  shift
  [[ $name == native* ]] && launcher=(env CC=clang CXX=clang++)
  say "Building $name"
  mkdir -p build
  "${launcher[@]}" cmake -S . -B "build/$name" -G Ninja "${CMAKE_SOURCE_ARGS[@]}" -DEDDY_NODE="$NODE" \
    -DEDDY_QUICK_LINK="${EDDY_QUICK_LINK:-OFF}" "$@" >"build/$name.log" 2>&1 ||
    fail "CMake failed: $(cat "build/$name.log")"
  cmake --build "build/$name" ${TARGET:+--target $TARGET} >&2
}
