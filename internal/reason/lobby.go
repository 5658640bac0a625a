package reason

// Why a game cannot be drafted as asked.
const (
	BadBots        Kind = "bad-bots"         // Text, Limit
	NoSuchSetting  Kind = "no-such-setting"  // Name of the order, Text, Items
	StarterHasSeat Kind = "starter-has-seat" // Name
	ListedTwice    Kind = "listed-twice"     // Name, and in Text the spelling on the list, if that differs
	TooManySeats   Kind = "too-many-seats"   // Count, Limit
	DraftIsBlank   Kind = "draft-is-blank"
	PlainYes       Kind = "plain-yes"
	NobodyAskedYet Kind = "nobody-asked-yet"
	LinkInName     Kind = "link-in-name"
	NotOnTheList   Kind = "not-on-the-list" // Text
	HasInvitation  Kind = "has-invitation"  // Name
	NobodyPlays    Kind = "nobody-plays"
	NeverAnswers   Kind = "never-answers" // Name, Limit
)

// Why a reply to an invitation cannot be carried out.
const (
	NotForAnInvitation Kind = "not-for-an-invitation" // Name of the order
	StartersOrder      Kind = "starters-order"        // Name of the order
	InvitationClosed   Kind = "invitation-closed"     // the phase in Case
	StarterSaysNo      Kind = "starter-says-no"
	SeatsTaken         Kind = "seats-taken"
	RulesAreSent       Kind = "rules-are-sent"
	RematchIsTheSame   Kind = "rematch-is-the-same"
	RematchTooSoon     Kind = "rematch-too-soon"
	RematchWithoutYou  Kind = "rematch-has-no-seat"
	BegunAlready       Kind = "begun-already"
	HostsPause         Kind = "hosts-pause"
	NotTheStarter      Kind = "not-the-starter" // Name of the order
)

// Why somebody cannot be asked to watch.
const (
	WatcherIsUs     Kind = "watcher-is-us"     // Name
	AtTheTable      Kind = "at-the-table"      // Name
	AskedToWatch    Kind = "asked-to-watch"    // Name
	TooManyWatchers Kind = "too-many-watchers" // Limit
)
