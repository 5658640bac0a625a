package order

import "casefile/game"

// Verb is the word that an order starts with.
type Verb = game.Verb

// The verbs that the rules of play judge.
const (
	Move    = game.Move
	Toward  = game.Toward
	Passage = game.Passage
	Enter   = game.Enter
	Roll    = game.Roll
	Sail    = game.Sail
	Suggest = game.Suggest
	Accuse  = game.Accuse
	End     = game.End
	Show    = game.Show
	Pass    = game.Pass
)

// The other verbs. The table says what each takes, and who may give it.
const (
	Wait         Verb = "wait"
	ShowFirst    Verb = "show first"
	Autoshow     Verb = "autoshow"
	Yes          Verb = "yes"
	No           Verb = "no"
	Undo         Verb = "undo"
	Status       Verb = "status"
	Help         Verb = "help"
	Log          Verb = "log"
	About        Verb = "about"
	Rules        Verb = "rules"
	Options      Verb = "options"
	Notebook     Verb = "notebook"
	ShowRecord   Verb = "record"
	Say          Verb = "say"
	Team         Verb = "team"
	ToHost       Verb = "host"
	Nudge        Verb = "nudge"
	Updates      Verb = "updates"
	Resign       Verb = "resign"
	Allow        Verb = "allow"
	Watcher      Verb = "watcher"
	Rematch      Verb = "rematch"
	CallMe       Verb = "call me"
	NewAddress   Verb = "address"
	Timezone     Verb = "timezone"
	Language     Verb = "language"
	Away         Verb = "away"
	Back         Verb = "back"
	Stop         Verb = "stop"
	Pause        Verb = "pause"
	Resume       Verb = "resume"
	Extend       Verb = "extend"
	Announce     Verb = "announce"
	Tell         Verb = "tell"
	Pace         Verb = "pace"
	Copies       Verb = "copies"
	Resend       Verb = "resend"
	Replace      Verb = "replace"
	Disqualify   Verb = "disqualify"
	For          Verb = "for"
	Skip         Verb = "skip"
	StandIn      Verb = "stand in"
	Reinstate    Verb = "reinstate"
	Abort        Verb = "abort"
	Character    Verb = "character"
	Standings    Verb = "standings"
	Invite       Verb = "invite by"
	Reschedule   Verb = "reschedule"
	Link         Verb = "link"
	Remind       Verb = "remind"
	YesFor       Verb = "yes for"
	NoFor        Verb = "no for"
	Start        Verb = "start"
	Cancel       Verb = "cancel"
	Ask          Verb = "ask"
	Add          Verb = "add"
	Subscribe    Verb = "subscribe"
	Remove       Verb = "remove"
	Keep         Verb = "keep"
	Drop         Verb = "drop"
	NewGame      Verb = "new game"
	InvitePeople Verb = "invite"
	NameGame     Verb = "name"
	AddBots      Verb = "bots"
	TurnTime     Verb = "turn time"
	BotLevel     Verb = "bot level"
	Uninvite     Verb = "uninvite"
	NotPlaying   Verb = "not playing"
	PickVariant  Verb = "variant"
)
