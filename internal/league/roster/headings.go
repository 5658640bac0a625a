package roster

import (
	"regexp"
	"slices"
	"strings"
)

// field is what a column holds.
type field string

const (
	teamField      field = "team" // its number or its name
	numberField    field = "team number"
	teamNameField  field = "team_name"
	characterField field = "character"
	roleField      field = "role"
	droppedField   field = "dropped_by_manager"
	nameField      field = "name"
	firstNameField field = "first name"
	lastNameField  field = "last name"
	emailField     field = "email"
)

func (f field) isName() bool     { return f == nameField || f == firstNameField || f == lastNameField }
func (f field) isOfPerson() bool { return f == emailField || f.isName() }

// heading is what the top of a column says. One with no field is not ours.
type heading struct {
	field    field
	whose    string // tells the people of a row apart: "2", "partner"
	ofPerson bool   // it speaks of a person, as "Player 2 email" does and "Email 2" does not
	rank     int    // a column yields to another of its kind with a higher one
}

const (
	weak       = -1 // "Group", "Email (work)"
	documented = 1
)

// A heading is made of these words, and of no others: so "Partner's e-mail" is ours, and "Doctor's e-mail" is not.
var (
	words = wordsFor(map[heading]string{
		{field: teamField}:              "team teamid squad crew équipe equipe equipo mannschaft squadra",
		{field: teamField, rank: weak}:  "group table seat side pair couple household family",
		{field: numberField}:            "number no nr num numéro nummer",
		{field: characterField}:         "character suspect personnage personaje figur",
		{field: roleField}:              "role rôle rolle",
		{field: droppedField}:           "droppedbymanager",
		{field: emailField}:             "email mail emailid courriel correo epost",
		{field: emailField, rank: weak}: "username", // as Google Forms calls it
		{field: nameField}:              "name nom nombre naam nome",
		{field: firstNameField}:         "first firstname givenname forename christianname vorname prénom prenom voornaam",
		{field: lastNameField}:          "last lastname surname familyname secondname nachname nomdefamille apellido achternaam",
		{ofPerson: true}:                "p player member teammember person people participant who spieler joueur jugador",
		{whose: "1"}:                    "1 1st one a",
		{whose: "1", ofPerson: true}:    "firstplayer firstmember firstperson firstteammember",
		{whose: "2"}:                    "2 2nd two second b",
		{whose: "3"}:                    "3 3rd three third c",
		{whose: "4"}:                    "4 4th four fourth",
		{whose: "5"}:                    "5 5th five fifth",
		{whose: "6"}:                    "6 6th six sixth",
		{whose: "7"}:                    "7", {whose: "8"}: "8", {whose: "9"}: "9", {whose: "0"}: "0",
		{whose: "captain", ofPerson: true}: "captain teamcaptain leader teamleader lead teamlead",
		{whose: "partner", ofPerson: true}: "partner partenaire spouse wife husband otherhalf plusone friend guest teammate cocaptain " +
			"coplayer otherplayer othermember otherteammember",
		{}: "s es your my the of for what which is are and or full address addr adresse contact primary main preferred best " +
			"value called please enter give choose select pick tellus electrónico de del du l",
	})

	// aside is what a heading adds to its subject: "(optional)", or the rest of a question after "Which team".
	aside = regexp.MustCompile(`(?i)\(.*\)|\[.*\]|([?:.]| [-–—]) .*|,? (if|so|to|we|you)\b.*| (are|do|would|will|should|shall|can|have) (you|we|i)\b.*`)
	// foreign marks a heading as another time's or another person's, whatever else it says.
	foreign    = regexp.MustCompile(`(?i)\b(old|former|previous|(last|next) (year|season|time)|emergenc|parent|guardian|kin\b|assistant|referr|support|favou?rite)`)
	numberSign = regexp.MustCompile(`[#№]\s*$`)
)

const longestHeading = 200

// wordsFor turns lists of words into the meaning of each.
func wordsFor[T comparable](lists map[T]string) map[string]T {
	meanings := map[string]T{}
	for meaning, list := range lists {
		for word := range strings.FieldsSeq(list) {
			meanings[word] = meaning
		}
	}
	return meanings
}

// headingOf reads a heading whole, or else without its aside.
func headingOf(text string) heading {
	if text == "" || len(text) > longestHeading || foreign.MatchString(text) {
		return heading{}
	}
	h := readHeading(letters(numberSign.ReplaceAllString(text, "number")))
	if h.field == "" {
		h = readHeading(letters(aside.ReplaceAllString(text, "")))
		h.rank = weak
	} else if letters(text) == letters(string(h.field)) {
		h.rank = documented
	}
	return h
}

// readHeading cuts letters into words, the longest first, and adds up their meanings.
func readHeading(text string) (h heading) {
	has := map[field]bool{}
	for rest, end := text, len(text); rest != ""; {
		switch word, known := words[rest[:end]]; {
		case known:
			has[word.field] = true
			h = heading{whose: h.whose + word.whose, ofPerson: h.ofPerson || word.ofPerson, rank: min(h.rank, word.rank)}
			rest, end = rest[end:], len(rest)-end
		case end == 0:
			return heading{}
		default:
			end--
		}
	}
	inOrder := []field{emailField, droppedField, characterField, roleField, numberField, teamField, firstNameField, lastNameField, nameField}
	switch first := slices.IndexFunc(inOrder, func(f field) bool { return has[f] }); {
	case has[teamField] && (h.whose != "" || has[emailField]), has[numberField] && (h.ofPerson || strings.Contains(text, "contact")):
	case has[numberField] && !has[teamField]:
		h.field, h.rank = numberField, weak
	case has[teamField] && has[nameField]:
		h.field = teamNameField
	case has[firstNameField] && has[lastNameField], first < 0 && h.ofPerson:
		h.field = nameField
	case first >= 0:
		h.field = inOrder[first]
	case strings.Contains(text, "contact"):
		h.field, h.rank = nameField, weak
	}
	return h
}

// headings reads a record as a header, and counts those that are ours. One that holds an address is none.
func (r record) headings() (headings []heading, known int) {
	if r.hasAddress() {
		return nil, 0
	}
	for i, c := range r.cells {
		if headings = append(headings, headingOf(c.shown)); headings[i].field != "" {
			known++
		}
	}
	return headings, known
}

func hasField(headings []heading, fields ...field) bool {
	return slices.ContainsFunc(headings, func(h heading) bool { return slices.Contains(fields, h.field) })
}
