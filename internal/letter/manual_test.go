package letter

import (
	"maps"
	"os"
	"reflect"
	"regexp"
	"slices"
	"testing"
)

func TestTheManualListsWhatATemplateMayCall(t *testing.T) {
	manual, err := os.ReadFile("../../docs/templates.md")
	if err != nil {
		t.Fatal(err)
	}
	names := slices.AppendSeq(embeddedSources().names(), maps.Keys(newWording().functions()))
	for member := range members(reflect.TypeFor[page]()) {
		names = append(names, "."+member)
	}
	for _, name := range names {
		if !regexp.MustCompile("`" + regexp.QuoteMeta(name) + `\b`).Match(manual) {
			t.Errorf("docs/templates.md does not list %s", name)
		}
	}
}
