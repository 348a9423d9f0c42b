#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the image.
set -euo pipefail
root=${AUTOGRADER_ROOT:-/autograder}
languages="LANGUAGES"

install() {
  dpkg -s "$@" >/dev/null 2>&1 && return
  apt-get update
  DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "$@"
}

# Grades a right solver, as the user that students' code will run as.
works() {
  "$root/source/mazetrace" doctor --language "$1" --run-as "$(id -u nobody):$(id -g nobody)"
}

# Ubuntu 22.04 has Node 12, which refuses much of today's JavaScript.
install_node() {
  local releases=${NODE_RELEASES:-https://nodejs.org/dist/latest-v22.x} processor=x64 line folder
  [[ $(uname -m) != aarch64 ]] || processor=arm64
  install ca-certificates curl
  folder=$(mktemp -d)
  line=$(curl -fsSL "$releases/SHASUMS256.txt" | grep "linux-$processor.tar.gz$")
  curl -fsSL "$releases/${line##* }" -o "$folder/${line##* }"
  (cd "$folder" && sha256sum --check <<<"$line")
  tar -xzf "$folder/${line##* }" -C "${NODE_PREFIX:-/usr/local}" --strip-components 1 --no-same-owner
  rm -r "$folder"
}

chmod +x "$root/source/mazetrace"
# If the binary does not suit this image, fail now and not on the first submission.
"$root/source/mazetrace" --version
install python3
for language in $languages; do
  case $language in
    java) install default-jdk-headless ;;
    c) install gcc libc6-dev ;;
    cpp) install g++ ;;
    # Mono knows C# only up to version 7, so it is the second choice.
    csharp) install dotnet-sdk-8.0 || install mono-mcs ;;
    javascript) works javascript >/dev/null || install_node ;;
  esac
  works "$language"
done
