package ration_test

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"strings"
	"testing"
	"time"

	"casefile/internal/ration"
	"casefile/internal/reason"
)

var noon = time.Date(2030, 3, 1, 12, 0, 0, 0, time.UTC)

// counts keeps in memory what the store does.
type counts map[[2]string]count

type count struct {
	used  int
	until time.Time
}

func (c counts) UseRation(key, policy string, more int, now, until time.Time) (int, error) {
	was := c[[2]string{key, policy}]
	if !was.until.After(now) {
		was.used = 0
	}
	c[[2]string{key, policy}] = count{max(was.used+more, 0), until}
	return max(was.used+more, 0), nil
}

func newLedger() ration.Ledger { return ration.Ledger{Counter: counts{}, Now: noon} }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func expectReason(t *testing.T, err error, want reason.Kind) {
	t.Helper()
	if why, _ := errors.AsType[reason.Reason](err); why.Kind != want || want == "" && err != nil {
		t.Fatalf("got %v, want %q", err, want)
	}
}

// A policy that was left out of the table would allow nothing.
func TestEveryPolicyHasALimit(t *testing.T) {
	found := 0
	for node := range ast.Preorder(must(parser.ParseFile(token.NewFileSet(), "ration.go", nil, 0))) {
		if spec, ok := node.(*ast.ValueSpec); ok && fmt.Sprint(spec.Type) == "Policy" {
			policy := ration.Policy(strings.Trim(spec.Values[0].(*ast.BasicLit).Value, `"`))
			if found++; policy.Limit() == 0 {
				t.Errorf("%s has none", policy)
			}
		}
	}
	if found == 0 {
		t.Error("the source has no policy")
	}
}

func TestEachPolicyAndKeyHasItsOwnCount(t *testing.T) {
	l, allowed := newLedger(), 0
	for range 12 {
		if must(l.Allows(ration.NoOrders, "ann")) {
			allowed++
		}
	}
	if allowed != 10 {
		t.Errorf("%d were allowed", allowed)
	}
	if orders, bobs := must(l.Charge(ration.Orders, "ann", 0)), must(l.Charge(ration.NoOrders, "bob", 0)); orders != 40 || bobs != 10 {
		t.Errorf("that leaves %d of her orders, and %d for somebody else", orders, bobs)
	}
}

func TestCountsStartAgainAtMidnightInTheLedgersZone(t *testing.T) {
	zone := time.FixedZone("east", 9*3600)
	l := ration.Ledger{Counter: counts{}, Now: noon.In(zone)}
	must(l.Allows(ration.Notes, "ann"))
	if l.Now = time.Date(2030, 3, 1, 23, 59, 0, 0, zone); must(l.Allows(ration.Notes, "ann")) {
		t.Error("a second was allowed on the same day")
	}
	if l.Now = l.Now.Add(time.Minute); !must(l.Allows(ration.Notes, "ann")) {
		t.Error("none was allowed on the next day")
	}
}

type broken struct{}

func (broken) UseRation(string, string, int, time.Time, time.Time) (int, error) {
	return 0, errors.ErrUnsupported
}

func TestNothingIsAllowedThatCannotBeCounted(t *testing.T) {
	l := ration.Ledger{Counter: broken{}, Now: noon}
	if allowed, err := l.Allows(ration.Orders, "ann"); allowed || !errors.Is(err, errors.ErrUnsupported) {
		t.Errorf("got %t and %v", allowed, err)
	}
	if err := l.Invite("ann@example.org", "bob@example.org"); !errors.Is(err, errors.ErrUnsupported) {
		t.Errorf("an invitation gives %v", err)
	}
}

func guests(from, to int) (addresses []string) {
	for i := from; i < to; i++ {
		addresses = append(addresses, fmt.Sprintf("guest%d@example.org", i))
	}
	return addresses
}

func TestAMailboxSendsTwentyInvitationsADayAllOrNone(t *testing.T) {
	l := newLedger()
	expectReason(t, l.Invite("ann@example.org", guests(0, 18)...), "")
	expectReason(t, l.Invite("ann+2@example.org", guests(18, 21)...), reason.InvitationLimit)
	expectReason(t, l.Invite("ann@example.org", guests(18, 20)...), "")
	expectReason(t, l.Invite("ann@example.org", guests(20, 21)...), reason.InvitationLimit)
	l.Now = l.Midnight()
	expectReason(t, l.Invite("ann@example.org", guests(20, 40)...), "")
}

func TestThreeUnansweredInvitationsLastTheMonth(t *testing.T) {
	for way, free := range map[string]func(*ration.Ledger){
		"an answer":   func(l *ration.Ledger) { must(0, l.Answered("ann+x@example.org", "bob+y@example.org")) },
		"a new month": func(l *ration.Ledger) { l.Now = l.Midnight() },
	} {
		t.Run(way, func(t *testing.T) {
			l := newLedger()
			useUp := func() {
				t.Helper()
				for range 3 {
					expectReason(t, l.Invite("ann@example.org", "bob@example.org"), "")
				}
			}
			useUp()
			l.Now = noon.AddDate(0, 0, 30)
			expectReason(t, l.Invite("ann@example.org", "cat@example.org", "bob+2@example.org"), reason.NeverAnswers)
			if left := must(l.Charge(ration.Invitations, "ann@example.org", 0)); left != 20 {
				t.Errorf("the refusal leaves %d invitations", left)
			}
			expectReason(t, l.Invite("dev@example.org", "bob@example.org"), "")
			free(&l)
			useUp()
			expectReason(t, l.Invite("ann@example.org", "bob@example.org"), reason.NeverAnswers)
		})
	}
}
