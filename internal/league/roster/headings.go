package roster

import (
	"cmp"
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

// heading is what the top of a column says. The zero heading is not one of ours.
type heading struct {
	field field
	whose string // tells the people of a row apart: "2", "partner"
	weak  bool   // it may mean something else, so it yields to another column of its kind
}

// remark is the "(optional)" of a heading.
var remark = regexp.MustCompile(`\(.*\)|\[.*\]`)

func withoutRemark(text string) string { return remark.ReplaceAllString(text, "") }

// standardField reads the headings of the documented format.
func standardField(text string) field {
	switch letters(withoutRemark(text)) {
	case "team", "teams", "teamnumber", "teamno", "teamnr", "teamnum", "teamid":
		return teamField
	case "name", "names", "fullname", "playername", "membername":
		return nameField
	case "email", "emails", "mail", "emailaddress", "mailaddress":
		return emailField
	case "character", "characters", "charactername", "suspect":
		return characterField
	case "role", "roles", "rôle":
		return roleField
	case "teamname":
		return teamNameField
	case "droppedbymanager":
		return droppedField
	}
	return ""
}

// A heading is made of these words, and of no others: so "Partner's e-mail" is
// ours, and "Emergency e-mail" is not.
var (
	fieldWords = wordsFor(map[field]string{
		teamField:      "team squad crew équipe equipe equipo mannschaft squadra",
		numberField:    "number no nr num numéro nummer",
		characterField: "character suspect playsas playingas personnage personaje figur",
		roleField:      "role rôle rolle",
		emailField:     "email mail emailid courriel correo epost",
		nameField:      "name nom nombre naam nome",
		firstNameField: "firstname givenname forename christianname vorname prénom prenom voornaam",
		lastNameField:  "last lastname surname familyname secondname nachname nomdefamille apellido achternaam",
	})
	whoseWords = wordsFor(map[string]string{
		"1": "1 p1 1st one first a", "2": "2 p2 2nd two second b", "3": "3 p3 3rd three third c",
		"4": "4 p4 4th four fourth", "5": "5 p5 5th five fifth", "6": "6 p6 6th six sixth", "7": "7", "8": "8", "9": "9", "0": "0",
		"captain": "captain teamcaptain leader teamleader lead teamlead",
		"partner": "partner partenaire spouse wife husband otherhalf plusone friend guest teammate cocaptain coplayer " +
			"otherplayer othermember otherteammember",
	})
	otherWords = wordsFor(map[string]string{
		"person": "player member teammember person people participant who spieler joueur jugador",
		"group":  "group table seat side pair couple household family", // a team, for want of a better heading
		"filler": "s es your the of what is and or full address addr adresse contact primary main preferred electrónico de del du l",
	})
)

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

// headingWords cuts letters into words, the longest first. It returns none if any are left over.
func headingWords(text string) (words []string) {
	isWord := func(word string) bool {
		return fieldWords[word] != "" || whoseWords[word] != "" || otherWords[word] != ""
	}
	for text != "" {
		end := len(text)
		for end > 0 && !isWord(text[:end]) {
			end--
		}
		if end == 0 {
			return nil
		}
		words, text = append(words, text[:end]), text[end:]
	}
	return words
}

var numberSign = regexp.MustCompile(`[#№]\s*$`)

const longestHeading = 80

// headingOf reads a heading whole, or else without its remark.
func headingOf(text string) heading {
	if text == "" || len(text) > longestHeading {
		return heading{field: standardField(text)}
	}
	h := readHeading(numberSign.ReplaceAllString(text, "number"))
	if bare := withoutRemark(text); h.field == "" && bare != text {
		h = readHeading(bare)
		h.weak = true
	}
	h.field = cmp.Or(h.field, standardField(text))
	return h
}

func readHeading(text string) heading {
	words := headingWords(letters(text))
	if words == nil {
		return heading{}
	}
	var h heading
	has, ofPerson := map[field]bool{}, false
	for i, word := range words {
		switch whose := whoseWords[word]; {
		case word == "first" && i == len(words)-1:
			has[firstNameField] = true
		case whose != "":
			h.whose, ofPerson = h.whose+whose, ofPerson || len(whose) > 1 || word == "p"+whose
		case otherWords[word] == "person":
			ofPerson = true
		case otherWords[word] == "group":
			has[teamField], h.weak = true, true
		default:
			has[fieldWords[word]] = true
		}
	}
	switch {
	case has[teamField] && (h.whose != "" || has[emailField]), has[numberField] && (ofPerson || slices.Contains(words, "contact")):
		return heading{}
	case has[teamField] && has[numberField]:
		h.field = numberField
	case has[teamField] && has[nameField]:
		h.field = teamNameField
	case has[numberField]:
		h.field, h.weak = numberField, true
	case has[firstNameField] && has[lastNameField]:
		h.field = nameField
	default:
		for _, f := range []field{emailField, characterField, roleField, teamField, firstNameField, lastNameField, nameField} {
			if has[f] {
				h.field = f
				return h
			}
		}
		if h.weak = !ofPerson; !ofPerson && !slices.Contains(words, "contact") {
			return heading{}
		}
		h.field = nameField
	}
	return h
}

// headings reads a record as a header. One that holds an address is none.
func (r record) headings() []heading {
	if r.hasAddress() {
		return nil
	}
	headings := make([]heading, len(r.cells))
	for i, cell := range r.cells {
		headings[i] = headingOf(cell)
	}
	return headings
}

func countKnown(headings []heading) (known int) {
	for _, h := range headings {
		if h.field != "" {
			known++
		}
	}
	return known
}

func hasField(headings []heading, fields ...field) bool {
	return slices.ContainsFunc(headings, func(h heading) bool { return slices.Contains(fields, h.field) })
}
