package config

import (
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"casefile/mailer"
)

func TestOpenToTakesAddressesAndDomains(t *testing.T) {
	var c Config
	err := lobbySection{[]string{" Ann <Ann@Example.org>", "@Family.Example", "@bücher.example"}}.check(&c)
	if want := []string{"ann@example.org", "@family.example", "@xn--bcher-kva.example"}; err != nil || !slices.Equal(c.OpenTo, want) {
		t.Errorf("got %q, %v; want %q", c.OpenTo, err, want)
	}
}

func TestOpenToNamesABadEntry(t *testing.T) {
	for _, entry := range []string{"", "@", "*", "family.example", "*@family.example", "@*.example", "@a@b", "a@x.org, b@x.org", "clue+x@example.org"} {
		c := Config{Address: mailer.Address{Email: "clue@example.org"}}
		if err := (lobbySection{[]string{entry}}).check(&c); err == nil || !strings.Contains(err.Error(), "lobby.open_to: "+strconv.Quote(entry)) {
			t.Errorf("%q gives %v", entry, err)
		}
	}
}

func TestATimeOfDayKeepsToTheClockWhenItChanges(t *testing.T) {
	london, err := time.LoadLocation("Europe/London")
	if err != nil {
		t.Fatal(err)
	}
	at, err := timeOfDay("21:00")
	if err != nil {
		t.Fatal(err)
	}
	if got := at.Latest(time.Date(2026, 3, 29, 20, 59, 0, 0, london)).UTC().Format(time.DateTime); got != "2026-03-28 21:00:00" {
		t.Errorf("a minute before, the latest is %s", got)
	}
	if got := at.Latest(time.Date(2026, 3, 29, 21, 0, 0, 0, london)).UTC().Format(time.DateTime); got != "2026-03-29 20:00:00" {
		t.Errorf("on the hour, the latest is %s", got)
	}
	if _, err := timeOfDay("9pm"); err == nil {
		t.Error("9pm was taken")
	}
}
