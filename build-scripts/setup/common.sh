# Sourced by every script: checks the prerequisites, installs the toolchain once, and puts it on PATH.
set -euo pipefail

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/eddy
CMAKE_SOURCE_ARGS=(-Wno-deprecated)
cd "$ROOT"

say() { printf '==> %s\n' "$*" >&2; }
fail() { printf 'eddy: %s\n' "$*" >&2; exit 1; }
have() { command -v "$1" >/dev/null; }
need() { have "$1" || fail "'$1' is missing. $2"; }
pinned_version() { awk -v name="$1" '$1 == name { print $2 }' build-scripts/versions.txt; }
install_debian_packages() {
  say "Installing $*"
  apt-get update -qq >&2
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >&2
}

need node "Install Node.js 20 or newer."
need npm "It comes with Node.js 20 or newer."
(($(node -p 'parseInt(process.versions.node)') >= 20)) || fail "Node.js $(node -v) is too old. Install 20 or newer."
# Toolchains bring a Node of their own; Eddy is tested on the one that its user has.
NODE=${EDDY_NODE:-$(command -v node)}
export EDDY_NODE=$NODE

if [[ ! node_modules/.package-lock.json -nt package-lock.json ]]; then
  say "Installing npm packages"
  npm ci --ignore-scripts --no-audit --no-fund >&2
fi

if [[ -z ${EDDY_ROUTE:-} ]]; then
  if have micromamba && have apt-get; then EDDY_ROUTE=packages; else EDDY_ROUTE=upstream; fi
fi
case $EDDY_ROUTE in
  packages | upstream) source "build-scripts/setup/$EDDY_ROUTE.sh" ;;
  *) fail "EDDY_ROUTE is '$EDDY_ROUTE'; it must be 'packages' or 'upstream'." ;;
esac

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
