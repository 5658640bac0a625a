#!/usr/bin/env bash
# Builds a static binary, a tarball and a .deb for this machine's architecture.
#
#   [VERSION=v1.2.3] packaging/build.sh [OUTDIR]     the default OUTDIR is dist
#
# Needs Go, a C compiler with a static libc, GNU tar and dpkg-deb.
set -euo pipefail
umask 022

mkdir -p "${1:-dist}"
out=$(realpath "${1:-dist}")
cd "$(dirname "$0")/.."
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT

tags=sqlite_omit_load_extension,netgo,osusergo

describe() {
	git describe --tags --match 'v[0-9]*' --dirty 2>/dev/null && return
	commits=$(git rev-list --count HEAD) && echo "v0.0.0-$commits-g$(git describe --always --exclude '*' --dirty)"
}
version=${VERSION:-$(describe || true)}
if [[ ! $version =~ ^v?[0-9][0-9A-Za-z.+-]*$ ]]; then
	echo "build.sh: '$version' is no version; set VERSION to one like v1.2.3" >&2
	exit 2
fi
# dpkg sorts 1.0~rc1 before 1.0, and 1.0+3 after it.
deb_version=$(sed -E 's/^v//; s/-([0-9]+-g|dirty)/+\1/; s/-/~/g' <<<"$version")
deb_arch=$(dpkg --print-architecture)
SOURCE_DATE_EPOCH=${SOURCE_DATE_EPOCH:-$(git log -1 --format=%ct 2>/dev/null || date +%s)}
export SOURCE_DATE_EPOCH

build_binary() {
	CGO_ENABLED=1 go build -trimpath -tags "$tags" -o "$out/casefile" \
		-ldflags "-s -w -X main.version=$version -linkmode external -extldflags -static" ./cmd/casefile
}

# The libraries in the binary ask that their notices go with it.
library_licenses() {
	local name dir
	{
		echo "Go $(go env GOROOT)"
		go list -deps -tags "$tags" -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}' ./cmd/casefile
	} | sort -u | while read -r name dir; do
		printf '\n==== %s ====\n\n' "$name"
		find "$dir/" -maxdepth 1 -type f \( -iname 'licen[sc]e*' -o -iname 'copying*' -o -iname 'notice*' \) -exec cat {} +
	done
}

copy_documents() {
	mkdir -p "$1"
	cp -R --no-preserve=mode README.md LICENSE docs examples "$1"
	library_licenses >"$1/LIBRARY-LICENSES"
}

build_tarball() {
	local name
	name=casefile-$version-linux-$(go env GOARCH)
	copy_documents "$stage/$name"
	install "$out/casefile" "$stage/$name"
	tar -C "$stage" --sort=name --owner=0 --group=0 --numeric-owner --mtime="@$SOURCE_DATE_EPOCH" -czf "$out/$name.tar.gz" "$name"
	echo "$out/$name.tar.gz"
}

build_deb() {
	local root=$stage/deb deb=$out/casefile_${deb_version}_$deb_arch.deb
	install -D -t "$root/usr/bin" "$out/casefile"
	install -D -t "$root/usr/sbin" packaging/debian/casefile-admin
	install -D -t "$root/lib/systemd/system" -m 644 packaging/systemd/*
	copy_documents "$root/usr/share/doc/casefile"
	install -m 644 LICENSE "$root/usr/share/doc/casefile/copyright"
	local size
	size=$(du -sk "$root" | cut -f1)
	install -D -t "$root/DEBIAN" packaging/debian/{postinst,prerm,postrm}
	sed "s/@VERSION@/$deb_version/; s/@ARCH@/$deb_arch/; s/@SIZE@/$size/" packaging/debian/control >"$root/DEBIAN/control"
	dpkg-deb --root-owner-group -Zgzip --build "$root" "$deb" >/dev/null
	echo "$deb"
}

build_binary
echo "$out/casefile"
build_tarball
build_deb
