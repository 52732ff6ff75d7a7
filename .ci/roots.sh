# shellcheck shell=bash
# Bare Debian systems, which are kept in DAEKIT_ROOTS. They need root, and a Debian host.
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../scripts/common.sh"

((EUID == 0)) || { echo "Only root can make a bare system." >&2 && exit 1; }

# make_root CODENAME PACKAGES FILE...: sets `root` to a system that has little but PACKAGES, which commas separate.
# It is made anew once one of the files has changed.
make_root() {
  local stamp mirror
  root=$(realpath -m "${DAEKIT_ROOTS:-.cache/roots}/$1")
  stamp=$(cat .ci/roots.sh "${@:3}" | sha256sum)
  [[ ! -f $root/stamp || $(< "$root/stamp") != "$stamp" ]] || return 0
  install_packages debootstrap
  # shellcheck disable=SC2016  # apt expands this.
  mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | sed -n '/^http/{p;q}')
  echo "Making a bare Debian $1 in $root"
  rm -rf --one-file-system "$root"
  mkdir -p "$root"
  unshare --mount debootstrap --variant=minbase ${2:+"--include=$2"} "$1" "$root" ${mirror:+"$mirror"} > "$root.log" ||
    { tail "$root.log" >&2 && return 1; }
  echo force-unsafe-io > "$root/etc/dpkg/dpkg.cfg.d/unsafe-io"
  # What a machine on the host's network needs.
  cp /etc/hosts "$root/etc"
  [[ ! -d /usr/local/share/ca-certificates ]] || cp -r --parents /usr/local/share/ca-certificates "$root"
  echo "$stamp" > "$root/stamp"
}

# copy_sources FOLDER [PATH]...: makes a folder of the system hold the working tree's files, or only those of the paths.
copy_sources() {
  rm -rf --one-file-system "${root:?}$1"
  mkdir -p "$root$1"
  git ls-files -z --cached --others --exclude-standard "${@:2}" | tar -c --null --ignore-failed-read -T - |
    tar -x -C "$root$1"
}

# in_root FOLDER [NAME=VALUE]... COMMAND...: the system shares the host's ccache. The mounts are in a namespace of their
# own, and end with the command.
in_root() {
  local name cache variables=(HOME=/root PATH=/usr/sbin:/usr/bin:/sbin:/bin CCACHE_DIR=/ccache "CCACHE_BASEDIR=$1")
  for name in LANG DAEKIT_SETUP http_proxy https_proxy no_proxy; do
    [[ ! -v $name ]] || variables+=("$name=${!name}")
  done
  cache=$(ccache --get-config cache_dir)
  mkdir -p "$cache" "$root/ccache"
  # shellcheck disable=SC2016  # The inner shell expands these.
  unshare --mount sh -ec 'mount -t devpts pts "$1/dev/pts"; mount -t proc proc "$1/proc"; mount -t tmpfs shm "$1/dev/shm"
    mount --bind "$0" "$1/ccache"
    exec chroot "$@"' "$cache" "$root" env --ignore-environment --chdir "$1" "${variables[@]}" "${@:2}"
}

install_packages ccache git
