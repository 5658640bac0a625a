package letter

import (
	"errors"
	"maps"
	"os"
	"reflect"
	"regexp"
	"slices"
	"testing"
)

func TestTheManualListsWhatATemplateMayCall(t *testing.T) {
	manual, err := os.ReadFile("../../docs/templates.md")
	files, filesErr := embeddedSources()
	if err := errors.Join(err, filesErr); err != nil {
		t.Fatal(err)
	}
	names := slices.AppendSeq(files.names(), maps.Keys(newWording().functions()))
	for member := range members(reflect.TypeFor[page]()) {
		names = append(names, "."+member)
	}
	for _, name := range names {
		if !regexp.MustCompile("`" + regexp.QuoteMeta(name) + `\b`).Match(manual) {
			t.Errorf("docs/templates.md does not list %s", name)
		}
	}
}
