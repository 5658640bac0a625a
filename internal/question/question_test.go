package question_test

import (
	"encoding/json"
	"testing"
	"time"

	"casefile/internal/order"
	"casefile/internal/question"
)

var noon = time.Date(2030, 3, 1, 12, 0, 0, 0, time.UTC)

func ask(kind question.Kind, role question.Role, verbs ...order.Verb) *question.Question {
	return question.New(kind, question.Topic{Role: role}, nil, question.Content{Orders: order.Of(verbs...)}, noon)
}

func TestAQuestionLastsAWeekUnlessItsTurnInvitationOrGameEndsIt(t *testing.T) {
	for due, questions := range map[time.Time][]*question.Question{
		noon.AddDate(0, 0, 7): {
			ask(question.Proposal, question.Seat, order.Say), ask(question.Proposal, question.Host, order.Abort),
			ask(question.Offer, question.Seat), ask(question.Move, ""), ask(question.WhichGame, question.Digest),
			ask(question.Stranger, question.League, order.Allow),
		},
		{}: {
			ask(question.Proposal, question.Seat, order.Say, order.Move), ask(question.Proposal, question.Seat, order.Show),
			ask(question.Accusation, question.Seat, order.Accuse), ask(question.Proposal, question.League, order.Yes),
			ask(question.Draft, question.Invitation, order.Yes),
			ask(question.Stranger, question.Seat, order.Allow), ask(question.Stranger, question.Host, order.Allow),
		},
	} {
		for _, q := range questions {
			if !q.IsOpen() || !q.Due.Equal(due) {
				t.Errorf("%s of %q to a %s is %s, and due at %v, want %v", q.Kind, q.Orders, q.Topic.Role, q.State, q.Due, due)
			}
		}
	}
}

func TestOnlyAPlainYesDoesForWhatCannotBeTakenBack(t *testing.T) {
	for q, want := range map[*question.Question]bool{
		ask(question.Accusation, question.Seat, order.Move, order.Accuse): true,
		ask(question.Proposal, question.Seat, order.End, order.Resign):    true,
		ask(question.Draft, question.Invitation, order.Yes):               true,
		ask(question.Stranger, question.Seat):                             true,
		ask(question.Move, ""):                                            true,
		ask(question.Proposal, question.Seat, order.Move, order.Suggest):  false,
		ask(question.Pause, question.Seat, order.Resume):                  false,
	} {
		if q.IsFinal() != want {
			t.Errorf("%s of %q: final is %t", q.Kind, q.Orders, !want)
		}
	}
}

func TestTheFirstAnswerStandsAndStopsTheTimer(t *testing.T) {
	q := ask(question.Move, "")
	q.Close(question.Refused)
	q.Close(question.Agreed)
	if q.IsOpen() || q.State != question.Refused || !q.Due.IsZero() {
		t.Errorf("it is %s, and due at %v", q.State, q.Due)
	}
}

// Most letters ask nothing, and their callers do not check first.
func TestNoQuestionIsSafeToAskAbout(t *testing.T) {
	var none *question.Question
	if none.Close(question.Dropped); none.IsOpen() || none.Is(question.Proposal) || none.IsFinal() {
		t.Error("no question is taken for one")
	}
}

func TestEachQuestionHasItsOwnID(t *testing.T) {
	if a, b := ask(question.Move, ""), ask(question.Move, ""); a.ID == "" || a.ID == b.ID {
		t.Errorf("got %q and %q", a.ID, b.ID)
	}
}

func TestATopicKnowsWhetherItIsAGame(t *testing.T) {
	for role, want := range map[question.Role]bool{question.Seat: true, question.Host: true, question.Bystander: true,
		question.League: false, question.Invitation: false, question.Digest: false} {
		if (question.Topic{Role: role}).IsGame() != want {
			t.Errorf("%s: got %t", role, !want)
		}
	}
}

// The upgrade to format 3 writes these names in SQL.
func TestTopicsAndContentsKeepTheirStoredNames(t *testing.T) {
	stored, err := json.Marshal([]any{question.Topic{Role: question.Seat, ID: "g", Seen: 9, Seat: 2},
		question.Content{Orders: order.Of(order.End), Words: "w", SetAside: []string{"s"}}})
	const want = `[{"role":"seat","id":"g","seen":9,"seat":2},{"orders":[{"verb":"end"}],"words":"w","set_aside":["s"]}]`
	if err != nil || string(stored) != want {
		t.Errorf("got %s and %v", stored, err)
	}
}
