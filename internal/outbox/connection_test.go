package outbox

import (
	"reflect"
	"testing"

	"casefile/internal/store"
)

func TestAPersonsLettersShareAConnectionWhateverTheirGame(t *testing.T) {
	first, second, digest := store.Letter{To: "ann", Game: "a"}, store.Letter{To: "ann", Game: "b"}, store.Letter{To: "ann"}
	bobs, cats := store.Letter{To: "bob", Game: "a"}, store.Letter{To: "cat", Game: "b"}
	got := shareOut([]store.Letter{first, second, bobs, cats, digest}, 2)
	if want := [][]store.Letter{{first, second, digest}, {bobs, cats}}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}
