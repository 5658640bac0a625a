package layout_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

const root = "../../.."

func textOf(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Error(err)
	}
	return string(text)
}

func manualPages() []string {
	pages, _ := filepath.Glob(root + "/docs/*.md")
	return pages
}

func TestTheManualIsShort(t *testing.T) {
	words := 0
	for _, page := range manualPages() {
		words += len(strings.Fields(textOf(t, page)))
	}
	if pages := len(manualPages()); pages == 0 || pages > 15 || words > 22_000 {
		t.Errorf("it has %d pages and %d words, and may have 15 and 22,000", pages, words)
	}
}

func TestEveryLinkInTheManualLeadsSomewhere(t *testing.T) {
	link, heading := regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`), regexp.MustCompile(`(?m)^#+ (.*)`)
	for _, page := range append(manualPages(), root+"/README.md", root+"/CHANGELOG.md") {
		for _, to := range link.FindAllStringSubmatch(textOf(t, page), -1) {
			target := page
			if to[1] != "" {
				target = filepath.Join(filepath.Dir(page), to[1])
			}
			anchors := map[string]bool{"": true}
			for _, title := range heading.FindAllStringSubmatch(textOf(t, target), -1) {
				anchors[strings.ReplaceAll(regexp.MustCompile(`[^\w -]`).ReplaceAllString(strings.ToLower(title[1]), ""), " ", "-")] = true
			}
			if !anchors[to[2]] {
				t.Errorf("%s links to %s, which has no heading for #%s", page, target, to[2])
			}
		}
	}
}

func TestTheSourceCitesOnlyRulesThatTheManualDefines(t *testing.T) {
	rules := textOf(t, root+"/docs/rules.md")
	citation := regexp.MustCompile(`(?m)//.*\(([A-Z]\d+)[-,)]|^func Test([A-Z]\d+)`)
	err := filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
		if err == nil && strings.HasSuffix(path, ".go") {
			for _, cited := range citation.FindAllStringSubmatch(textOf(t, path), -1) {
				if number := cited[1] + cited[2]; !strings.Contains(rules, "**"+number+" ") {
					t.Errorf("%s cites %s", path, number)
				}
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}
