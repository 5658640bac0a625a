package order

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"casefile/game"
	"casefile/internal/catalog"
	"casefile/internal/reason"
	"casefile/internal/when"
	"casefile/mailer"
)

// Typed is an order whose argument has been read. Only the fields of that argument are set.
type Typed struct {
	Order
	People []mailer.Address // none if a bot is to have the seat
	Hand   []game.Card
	Teams  []string // if Text is not itself a team's name
	Number int
	Length time.Duration
	Until  time.Time
	Start  time.Time
	// Zone is the sender's, which the same mail may have changed.
	Zone *time.Location
}

// Typed reads every argument, or says why one cannot be read. now is in the sender's zone.
func (l List) Typed(now time.Time) (typed []Typed, err error) {
	for _, o := range l {
		if o.Verb != Timezone {
			continue
		}
		zone, err := when.Zone(o.Text)
		if err != nil {
			return nil, err
		}
		now = now.In(zone)
	}
	for _, o := range l {
		t := Typed{Order: o, Zone: now.Location()}
		if read := RowOf(o.Verb).Takes.read; read != nil {
			if err := read(&t, now); err != nil {
				return nil, err
			}
		}
		typed = append(typed, t)
	}
	return typed, nil
}

// Argument is a kind of thing that a verb takes. Those that the reader finds by name need no reading.
type Argument struct {
	form string
	read func(t *Typed, now time.Time) error
}

var (
	nothing        = Argument{}
	aPlace         = Argument{form: "PLACE"}
	aCard          = Argument{form: "CARD"}
	twoCards       = Argument{form: "SUSPECT, WEAPON"}
	threeCards     = Argument{form: "SUSPECT, WEAPON, ROOM"}
	aSubject       = Argument{form: "NAME"}
	aTopic         = Argument{form: "TOPIC"}
	aSeat          = Argument{form: "SEAT"}
	aZone          = Argument{form: "ZONE"}
	onOrOff        = Argument{form: "on|off"}
	howOften       = Argument{form: "all|digest|turns"}
	teamAndPeople  = Argument{form: "TEAM ADDRESS"} // only its league can tell where the team's name ends
	someCards      = Argument{"CARD, CARD", readCards}
	someWords      = Argument{"TEXT", readWords}
	seatAndWords   = Argument{"SEAT TEXT", readWords}
	aName          = Argument{"NAME", readName}
	somePeople     = Argument{"ADDRESS", readPeople}
	onePerson      = Argument{"ADDRESS", readPerson}
	seatAndPeople  = Argument{"SEAT ADDRESS", readPeople}
	seatAndPlayers = Argument{"SEAT ADDRESS", readPlayers}
	seatAndOrders  = Argument{form: "SEAT ORDERS"} // which follow it in its list
	seatAndAbsence = Argument{"SEAT DURATION", readStandIn}
	someTeams      = Argument{"TEAM", readTeams}
	aNumber        = Argument{"NUMBER", readBots}
	aLength        = Argument{"DURATION", readLength}
	anAbsence      = Argument{"DURATION", readAbsence}
	aDeadline      = Argument{"TIME", readDeadline}
	aPace          = oneOf("classic", "brisk", "live")
	howCopies      = oneOf("each", "nightly")
	aLanguage      = Argument{"LANGUAGE", readLanguage}
	aVariant       = oneOf(game.Variants()...)
)

func oneOf[Word ~string](words ...Word) Argument {
	var choices []string
	for _, word := range words {
		choices = append(choices, string(word))
	}
	return Argument{strings.Join(choices, "|"), func(t *Typed, _ time.Time) error {
		if t.Text = strings.ToLower(t.Text); !slices.Contains(choices, t.Text) {
			return reason.Reason{Kind: reason.NoSuchSetting, Name: string(t.Verb), Text: t.Text, Items: choices}
		}
		return nil
	}}
}

// readLanguage takes a language's code, which the reader gives for any of its names.
func readLanguage(t *Typed, _ time.Time) error {
	if t.Text = strings.ToLower(t.Text); !slices.Contains(catalog.Languages(), t.Text) {
		return reason.Reason{Kind: reason.NoSuchLanguage, Text: t.Text, Items: catalog.Languages()}
	}
	return nil
}

func readCards(t *Typed, _ time.Time) error {
	for name := range strings.SplitSeq(t.Text, ", ") {
		t.Hand = append(t.Hand, game.Card(name))
	}
	return nil
}

func readWords(t *Typed, _ time.Time) error {
	t.Text = strings.TrimSpace(t.Text)
	if length := utf8.RuneCountInString(t.Text); length == 0 || length > MaxTalk {
		return reason.Reason{Kind: reason.MessageLength, Count: length, Limit: MaxTalk}
	}
	return nil
}

func readName(t *Typed, _ time.Time) error {
	t.Text = strings.Join(strings.Fields(t.Text), " ")
	return nil
}

func readPeople(t *Typed, _ time.Time) (err error) {
	t.People, err = mailer.ParseAddresses(t.Text)
	return err
}

func readPerson(t *Typed, now time.Time) error {
	if readPeople(t, now) != nil || len(t.People) != 1 {
		return reason.Reason{Kind: reason.NotOneAddress, Text: strings.TrimSpace(t.Text)}
	}
	return nil
}

func readPlayers(t *Typed, now time.Time) error {
	if strings.EqualFold(t.Text, "bot") {
		return nil
	}
	return readPeople(t, now)
}

var betweenTeams = regexp.MustCompile(`(?i)\s*(,? and |[,&])\s*`)

// SplitTeams cuts a list such as "Foxes, team 3 and the Owls".
func SplitTeams(text string) []string { return betweenTeams.Split(strings.TrimSpace(text), -1) }

func readTeams(t *Typed, _ time.Time) error {
	t.Teams = SplitTeams(t.Text)
	return nil
}

func readBots(t *Typed, _ time.Time) (err error) {
	if t.Number, err = strconv.Atoi(t.Text); err != nil || t.Number < 0 || t.Number >= game.MaxSeats {
		return reason.Reason{Kind: reason.BadBots, Text: t.Text, Limit: game.MaxSeats - 1}
	}
	return nil
}

// readLength also takes "until" and a time, which only a league can use.
func readLength(t *Typed, now time.Time) (err error) {
	if strings.HasPrefix(t.Text, "until ") {
		t.Until, err = when.By(t.Text, now)
	} else {
		t.Length, err = when.Duration(t.Text)
	}
	return err
}

func readAbsence(t *Typed, now time.Time) (err error) {
	t.Start, t.Until, err = when.Absence(t.Text, now)
	return err
}

func readStandIn(t *Typed, now time.Time) error {
	if t.Text == "" {
		return reason.Reason{Kind: reason.HowLong}
	}
	return readAbsence(t, now)
}

func readDeadline(t *Typed, now time.Time) (err error) {
	t.Until, t.Start, err = when.ByAndStart(t.Text, now)
	return err
}
