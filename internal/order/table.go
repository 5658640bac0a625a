package order

import "slices"

// Role is a capacity in which somebody writes. Several are joined with "|".
type Role uint

// The roles.
const (
	Player       Role = 1 << iota // has a seat in the game
	StartersSeat                  // a player whose seat began the game by mail
	Host                          // of the game
	Keeper                        // of the league
	Manager                       // of the league
	Member                        // of the league, whatever their part
	Invitee                       // a member whose mail may answer its invitation
	Starter                       // asked for a game that has not begun
	Guest                         // invited to play in such a game, or to watch one
	Seated                        // has a seat in any running game
	Somebody                      // known to casefile, whatever else they are

	Anyone = Somebody<<1 - 1
)

// Has reports whether r includes any of the roles.
func (r Role) Has(roles Role) bool { return r&roles != 0 }

// Trait is what a verb's orders do. Several are joined with "|".
type Trait uint

// The traits.
const (
	// Tells only asks to be told something.
	Tells Trait = 1 << iota
	// Final cannot be taken back, writes to somebody new, or gives somebody a seat.
	Final
	// Personal is owned by its sender, and needs no game. Any other order is owned by the role that gives it.
	Personal
	// OfTurn is part of a turn, OfPoll answers a suggestion, and OfInvitation answers an invitation.
	OfTurn
	OfPoll
	OfInvitation
	// Talks passes its sender's words on.
	Talks
	// Amends changes what a draft of a new game says.
	Amends
	// Answers are the traits of an order that something waits for.
	Answers = OfTurn | OfPoll | OfInvitation
)

// Row is all that casefile knows about a verb.
type Row struct {
	Verb   Verb
	Takes  Argument
	Roles  Role
	Traits Trait
}

// rows is in the order in which help and the manual list the verbs.
var rows = []Row{
	{Move, aPlace, Player, OfTurn},
	{Toward, aPlace, Player, OfTurn},
	{Passage, nothing, Player, OfTurn},
	{Enter, aPlace, Player, OfTurn},
	{Roll, nothing, Player, OfTurn},
	{Sail, aPlace, Player, OfTurn},
	{Suggest, twoCards, Player, OfTurn},
	{Accuse, threeCards, Player, OfTurn | Final},
	{End, nothing, Player, OfTurn},
	{Wait, nothing, Player, OfTurn},
	{Show, aCard, Player, OfPoll},
	{Pass, nothing, Player, OfPoll},
	{ShowFirst, someCards, Player, 0},
	{Autoshow, onOrOff, Player, 0},

	{Status, nothing, Anyone, Tells},
	{Help, nothing, Anyone, Tells},
	{Log, nothing, Player | Host, Tells},
	{About, aSubject, Player, Tells},
	{Rules, aTopic, Player | Host, Tells},
	{Options, nothing, Player, Tells},
	{Notebook, aNotebook, Player | Starter, Tells | Amends},
	{Standings, nothing, Member | Keeper | Manager | Invitee, Tells},
	{ShowRecord, nothing, Anyone, Tells},
	{Yes, nothing, Player | Invitee | Starter | Guest, OfInvitation},
	{No, nothing, Player | Invitee | Starter | Guest, OfInvitation},
	{Character, aCard, Player | Invitee | Starter, OfInvitation | Amends},
	{Undo, nothing, Anyone, 0},

	{Say, someWords, Player, Talks | Final},
	{Team, someWords, Player, Talks | Final},
	{ToHost, someWords, Player, Talks | Final},
	{Announce, someWords, Host | Keeper, Talks | Final},
	{Tell, seatAndWords, Host, Talks | Final},
	{Nudge, nothing, Player, 0},
	{Watcher, somePeople, Player | Host, Final},
	{Updates, howOften, Player, 0},
	{Resign, nothing, Player, Final},
	{Rematch, nothing, Player | Host, Final},

	{Pause, nothing, Host | StartersSeat, 0},
	{Resume, nothing, Host | StartersSeat, 0},
	{Extend, aLength, Host | StartersSeat | Keeper, 0},
	{Pace, aPace, Host | Starter, Amends},
	{Copies, howCopies, Host, 0},
	{Resend, aSeat, Host, 0},
	{Allow, seatAndPeople, Player | Host | Member, Final},
	{Replace, seatAndPlayers, Host, Final},
	{For, seatAndOrders, Host, 0},
	{Skip, nothing, Host | StartersSeat, 0},
	{StandIn, seatAndAbsence, Host | StartersSeat, 0},
	{Disqualify, aSeat, Host, Final},
	{Reinstate, aSeat, Host, 0},
	{Abort, nothing, Host, Final},

	{Invite, aDeadline, Keeper, 0},
	{Reschedule, aStart, Keeper, 0},
	{Link, Argument{form: "URL"}, Keeper, 0},
	{Remind, nothing, Keeper, 0},
	{YesFor, someTeams, Keeper, 0},
	{NoFor, someTeams, Keeper, 0},
	{Start, nothing, Keeper | Starter | StartersSeat, Final},
	{Cancel, nothing, Keeper | Starter | StartersSeat, Final},
	{Ask, someTeams, Manager, 0},
	{Add, teamAndPeople, Manager, Final},
	{Subscribe, somePeople, Manager, Final},
	{Remove, somePeople, Manager, Final},
	{Keep, someTeams, Manager, 0},
	{Drop, someTeams, Manager, 0},

	{NewGame, nothing, Starter, Amends},
	{InvitePeople, somePeople, Starter, Amends | Final},
	{NameGame, aName, Starter, Amends},
	{AddBots, aNumber, Starter, Amends},
	{TurnTime, aLength, Starter, Amends},
	{BotLevel, aBotLevel, Starter, Amends},
	{Uninvite, aGuest, Starter, Amends},
	{NotPlaying, nothing, Starter, Amends},
	{PickVariant, aVariant, Starter, Amends},

	{CallMe, aName, Anyone, Personal},
	{NewAddress, onePerson, Anyone, Personal | Final},
	{Timezone, aZone, Anyone, Personal},
	{Language, aLanguage, Anyone, Personal | Amends},
	{Away, anAbsence, Player | Seated, Personal},
	{Stop, nothing, Anyone, Personal | Final},
	{Back, nothing, Anyone, Personal},
}

// Rows lists the verbs that any of some roles may give.
func Rows(roles Role) []Row {
	return slices.DeleteFunc(slices.Clone(rows), func(r Row) bool { return !r.Roles.Has(roles) })
}

// RowOf looks a verb up. An unknown one has a row that nobody may give.
func RowOf(verb Verb) Row {
	if at := slices.IndexFunc(rows, func(r Row) bool { return r.Verb == verb }); at >= 0 {
		return rows[at]
	}
	return Row{Verb: verb}
}

// Is reports whether the verb has any of the traits.
func (r Row) Is(traits Trait) bool { return r.Traits&traits != 0 }

// Form is how the verb's orders are written, with blanks in capitals.
func (r Row) Form() string { return Order{Verb: r.Verb, Text: r.Takes.form}.join() }
