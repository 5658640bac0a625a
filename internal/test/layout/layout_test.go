package layout_test

import (
	"maps"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// folderOf is the top-level or internal folder that holds one of our packages, or "" for any other package.
func folderOf(importPath string) string {
	parts := strings.Split(importPath, "/")
	switch {
	case parts[0] != "casefile":
		return ""
	case len(parts) == 1:
		return "."
	case parts[1] == "internal":
		return "internal/" + parts[2]
	}
	return parts[1]
}

// imports has, for each folder, the others that it imports, each with one import that shows it.
type imports map[string]map[string]string

// read takes lines that each have a package, and then what it imports.
func read(listing string) imports {
	all := imports{}
	for line := range strings.Lines(listing) {
		paths := strings.Fields(line)
		from := folderOf(paths[0])
		if all[from] == nil {
			all[from] = map[string]string{}
		}
		for _, path := range paths[1:] {
			if to := folderOf(path); to != "" && to != from {
				all[from][to] = paths[0] + " imports " + path
			}
		}
	}
	return all
}

// way lists the imports that lead from one folder to another, or is nil.
func (all imports) way(from, to string, tried map[string]bool) []string {
	tried[from] = true
	for _, next := range slices.Sorted(maps.Keys(all[from])) {
		if next == to {
			return []string{all[from][next]}
		}
		if tried[next] {
			continue
		}
		if rest := all.way(next, to, tried); rest != nil {
			return append([]string{all[from][next]}, rest...)
		}
	}
	return nil
}

// The compiler forbids only a circle of packages. One through subpackages ties two folders together just as tightly.
func TestNoFolderDependsOnOneThatDependsOnIt(t *testing.T) {
	listing, err := exec.CommandContext(t.Context(), "go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "casefile/...").Output()
	if err != nil {
		t.Fatal(err)
	}
	all := read(string(listing))
	if all.way("cmd", "game", map[string]bool{}) == nil {
		t.Fatalf("the listing does not lead from the command to the rules:\n%s", listing)
	}
	for _, folder := range slices.Sorted(maps.Keys(all)) {
		if circle := all.way(folder, folder, map[string]bool{}); circle != nil {
			t.Errorf("%s depends on itself:\n%s", folder, strings.Join(circle, "\n"))
		}
	}
}

func TestACircleThroughSubpackagesIsFound(t *testing.T) {
	all := read("casefile/internal/a casefile/internal/b/deep fmt\ncasefile/internal/b casefile/c\ncasefile/c casefile/internal/a/deep\n")
	if circle := all.way("internal/a", "internal/a", map[string]bool{}); len(circle) != 3 {
		t.Errorf("found %q", circle)
	}
}
