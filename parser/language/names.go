package language

import "strings"

// Class is a kind of word or phrase. words.txt says what belongs in each.
type Class string

// The classes whose words are accounted for, wherever they stand.
const (
	Courtesies Class = "courtesies"
	Greetings  Class = "greetings"
	SignOffs   Class = "sign offs"
	SmallTalk  Class = "small talk"
	Laughs     Class = "laughs"
	Signatures Class = "signatures"
	Fillers    Class = "fillers"
)

// The classes that cast doubt on an order.
const (
	Doubts      Class = "doubts"
	Conditions  Class = "conditions"
	Delays      Class = "delays"
	Reports     Class = "reports"
	Past        Class = "past"
	Corrections Class = "corrections"
	Withdrawals Class = "withdrawals"
	Negations   Class = "negations"
	Framings    Class = "framings"
	Misgivings  Class = "misgivings"
	Reactions   Class = "reactions"
	Idioms      Class = "idioms"
	NeverTalk   Class = "never talk"
	NeverNames  Class = "never names"
	Secrecy     Class = "secrecy"
	TeamTalk    Class = "team talk"
	Holdings    Class = "holdings"
)

// The classes that give a sentence its shape.
const (
	Leads         Class = "leads"
	Requests      Class = "requests"
	Permissions   Class = "permissions"
	Inversions    Class = "inversions"
	QuestionWords Class = "question words"
	Wonderings    Class = "wonderings"
	Contrasts     Class = "contrasts"
	Alternatives  Class = "alternatives"
	Conjunctions  Class = "conjunctions"
	Origins       Class = "origins"
	Articles      Class = "articles"
	Hesitations   Class = "hesitations"
	Dangling      Class = "dangling"
	Links         Class = "link"
	Attempts      Class = "attempts"
)

// The classes that fill slots.
const (
	Titles    Class = "titles"
	Myself    Class = "myself"
	Numbers   Class = "numbers"
	Times     Class = "times"
	TimeLinks Class = "time links"
	Topics    Class = "topics"
	Languages Class = "languages"
)

// Slot is a kind of argument. A figure at its end tells two of one kind apart.
type Slot string

// Kind is the slot without any such figure.
func (s Slot) Kind() Slot { return Slot(strings.TrimRight(string(s), "0123456789")) }

// The slots.
const (
	Suspect   Slot = "suspect"
	Self      Slot = "self" // the sender's character, or any if that is not known
	Weapon    Slot = "weapon"
	Room      Slot = "room"
	Card      Slot = "card"
	Cards     Slot = "cards" // one of a list
	Spare     Slot = "spare" // a card to keep back, which stands for another that answers the poll
	Place     Slot = "place" // a room or a square
	Entrance  Slot = "entrance"
	Seat      Slot = "seat"   // by its number, its character or its player
	Person    Slot = "person" // somebody whom the sender knows
	Member    Slot = "member" // such a person of a league, as their address
	Team      Slot = "team"
	Others    Slot = "others" // the teams of record that the wording does not name
	Address   Slot = "address"
	URL       Slot = "url"
	People    Slot = "people"
	FirstName Slot = "firstname" // one word with a capital
	Name      Slot = "name"      // a few words with capitals
	Words     Slot = "words"     // a few words of any kind
	Title     Slot = "title"     // the rest of the line, up to another order
	Text      Slot = "text"      // the rest of the line
	Time      Slot = "time"
	Length    Slot = "length"
	Zone      Slot = "zone"
	Number    Slot = "number"
	Topic     Slot = "topic"
	Code      Slot = "language" // a language's, given by any of its names
	Offer     Slot = "offer"    // the chat that the letter offers to pass on
)

// Condition is a situation in which a wording has its meaning.
type Condition string

// The conditions.
const (
	Always    Condition = ""
	Asked     Condition = "asked"   // the letter asks for a yes or a no
	Invited   Condition = "invited" // to a game
	Offered   Condition = "offered" // to have chat passed on
	Draft     Condition = "draft"
	Ahead     Condition = "ahead" // the seat is between its turns
	Over      Condition = "over"
	Boulevard Condition = "boulevard" // the board is the showcase's
	House     Condition = "house"     // it is not
	Staying   Condition = "staying"   // any: it marks an end that says only that the piece does not move
	Resting   Condition = "resting"   // the league is between games
	Inviting  Condition = "inviting"  // it is not
)
