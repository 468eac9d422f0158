# shellcheck shell=bash
# The set-up that the scripts and .ci/run share. They source it from the checkout.

# The compiler and the caches need these two, which an empty environment lacks.
printenv PATH >/dev/null || export PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin
export HOME=${HOME:-~}

# Sets `preset` from a script's arguments.
read_preset() {
  local usage="usage: $0 [serial|openmp|cuda|sanitize]"
  preset=${1:-openmp}
  if [[ $preset == -h || $preset == --help ]]; then
    echo "$usage"
    exit 0
  elif (($# > 1)) || [[ ! $preset =~ ^(serial|openmp|cuda|sanitize)$ ]]; then
    echo "$usage" >&2
    exit 2
  fi
}

# Prints the address of the Debian mirror that this machine's apt uses.
debian_mirror() {
  # shellcheck disable=SC2016 # apt expands the fields.
  apt-get indextargets --no-release-info --format '$(RELEASE) $(COMPONENT) $(REPO_URI)' |
    awk '$1 ~ /^(bookworm|trixie|sid|stable|oldstable)$/ && $2 == "main" && !seen++ { print $3 }' |
    grep . && return
  echo "apt has no Debian mirror among its sources" >&2
  return 1
}

is_installed() {
  [[ $(dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null) =~ ^installed ]]
}

# Installs those of the named Debian packages that are missing, or else prints the command.
install_packages() {
  local package missing=() as_root=()
  for package in "$@"; do
    is_installed "$package" || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  echo "Installing ${missing[*]}"
  ((EUID == 0)) || as_root=(sudo)
  if ((EUID == 0)) || command -v sudo >/dev/null; then
    "${as_root[@]}" apt-get -qq -o Acquire::Retries=3 update &&
      "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o Acquire::Retries=3 \
        install --yes --no-install-recommends "${missing[@]}" >/dev/null &&
      return 0
  fi
  cat >&2 <<MESSAGE
The packages could not be installed. Run this as root, then try again:

  apt-get update && apt-get install --no-install-recommends ${missing[*]}

Without root, use environment.yml or modules: see docs/building.md.
MESSAGE
  exit 1
}

install_requirements() {
  local packages
  if [[ -n ${CONDA_PREFIX:-} && -d $CONDA_PREFIX/include/hwy ]]; then
    echo "Using the libraries of the conda environment $CONDA_PREFIX"
  elif command -v apt-get >/dev/null; then
    mapfile -t packages < <(grep '^[a-z]' scripts/packages.txt)
    install_packages "${packages[@]}"
  else
    echo "There is no apt here, so nothing is installed. docs/building.md lists what is needed."
  fi
}

# build PRESET [ARGUMENT...], where the arguments are those of `cmake --build`.
build() {
  export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}
  cmake --preset "$1"
  cmake --build --preset "$@"
}
