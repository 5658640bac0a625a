package reason

// Kind names a message under "why". A comment lists the facts that go with it.
type Kind string

// Why an order could not be read.
const (
	UnknownName   Kind = "unknown-name"    // Text, Name, Items
	Incomplete    Kind = "incomplete"      // Text, Items
	Unclear       Kind = "unclear"         // Text, Items
	TooManyOrders Kind = "too-many-orders" // Limit
	TalkTooLong   Kind = "talk-too-long"   // Text, Name, Limit
	MailTooLong   Kind = "mail-too-long"   // Limit in kB, Count of lines
)

// Why a time could not be read.
const (
	NotADuration       Kind = "not-a-duration"        // Text
	DurationOutOfRange Kind = "duration-out-of-range" // Text
	NotAZone           Kind = "not-a-zone"            // Text
	NotATime           Kind = "not-a-time"            // Text, At
	TimePassed         Kind = "time-passed"           // Text, At
	TimeTooFar         Kind = "time-too-far"          // Text, At
	NoSuchDate         Kind = "no-such-date"          // Text, At
	WrongWeekday       Kind = "wrong-weekday"         // Text, At, and the day in Until
)

// Why a player's order was refused.
const (
	GameOver          Kind = "game-over"
	Resigned          Kind = "resigned"
	ResignedAlready   Kind = "resigned-already"
	OnlyAllowAdmits   Kind = "only-allow-admits" // Name
	AllowWhichAddress Kind = "allow-which-address"
	NobodyToAllow     Kind = "nobody-to-allow"
)

// Why an address cannot have a seat.
const (
	OwnMailbox    Kind = "own-mailbox"    // Name
	HasSeat       Kind = "has-seat"       // Name, Seat
	SharesMailbox Kind = "shares-mailbox" // Name, Seat
	HadSeat       Kind = "had-seat"       // Name, Seat
	IsHost        Kind = "is-host"        // Name
	SeatFull      Kind = "seat-full"      // Seat, Limit
	TeamTooLarge  Kind = "team-too-large" // Limit
	NameTooLong   Kind = "name-too-long"  // Name, Limit
	GivenTwice    Kind = "given-twice"    // Name
)

// Why a host's action was refused.
const (
	PausedAlready       Kind = "paused-already"
	NotPaused           Kind = "not-paused"
	Unplayed            Kind = "unplayed"             // Name
	NoSuchSeat          Kind = "no-such-seat"         // Seat
	DisqualifiedAlready Kind = "disqualified-already" // Seat
	BotHasSeat          Kind = "bot-has-seat"         // Seat
	NoAddress           Kind = "no-address"           // Seat
	RematchNotAlone     Kind = "rematch-not-alone"
	RematchInLeague     Kind = "rematch-in-league" // Name
	RematchedAlready    Kind = "rematched-already" // Name
	EveryoneLeft        Kind = "everyone-left"
)

// Why a league's order was refused.
const (
	LeagueExists       Kind = "league-exists"         // Name
	BadLeagueName      Kind = "bad-league-name"       // Limit
	TooManyTeams       Kind = "too-many-teams"        // Seat, Limit
	OwnMailboxInLeague Kind = "own-mailbox-in-league" // Name
	NotALeagueOrder    Kind = "not-a-league-order"    // Text
	OfficerCannotStop  Kind = "officer-cannot-stop"
	NobodyInvited      Kind = "nobody-invited"
	InvitedAlready     Kind = "invited-already"
	StartedAlready     Kind = "started-already" // Name
	StillPlaying       Kind = "still-playing"   // Name
	PlacesSettled      Kind = "places-settled"
	NoInvitation       Kind = "no-invitation"
	NotOffered         Kind = "not-offered"
	CharacterTaken     Kind = "character-taken" // Name
	PlaceTaken         Kind = "place-taken"
	NoPlaceOpen        Kind = "no-place-open"
	NoVacancy          Kind = "no-vacancy"
	TeamOfRecord       Kind = "team-of-record"  // Name
	HasPlace           Kind = "has-place"       // Name, Seat
	TeamStopped        Kind = "team-stopped"    // Name
	InTeamAlready      Kind = "in-team-already" // Text, Name
	NothingToKeep      Kind = "nothing-to-keep" // Name
	NoSuchTeam         Kind = "no-such-team"    // Text
)

// Why a letter failed or waits, when no server has said. These are stored in the built-in wording.
const (
	CameBack   Kind = "came-back"
	DailyLimit Kind = "daily-limit" // Limit
)

// What needs the host's hand.
const (
	InboxUnread  Kind = "inbox-unread"  // Length, Text
	OutboxPaused Kind = "outbox-paused" // At, Count, Text
	MailPutOff   Kind = "mail-put-off"  // Count, Name, Text
)

// Why a mail was not sure.
const (
	LeftOver          Kind = "left-over" // Text
	SetAside          Kind = "set-aside" // Text
	Pasted            Kind = "pasted"
	LeftOut           Kind = "left-out" // Text
	Reworded          Kind = "reworded"
	Corrected         Kind = "corrected"   // Text
	Withdrawn         Kind = "withdrawn"   // Text
	MendedName        Kind = "mended-name" // Text
	LooseAccusation   Kind = "loose-accusation"
	MaybeSuggestion   Kind = "maybe-suggestion" // Text
	SecretInTalk      Kind = "secret-in-talk"   // Text
	PrivateTalk       Kind = "private-talk"
	LongTalk          Kind = "long-talk"
	MaybeOnePerson    Kind = "maybe-one-person" // Text
	WastedTurn        Kind = "wasted-turn"      // Text
	InSubject         Kind = "in-subject"       // Text
	InTheWay          Kind = "in-the-way"       // Text
	MaybeAccusation   Kind = "maybe-accusation"
	MorningOrEvening  Kind = "morning-or-evening" // Text
	Overtaken         Kind = "overtaken"
	StopWhat          Kind = "stop-what"
	AnsweredElsewhere Kind = "answered-elsewhere"
)

// Why a reply was not acted on.
const (
	Winmail        Kind = "winmail"
	NothingToUndo  Kind = "nothing-to-undo"
	ProposalClosed Kind = "proposal-closed"
	NothingAsked   Kind = "nothing-asked"
	MustShow       Kind = "must-show"
	NotYourOrder   Kind = "not-your-order" // Name
)

// Why a plan or a change of pace was refused, or is asked about.
const (
	PlanInTurn     Kind = "plan-in-turn"
	NotYourCard    Kind = "not-your-card" // Name
	NudgeInPause   Kind = "nudge-in-pause"
	NudgeSelf      Kind = "nudge-self"
	NudgedAlready  Kind = "nudged-already" // Length
	OutdatedLetter Kind = "outdated-letter"
	OutOfTurn      Kind = "out-of-turn"
)
