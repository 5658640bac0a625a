package vocabulary

import (
	"slices"
	"strings"
	"testing"
)

func TestEachListIsGivenOnceAndHasCleanEntries(t *testing.T) {
	for i, title := range titles {
		if slices.Contains(titles[:i], title) {
			t.Errorf("two lists are called %q", title)
		}
		for _, entry := range List(title) {
			if entry == "" || entry != strings.ToLower(entry) || strings.HasPrefix(entry, "[") && !strings.HasSuffix(entry, "]") ||
				strings.Contains(entry, ",") {
				t.Errorf("%s has the entry %q", title, entry)
			}
		}
	}
}
