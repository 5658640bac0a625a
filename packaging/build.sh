#!/usr/bin/env bash
# Builds a static binary, a tarball and a .deb for this machine's architecture.
#
#   [VERSION=v1.2.3] packaging/build.sh [OUTDIR]     the default OUTDIR is dist
#
# The package's maintainer is whoever builds it: DEBFULLNAME and DEBEMAIL, or else
# git's user, or else the last committer.
#
# Needs Go, a C compiler with a static libc, GNU tar and dpkg-dev.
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

from_git() { git config "user.$1" || git log -1 --format="$2" 2>/dev/null || true; }
maintainer="${DEBFULLNAME:-$(from_git name %cn)} <${DEBEMAIL:-$(from_git email %ce)}>"
if [[ ! $maintainer =~ ^[^\<\>[:cntrl:]]+\ \<[^\<\>[:space:]]+@[^\<\>[:space:]]+\>$ ]]; then
	echo "build.sh: '$maintainer' is no maintainer; set DEBFULLNAME and DEBEMAIL to your name and address" >&2
	exit 2
fi

# build_binary FILE MODE LINKER_FLAGS
build_binary() {
	CGO_ENABLED=1 go build -trimpath -tags "$tags" -o "$1" -buildmode "$2" \
		-ldflags "-s -w -X main.version=$version -linkmode external -extldflags $3" ./cmd/casefile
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
	printf '\n==== Noto Sans ====\n\n'
	cat internal/letter/draw/fonts/LICENSE
}

copy_documents() {
	mkdir -p "$1"
	cp -R --no-preserve=mode README.md CHANGELOG.md docs examples "$1"
	library_licenses >"$1/LIBRARY-LICENSES"
}

build_tarball() {
	local name
	name=casefile-$version-linux-$(go env GOARCH)
	copy_documents "$stage/$name"
	install "$out/casefile" "$stage/$name"
	install -m 644 -t "$stage/$name" LICENSE packaging/man/casefile.1
	tar -C "$stage" --sort=name --owner=0 --group=0 --numeric-owner --mtime="@$SOURCE_DATE_EPOCH" -czf "$out/$name.tar.gz" "$name"
	echo "$out/$name.tar.gz"
}

changelog() {
	cat <<END
casefile ($deb_version) unstable; urgency=medium

  * Built from $version.

 -- $maintainer  $(date -Ru -d "@$SOURCE_DATE_EPOCH")
END
}

# dpkg-shlibdeps works only in a folder that looks like a source package.
libraries_of() {
	install -D /dev/null "$stage/source/debian/control"
	(cd "$stage/source" && dpkg-shlibdeps -O "$1" 2>/dev/null) | sed -n 's/^shlibs:Depends=//p'
}

# The package's binary uses the system's libc, so that its security updates apply.
build_deb() {
	local root=$stage/deb deb=$out/casefile_${deb_version}_$deb_arch.deb
	local doc=$root/usr/share/doc/casefile man=$root/usr/share/man size libraries control
	build_binary "$root/usr/bin/casefile" pie -Wl,-z,now
	install -D -t "$root/usr/sbin" packaging/debian/casefile-admin
	install -D -t "$root/usr/lib/systemd/system" -m 644 packaging/systemd/*
	install -D -t "$man/man1" -m 644 packaging/man/*.1
	install -D -t "$man/man8" -m 644 packaging/man/*.8
	copy_documents "$doc"
	install -m 644 LICENSE "$doc/copyright"
	changelog >"$doc/changelog"
	gzip -9n "$doc/changelog" "$man"/*/*
	size=$(du -sk "$root" | cut -f1)
	libraries=$(libraries_of "$root/usr/bin/casefile")
	install -D -t "$root/DEBIAN" packaging/debian/{postinst,prerm,postrm}
	(cd "$root" && find usr -type f -print0 | sort -z | xargs -0 md5sum) >"$root/DEBIAN/md5sums"
	control=$(<packaging/debian/control)
	control=${control/@VERSION@/"$deb_version"} control=${control/@ARCH@/"$deb_arch"} control=${control/@SIZE@/"$size"}
	control=${control/@LIBRARIES@/"$libraries"} control=${control/@MAINTAINER@/"$maintainer"}
	echo "$control" >"$root/DEBIAN/control"
	dpkg-deb --root-owner-group -Zgzip --build "$root" "$deb" >/dev/null
	echo "$deb"
}

build_binary "$out/casefile" exe -static
echo "$out/casefile"
build_tarball
build_deb
