package parser

import (
	"regexp"
	"slices"
	"strings"

	"casefile/internal/order"
	"casefile/internal/reason"
	"casefile/parser/internal/ownwords"
	"casefile/parser/language"
)

// Words is a reply's own words, with what was set aside to find them.
type Words struct {
	Text string

	subject   string // unless it is only that of our letter
	signature string // known to be one
	hunch     string // left out, though it may be the sender's
	notices   string // a gateway's banner, or a disclaimer
	pasted    string // the text with what it has of ours left in
}

var replyLabel = regexp.MustCompile(`^\pL{1,4} ?(\[\d+\])?[:：]`) // as mail programs start the subject of a reply or a forward

// FindWords takes the quotations, signatures and echoes of the letters in sent out of a mail.
func (p *Parser) FindWords(subject, plain, html string, sent []string) Words {
	reply := p.finder.Extract(plain, html)
	words := Words{Text: p.finder.DropEchoes(reply.Words, sent), signature: reply.Signature,
		hunch: p.finder.DropEchoes(reply.Doubtful, sent), notices: reply.Boilerplate}
	if words.pasted = reply.Pasted; words.Text != reply.Words {
		words.pasted = reply.Words
	}
	subject = oneLine(printable(subject[:min(len(subject), longestAside)]))
	for strings.HasPrefix(subject, "[") && strings.Contains(subject, "]") { // a gateway's tag
		_, subject, _ = strings.Cut(subject, "]")
		subject = strings.TrimLeft(subject, ": ")
	}
	before, _, tagged := strings.Cut(subject, "[")
	if added := strings.TrimSpace(subject[strings.LastIndex(subject, "]")+1:]); tagged && added != "" {
		words.subject = added
	} else if !replyLabel.MatchString(subject) {
		words.subject = strings.TrimSpace(before)
	}
	return words
}

// All is everything in the mail that may be its sender's.
func (w Words) All() string {
	return strings.Join(linesOf(w.Text+"\n"+w.signature+"\n"+w.hunch+"\n"+w.notices), "\n")
}

func linesOf(text string) (lines []string) {
	for line := range strings.Lines(text) {
		if line = oneLine(printable(line)); line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

// longestAside is how many bytes of text that was set aside are read, and mostLearnt how many lines of a signature are kept.
const longestAside, mostLearnt = 4000, 20

// readWords reads a mail whole, in one language.
func (p *Parser) readWords(words Words, s Situation) Reading {
	if len(words.Text) > MaxText || words.Text == ownwords.TooLong {
		return Reading{Certainty: None, Problems: []Problem{{Reason: TooLong, Text: excerpt(words.Text)}}}
	}
	if u, isEntry := p.readEntry(words, s); isEntry {
		return u
	}
	words = p.withSubject(words)
	if strings.TrimSpace(words.Text) == "" && words.subject != "" {
		if r := p.reader(words.subject, s); r.matched().Except(order.Tells) != nil {
			return r.propose(Reading{Orders: r.matched(), Doubt: Doubt{reason.InSubject, excerpt(words.subject)}}, []order.List{r.matched()})
		}
	}
	u := p.readAll(words.without(s.Familiar), s)
	if u.Certainty == Sure && u.Orders.Except(order.Tells) != nil {
		return u
	} else if u.Best().Except(order.Tells) == nil && u.Doubt.Cause != reason.Withdrawn && words.pasted != "" && len(words.pasted) <= longestPasted {
		if r := p.reader(words.pasted, s); r.pastedOrders() != nil {
			return r.propose(Reading{Doubt: Doubt{Cause: reason.Pasted}}, []order.List{r.pastedOrders()})
		}
	}
	if s.Proposed || p.roles.Has(order.Guest|order.Invitee) {
		if yes := p.readAll(words.without(slices.Concat(s.Familiar, p.footer(s))), s); yes.Certainty == Sure && yes.Orders.Is(order.Yes) {
			yes.Signature = append(yes.Signature, p.harmless(linesOf(words.All())[1:], s)...)
			return yes
		}
	}
	return u
}

// longestPasted is in bytes, and allows for one line of a letter with a few words round it.
const longestPasted = 400

// pastedOrders is what a line or a button of ours says to send, if there is only one.
func (r *reader) pastedOrders() order.List {
	pieces := slices.DeleteFunc(r.orderPieces(), func(m match) bool {
		return m.Strength < language.Firm || m.values == nil && !r.standsAlone(m) || order.RowOf(m.verb()).Is(order.Tells|order.Talks)
	})
	if len(pieces) == 0 || r.tokens[pieces[0].from].sentence != r.tokens[pieces[len(pieces)-1].from].sentence || hasRivals(r.ordersOf(pieces)) {
		return nil
	}
	return r.ordersOf(pieces)
}

// footer lists the lines that cannot keep a yes from counting: those that ended the mail that gave the order, those of
// the mail before unless they have second thoughts, and whatever the sender has now sent three times.
func (p *Parser) footer(s Situation) []string {
	latest := append(slices.Clone(s.Latest), "", "")
	last, beforeLast := linesOf(latest[0]), linesOf(latest[1])
	thrice := slices.DeleteFunc(slices.Clone(last), func(line string) bool { return !slices.Contains(beforeLast, line) })
	return slices.Concat(linesOf(s.Earlier), p.harmless(last, s), thrice)
}

// without leaves out the given lines, and paragraphs, wherever they stand below the first line.
func (w Words) without(known []string) Words {
	drop := func(text string, keepFirst bool) string {
		var kept []string
		for i, block := range strings.Split(text, "\n\n") {
			lines := strings.Split(block, "\n")
			first := 0
			if i == 0 && keepFirst {
				first = 1
			} else if slices.Contains(known, oneLine(block)) {
				continue
			}
			rest := slices.DeleteFunc(lines[first:], func(line string) bool { return slices.Contains(known, oneLine(printable(line))) })
			kept = append(kept, strings.Join(lines[:first+len(rest)], "\n"))
		}
		return strings.TrimSpace(strings.Join(kept, "\n\n"))
	}
	if len(known) > 0 {
		w.Text, w.signature, w.hunch, w.notices = drop(w.Text, true), drop(w.signature, false), drop(w.hunch, false), drop(w.notices, false)
	}
	return w
}

// harmless keeps the lines that may be learnt as a signature. None gives an order, or doubts or withdraws one.
func (p *Parser) harmless(lines []string, s Situation) []string {
	lines = slices.DeleteFunc(slices.Clone(lines[:min(len(lines), 2*mostLearnt)]), func(line string) bool { return p.maySayMore(line, s) })
	return lines[:min(len(lines), mostLearnt)]
}

// longestAfterthought is how many words a line may have, and still be taken for second thoughts by how it starts.
const longestAfterthought = 12

// maySayMore reports whether a line that stands where a signature would may be the sender's own words.
func (p *Parser) maySayMore(line string, s Situation) bool {
	r := p.reader(line[:min(len(line), longestAside)], Situation{View: s.View, Asks: s.Asks, Proposed: s.Proposed})
	if r.leftOver(0, r.last()) == 0 && r.given().Without(order.Yes).Except(order.Tells|order.Talks) != nil {
		return true
	}
	return r.last() <= longestAfterthought && slices.ContainsFunc(r.signs(language.Withdrawals, language.Corrections, language.Doubts, language.Negations, language.Conditions, language.Delays, language.Contrasts),
		func(sign match) bool {
			return sign.Class == language.Withdrawals || sign.from <= 1 && r.tokens[sign.from].piece == nil && !r.opensQuote(0)
		})
}

// readAll reads the text, and with it whatever was set aside that may say more. The rest of a hunch makes it a guess, but for an answer.
func (p *Parser) readAll(words Words, s Situation) Reading {
	var own, hunches []string
	for i, aside := range []string{words.signature, words.hunch, words.notices} {
		for _, line := range linesOf(aside[:min(len(aside), longestAside)]) {
			if i < 2 && p.maySayMore(line, s) {
				own = append(own, line)
			} else if i > 0 {
				hunches = append(hunches, line)
			}
		}
	}
	r := p.reader(strings.Join(append([]string{words.Text}, own...), "\n\n"), s)
	u := r.read()
	if whole := r.wholeTalk(); whole != nil && u.Doubt.Cause != reason.Withdrawn {
		u = r.propose(Reading{Orders: u.Orders, Doubt: Doubt{Cause: reason.LongTalk}}, append([]order.List{whole}, u.Proposals...))
	}
	isPlay := u.Certainty == Sure && u.Orders.Any(order.OfTurn|order.OfPoll)
	if words.pasted != "" && isPlay && (r.given() == nil || !r.isAllFirm()) { // a bare name may be all that is left of our letter
		u = r.propose(Reading{Doubt: Doubt{Cause: reason.Pasted}}, []order.List{u.Orders})
	}
	u.Signature = p.harmless(u.Signature, s)
	signed := len(hunches) > 0 && slices.ContainsFunc(s.Names, func(name string) bool { return strings.EqualFold(name, hunches[0]) })
	if !signed || u.Certainty != Sure {
		u.Signature = append(u.Signature, hunches[:min(len(hunches), mostLearnt)]...)
	}
	isBareAnswer := r.awaitsYesOrNo() && len(u.Orders) == 1 && isAnswer(u.Orders[0].Verb)
	if own == nil && (hunches == nil || signed || isBareAnswer && (!s.Final || u.Orders.Is(order.No))) || u.Certainty != Sure || u.Orders.Except(order.Tells) == nil {
		return u
	}
	u.Doubt = Doubt{reason.SetAside, excerpt(strings.Join(append(own, hunches...), " "))}
	if isBareAnswer {
		u.Doubt.Cause = reason.InTheWay
	}
	return r.propose(u, []order.List{u.Orders})
}

// StartsGame reports whether a mail asks for a new game in its subject or its first line. The subject of a reply or a forward does not count.
func (p *Parser) StartsGame(words Words) bool {
	return slices.ContainsFunc(p.vocabularies, func(v vocabulary) bool {
		return p.In(v.language.Code).opensWithNewGame(words.subject) || p.In(v.language.Code).opensWithNewGame(words.Text)
	})
}

func (p *Parser) opensWithNewGame(text string) bool {
	r := p.For(order.Starter).reader(text[:min(len(text), longestAside)], Situation{})
	pieces := r.orderPieces()
	return len(pieces) > 0 && pieces[0].verb() == order.NewGame && r.leftOver(0, pieces[0].from) == 0 && r.standsAlone(pieces[0])
}

// withSubject makes a first line of a subject that asks for a new game. A name in the text beats one in the subject.
func (p *Parser) withSubject(words Words) Words {
	if p.roles.Has(order.Starter) && words.subject != "" && p.opensWithNewGame(words.subject) {
		if p.Orders(words.Text).Has(order.NameGame) {
			words.subject = string(order.NewGame)
		}
		words.Text, words.subject = strings.TrimSpace(words.subject+"\n\n"+words.Text), ""
	}
	return words
}
