package order_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"casefile/game"
	"casefile/internal/order"
	"casefile/internal/reason"
	"casefile/mailer"
)

// friday is noon on 1 March.
var friday = time.Date(2030, 3, 1, 12, 0, 0, 0, time.UTC)

func march(day, hour, minute int) time.Time {
	return time.Date(2030, 3, day, hour, minute, 0, 0, time.UTC)
}

func TestArgumentsAreRead(t *testing.T) {
	ann := []mailer.Address{{Name: "Ann", Email: "ann@example.org"}}
	longest := strings.Repeat("é", order.MaxTalk)
	for _, c := range []struct {
		verb       order.Verb
		text, tidy string
		want       order.Typed
	}{
		{order.ShowFirst, "Rope, Lead Pipe", "", order.Typed{Hand: []game.Card{"Rope", "Lead Pipe"}}},
		{order.Say, " " + longest + "\n", longest, order.Typed{}},
		{order.CallMe, " Ann \t Lee ", "Ann Lee", order.Typed{}},
		{order.Watcher, "Ann <Ann@Example.org>, bob@example.org", "", order.Typed{People: append(ann, mailer.Address{Email: "bob@example.org"})}},
		{order.NewAddress, "Ann <ann@example.org>", "", order.Typed{People: ann}},
		{order.Replace, "Ann <ann@example.org>", "", order.Typed{People: ann}},
		{order.Replace, "Bot", "", order.Typed{}},
		{order.Drop, "Foxes, team 3, and Sandy & the Owls", "", order.Typed{Teams: []string{"Foxes", "team 3", "Sandy", "the Owls"}}},
		{order.AddBots, "5", "", order.Typed{Number: 5}},
		{order.Extend, "2 days", "", order.Typed{Length: 48 * time.Hour}},
		{order.Extend, "until Sunday", "", order.Typed{Until: march(3, 23, 59)}},
		{order.Away, "3d", "", order.Typed{Until: march(4, 12, 0)}},
		{order.Invite, "Sunday 18:00", "", order.Typed{Until: march(3, 18, 0)}},
		{order.Invite, "Sunday at Monday 19:00", "", order.Typed{Until: march(3, 23, 59), Start: march(4, 19, 0)}},
		{order.Pace, "Brisk", "brisk", order.Typed{}},
		{order.Copies, "nightly", "", order.Typed{}},
		{order.PickVariant, "showcase", "", order.Typed{}},
	} {
		given := order.Order{Verb: c.verb, Text: c.text}
		if c.want.Order, c.want.Zone = given, time.UTC; c.tidy != "" {
			c.want.Text = c.tidy
		}
		got, err := order.List{given}.Typed(friday)
		equal(t, "error", err, nil)
		equal(t, given.String(), got, []order.Typed{c.want})
	}
}

func TestOneBadArgumentRefusesTheWholeMailWithItsReason(t *testing.T) {
	for _, c := range []struct {
		verb order.Verb
		text string
		want reason.Kind
	}{
		{order.Say, " ", reason.MessageLength},
		{order.Tell, strings.Repeat("x", order.MaxTalk+1), reason.MessageLength},
		{order.NewAddress, "ann@example.org, bob@example.org", reason.NotOneAddress},
		{order.NewAddress, "ann", reason.NotOneAddress},
		{order.AddBots, "6", reason.BadBots},
		{order.AddBots, "-1", reason.BadBots},
		{order.AddBots, "some", reason.BadBots},
		{order.Extend, "a while", reason.NotADuration},
		{order.Pace, "fast", reason.NoSuchSetting},
		{order.Copies, "never", reason.NoSuchSetting},
		{order.PickVariant, "castle", reason.NoSuchSetting},
	} {
		typed, err := order.List{{Verb: order.End}, {Verb: c.verb, Text: c.text}}.Typed(friday)
		if why, _ := errors.AsType[reason.Reason](err); why.Kind != c.want || typed != nil {
			t.Errorf("%s %.20q gives %v and %v, want %s", c.verb, c.text, typed, err, c.want)
		}
	}
}

func TestAnUnreadableAddressTimeOrZoneIsQuoted(t *testing.T) {
	for _, verb := range []order.Verb{order.InvitePeople, order.Allow, order.Replace, order.Away, order.Invite, order.Timezone} {
		if typed, err := (order.List{{Verb: verb, Text: "whatnot"}}).Typed(friday); err == nil || !strings.Contains(err.Error(), "whatnot") || typed != nil {
			t.Errorf("%s gives %v and %v", verb, typed, err)
		}
	}
}

func TestAZoneHoldsForAllTheTimesInItsMail(t *testing.T) {
	typed, err := order.List{{Verb: order.Invite, Text: "Sunday 18:00"}, {Verb: order.Timezone, Text: "Asia/Tokyo"}}.Typed(friday)
	if err != nil {
		t.Fatal(err)
	}
	equal(t, "deadline", typed[0].Until.UTC(), march(3, 9, 0))
	equal(t, "zone", typed[1].Zone.String(), "Asia/Tokyo")
}
