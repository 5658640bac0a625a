#!/usr/bin/env bash
# Checks each way of getting casefile: the tarball, the .deb, and `go install`
# in a fresh clone. It installs nothing outside a temporary folder.
set -euo pipefail

project=$(realpath "$(dirname "$0")/..")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work"/{elsewhere,tarball}
cd "$work/elsewhere"

step() { echo "packaging: $*"; }
fail() {
	echo "packaging: FAILED: $*" >&2
	exit 1
}

plays_the_demo() {
	"$1" demo --seed packaging >"$work/demo.txt" || fail "the demo of $1 broke off"
	[[ $(tail -n 1 "$work/demo.txt") == Winner:* ]] || fail "the demo of $1 has no winner"
}

is_static() {
	local headers
	headers=$(readelf --program-headers --dynamic "$1")
	[[ $headers != *INTERP* && $headers != *NEEDED* ]] || fail "$1 is not static"
}

is_the_release() {
	[[ $("$1" version) == "casefile $version "* ]] || fail "$1 does not report the version $version"
	plays_the_demo "$1"
}

has() {
	local file
	for file in "${@:2}"; do
		[[ -s $1/$file ]] || fail "$1 lacks $file"
	done
}
documents=(README.md CHANGELOG.md LIBRARY-LICENSES docs/rules.md examples/roster.csv)

step "build"
version=v1.2.3-rc1
VERSION=$version "$project/packaging/build.sh" "$work/out"

step "the tarball"
tar -C "$work/tarball" --strip-components=1 -xzf "$work"/out/*.tar.gz
has "$work/tarball" "${documents[@]}" LICENSE casefile.1
is_static "$work/tarball/casefile"
is_the_release "$work/tarball/casefile"

step "the manual page"
commands=$("$work/tarball/casefile" --help | sed -nE '/^Commands:/,$ s/^  ([a-z]+) .*/\1/p' | sort -u)
diff <(echo "$commands") <(sed -nE '/^.SH COMMANDS/,/^.SH ENV/ s/^.B ([a-z]+)$/\1/p' "$work/tarball/casefile.1" | sort) ||
	fail "casefile.1 does not list the commands that there are"

step "the .deb"
dpkg-deb -x "$work"/out/*.deb "$work/deb"
dpkg-deb -e "$work"/out/*.deb "$work/control"
dpkg --compare-versions "$(dpkg-deb -f "$work"/out/*.deb Version)" lt 1.2.3 || fail "a release candidate sorts after its release"
# The zones that Go builds in go out of date, and the system's take their place.
[[ ", $(dpkg-deb -f "$work"/out/*.deb Depends)," == *", tzdata,"* ]] || fail "the .deb does not depend on tzdata"
# On Debian /lib is only a link to /usr/lib, and dpkg can lose a file that is installed through it.
[[ $(ls -A "$work/deb") == usr ]] || fail "the .deb installs outside /usr: $(ls -A "$work/deb" | xargs)"
has "$work/deb/usr/lib/systemd/system" casefile.service casefile-digest.service casefile-digest.timer
has "$work/deb/usr/share/doc/casefile" "${documents[@]}" copyright changelog.gz
for script in "$work"/control/{postinst,prerm,postrm} "$work/deb/usr/sbin/casefile-admin"; do
	[[ -x $script ]] && sh -n "$script" || fail "$script cannot run"
done
is_the_release "$work/deb/usr/bin/casefile"

if command -v lintian >/dev/null || [[ ${CASEFILE_REQUIRE_TOOLS-} ]]; then
	step "lintian"
	lintian --allow-root --no-override --fail-on error,warning "$work"/out/*.deb || fail "lintian found fault with the .deb"
else
	step "the .deb is not checked against Debian's policy: there is no lintian"
fi

step "the config that casefile-admin starts from"
"$work/deb/usr/bin/casefile" init --config "$work/casefile.toml" --address clue@example.org --host you@example.org >/dev/null
for key in database '# token_file'; do
	grep -q "^$key *=" "$work/casefile.toml" || fail "casefile-admin would find no '$key' line to point at /var/lib/casefile"
done

if command -v systemd-analyze >/dev/null; then
	step "the units"
	mkdir "$work/units"
	for unit in "$work"/deb/usr/lib/systemd/system/*; do
		sed "s|=/usr/bin/casefile|=$work/deb/usr/bin/casefile|" "$unit" >"$work/units/${unit##*/}"
	done
	complaints=$(systemd-analyze verify "$work"/units/* 2>&1) || fail "$complaints"
	# A misspelt key is only a warning. Those about the machine's own units are not ours.
	[[ $complaints != *casefile* ]] || fail "$complaints"
else
	step "the units are not checked: there is no systemd-analyze"
fi

step "go install in a fresh clone"
git clone --quiet "$project" "$work/clone"
(cd "$work/clone" && GOBIN=$work/bin go install ./cmd/casefile)
rm -rf "$work/clone"
plays_the_demo "$work/bin/casefile"

[[ -z $(ls -A) ]] || fail "the demo left files behind: $(ls -A)"
step "ok"
