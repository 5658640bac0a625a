package store

import "casefile/game"

// The stored form of each fact. The names in quotes are the database's format:
// they stay when a Go name changes. A fact that gains a field stops this file
// compiling until the field has a stored name too.

var forms = []form{
	formOf("seeded", func(f *game.Seeded) *seeded { return (*seeded)(f) }),
	formOf("opened", func(f *game.Opened) *opened { return (*opened)(f) }),
	formOf("seated", func(f *game.Seated) *seated { return (*seated)(f) }),
	formOf("case-filed", func(f *game.CaseFiled) *caseFiled { return (*caseFiled)(f) }),
	formOf("dealt", func(f *game.Dealt) *dealt { return (*dealt)(f) }),
	formOf("turn-began", func(f *game.TurnBegan) *turnBegan { return (*turnBegan)(f) }),
	formOf("turn-ended", func(f *game.TurnEnded) *turnEnded { return (*turnEnded)(f) }),
	formOf("entered", func(f *game.Entered) *entered { return (*entered)(f) }),
	formOf("rolled", func(f *game.Rolled) *rolled { return (*rolled)(f) }),
	formOf("moved", func(f *game.Moved) *moved { return (*moved)(f) }),
	formOf("fell-short", func(f *game.FellShort) *fellShort { return (*fellShort)(f) }),
	formOf("suggested", func(f *game.Suggested) *suggested { return (*suggested)(f) }),
	formOf("summoned", func(f *game.Summoned) *summoned { return (*summoned)(f) }),
	formOf("held", func(f *game.Held) *held { return (*held)(f) }),
	formOf("skipped", func(f *game.Skipped) *skipped { return (*skipped)(f) }),
	formOf("polled", func(f *game.Polled) *polled { return (*polled)(f) }),
	formOf("passed", func(f *game.Passed) *passed { return (*passed)(f) }),
	formOf("withheld", func(f *game.Withheld) *withheld { return (*withheld)(f) }),
	formOf("disproved", func(f *game.Disproved) *disproved { return (*disproved)(f) }),
	formOf("shown", func(f *game.Shown) *shown { return (*shown)(f) }),
	formOf("unrefuted", func(f *game.Unrefuted) *unrefuted { return (*unrefuted)(f) }),
	formOf("autoshow-set", func(f *game.AutoshowSet) *autoshowSet { return (*autoshowSet)(f) }),
	formOf("proposed", func(f *game.Proposed) *proposed { return (*proposed)(f) }),
	formOf("withdrawn", func(f *game.Withdrawn) *withdrawn { return (*withdrawn)(f) }),
	formOf("accused", func(f *game.Accused) *accused { return (*accused)(f) }),
	formOf("disqualified", func(f *game.Disqualified) *disqualified { return (*disqualified)(f) }),
	formOf("cleared", func(f *game.Cleared) *cleared { return (*cleared)(f) }),
	formOf("said", func(f *game.Said) *said { return (*said)(f) }),
	formOf("conferred", func(f *game.Conferred) *conferred { return (*conferred)(f) }),
	formOf("announced", func(f *game.Announced) *announced { return (*announced)(f) }),
	formOf("timed-out", func(f *game.TimedOut) *timedOut { return (*timedOut)(f) }),
	formOf("extended", func(f *game.Extended) *extended { return (*extended)(f) }),
	formOf("handed-over", func(f *game.HandedOver) *handedOver { return (*handedOver)(f) }),
	formOf("joined", func(f *game.Joined) *joined { return (*joined)(f) }),
	formOf("paused", func(f *game.Paused) *paused { return (*paused)(f) }),
	formOf("resumed", func(f *game.Resumed) *resumed { return (*resumed)(f) }),
	formOf("aborted", func(f *game.Aborted) *aborted { return (*aborted)(f) }),
	formOf("finished", func(f *game.Finished) *finished { return (*finished)(f) }),
	formOf("revealed", func(f *game.Revealed) *revealed { return (*revealed)(f) }),
}

type (
	seeded struct {
		Seed game.Seed `json:"seed,omitzero"`
	}
	opened struct {
		Refutation game.Refutation `json:"refutation,omitzero"`
		Dice       int             `json:"dice,omitzero"`
		HostPlays  bool            `json:"host_plays,omitzero"`
		SeedHash   string          `json:"seed_hash,omitzero"`
		SeedChosen bool            `json:"seed_chosen,omitzero"`
	}
	seated struct {
		Seat      game.Seat `json:"seat,omitzero"`
		Character game.Card `json:"character,omitzero"`
		HandSize  int       `json:"hand_size,omitzero"`
		Bot       bool      `json:"bot,omitzero"`
	}
	caseFiled struct {
		Cards game.Trio `json:"cards,omitzero"`
	}
	dealt struct {
		Seat  game.Seat   `json:"seat,omitzero"`
		Cards []game.Card `json:"cards,omitzero"`
	}
	turnBegan struct {
		Seat game.Seat `json:"seat,omitzero"`
	}
	turnEnded struct {
		Seat game.Seat `json:"seat,omitzero"`
		Idle bool      `json:"idle,omitzero"`
	}
	entered struct {
		Seat     game.Seat  `json:"seat,omitzero"`
		Entrance game.Place `json:"entrance,omitzero"`
	}
	rolled struct {
		Seat game.Seat `json:"seat,omitzero"`
		Dice []int     `json:"dice,omitzero"`
	}
	moved struct {
		Seat  game.Seat    `json:"seat,omitzero"`
		From  game.Place   `json:"from,omitzero"`
		To    game.Place   `json:"to,omitzero"`
		Way   game.Way     `json:"way,omitzero"`
		Cost  int          `json:"cost,omitzero"`
		Route []game.Place `json:"route,omitzero"`
	}
	fellShort struct {
		Seat    game.Seat   `json:"seat,omitzero"`
		Goal    game.Place  `json:"goal,omitzero"`
		Dropped []game.Verb `json:"dropped,omitzero"`
	}
	suggested struct {
		Seat  game.Seat `json:"seat,omitzero"`
		Cards game.Trio `json:"cards,omitzero"`
	}
	summoned struct {
		Piece game.Card  `json:"piece,omitzero"`
		From  game.Place `json:"from,omitzero"`
		To    game.Place `json:"to,omitzero"`
	}
	held struct {
		Seat       game.Seat `json:"seat,omitzero"`
		Accusation game.Trio `json:"accusation,omitzero"`
		Unsure     bool      `json:"unsure,omitzero"`
		End        bool      `json:"end,omitzero"`
	}
	skipped struct {
		Seat game.Seat `json:"seat,omitzero"`
		Verb game.Verb `json:"verb,omitzero"`
	}
	polled struct {
		Seat game.Seat `json:"seat,omitzero"`
	}
	passed struct {
		Seat game.Seat `json:"seat,omitzero"`
	}
	withheld struct {
		Seat game.Seat `json:"seat,omitzero"`
	}
	disproved struct {
		Seat      game.Seat `json:"seat,omitzero"`
		Suggester game.Seat `json:"suggester,omitzero"`
	}
	shown struct {
		Seat game.Seat `json:"seat,omitzero"`
		To   game.Seat `json:"to,omitzero"`
		Card game.Card `json:"card,omitzero"`
	}
	unrefuted struct {
		Seat game.Seat `json:"seat,omitzero"`
	}
	autoshowSet struct {
		Seat game.Seat `json:"seat,omitzero"`
		On   bool      `json:"on,omitzero"`
	}
	proposed struct {
		Seat  game.Seat `json:"seat,omitzero"`
		Cards game.Trio `json:"cards,omitzero"`
	}
	withdrawn struct {
		Seat game.Seat `json:"seat,omitzero"`
	}
	accused struct {
		Seat      game.Seat `json:"seat,omitzero"`
		Cards     game.Trio `json:"cards,omitzero"`
		Right     bool      `json:"right,omitzero"`
		RefutedBy game.Seat `json:"refuted_by,omitzero"`
	}
	disqualified struct {
		Seat game.Seat `json:"seat,omitzero"`
	}
	cleared struct {
		Piece game.Card  `json:"piece,omitzero"`
		From  game.Place `json:"from,omitzero"`
		To    game.Place `json:"to,omitzero"`
	}
	said struct {
		Seat game.Seat `json:"seat,omitzero"`
		Text string    `json:"text,omitzero"`
	}
	conferred struct {
		Seat    game.Seat `json:"seat,omitzero"`
		Speaker string    `json:"speaker,omitzero"`
		Text    string    `json:"text,omitzero"`
	}
	announced struct {
		Text string `json:"text,omitzero"`
	}
	timedOut struct {
		Seat game.Seat     `json:"seat,omitzero"`
		For  game.Question `json:"for,omitzero"`
	}
	extended struct {
		Seat game.Seat `json:"seat,omitzero"`
		By   string    `json:"by,omitzero"`
	}
	handedOver struct {
		Seat game.Seat    `json:"seat,omitzero"`
		To   game.Control `json:"to,omitzero"`
		Why  game.Cause   `json:"why,omitzero"`
	}
	joined struct {
		Seat game.Seat `json:"seat,omitzero"`
		Name string    `json:"name,omitzero"`
	}
	paused struct {
		Why game.Halt `json:"why,omitzero"`
	}
	resumed  struct{}
	aborted  struct{}
	finished struct {
		Winner   game.Seat `json:"winner,omitzero"`
		CaseFile game.Trio `json:"case_file,omitzero"`
		Seed     game.Seed `json:"seed,omitzero"`
	}
	revealed struct {
		Seat  game.Seat   `json:"seat,omitzero"`
		Cards []game.Card `json:"cards,omitzero"`
	}
)
