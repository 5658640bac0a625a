package bot

import (
	"math/rand/v2"

	"casefile/game"
	"casefile/internal/bot/deduce"
)

// style is one way in which a rival might play. Nobody says which it is: each
// is believed as far as it explains the rival's moves.
type style struct {
	deduces bool
	// bluff is its chance of naming or visiting what it has crossed off.
	bluff float64
	// insight is its chance of having crossed off a card for reasons not followed here.
	insight float64
	// Its share among bots and among people, before any move is seen.
	amongBots, amongPeople float64
}

func styles() [3]style {
	return [...]style{
		{deduces: false, bluff: 0.002, insight: 0.01, amongBots: 0.48, amongPeople: 0.1},
		{deduces: true, bluff: 0.002, insight: 0.25, amongBots: 0.48, amongPeople: 0.1},
		{deduces: true, bluff: 0.3, insight: 0.6, amongBots: 0.04, amongPeople: 0.8},
	}
}

// rival replays the game through another seat's eyes, supposing one deal.
type rival struct {
	*history
	deck   *deduce.Deck
	seat   game.Seat
	others []game.Seat
	deal   *deduce.Deal

	located deduce.Deal   // the cards that it could place, by holder
	models  [3]rivalModel // by style
}

type rivalModel struct {
	style
	left       deduce.Cards // not crossed off
	likelihood float64
}

func (s *seat) rivals(h *history) []rival {
	var rivals []rival
	for _, player := range s.Players {
		if player.Seat == s.Seat {
			continue
		}
		r := rival{history: h, deck: &s.deck, seat: player.Seat, others: s.after(player.Seat)}
		for i, style := range styles() {
			r.models[i] = rivalModel{style: style, left: s.deck.All(), likelihood: style.amongPeople}
			if player.Control == game.Bot {
				r.models[i].likelihood = style.amongBots
			}
		}
		rivals = append(rivals, r)
	}
	return rivals
}

// read says how well a deal explains the rival's play, and how near it then is
// to winning. It works on a copy, so one rival serves for any number of deals.
func (r rival) read(deal *deduce.Deal, rng *rand.Rand) (likelihood float64, o outlook) {
	r.deal = deal
	r.see(r.seat, deal[r.seat])
	walks := r.walks[r.seat]
	for i := 0; i <= len(r.polls); i++ {
		for ; len(walks) > 0 && walks[0].polls == i; walks = walks[1:] {
			r.deduce(i)
			r.judgeWalk(walks[0])
		}
		if i < len(r.polls) && r.polls[i].by == r.seat {
			r.judgePoll(&r.polls[i], rng)
		}
	}
	r.deduce(len(r.polls))
	return r.verdict()
}

// verdict weighs the styles together.
func (r *rival) verdict() (likelihood float64, o outlook) {
	likeliest := 0.0
	for i := range r.models {
		m := &r.models[i]
		likelihood += m.likelihood
		if solved(m.left) {
			o.solved += m.likelihood
		} else {
			pairs := (m.left & r.deck.Kind(game.Suspect)).Len() * (m.left & r.deck.Kind(game.Weapon)).Len()
			o.aim += m.likelihood / float64(pairs)
		}
		if m.likelihood > likeliest {
			likeliest, o.wanted = m.likelihood, wantedRooms(r.deck, m.left, r.deal[r.seat])
		}
	}
	o.solved, o.aim = o.solved/likelihood, o.aim/likelihood
	return likelihood, o
}

func (r *rival) see(holder game.Seat, cards deduce.Cards) {
	r.located[holder] |= cards
	for i := range r.models {
		r.models[i].left &^= cards
	}
}

// deduce crosses off, for the styles that do, what plainly follows from the
// first so many polls. It is a cheap likeness of deduce.All.
func (r *rival) deduce(polls int) {
	if polls == 0 {
		return
	}
	lacks := &r.polls[polls-1].lacks
	var placed deduce.Cards
	for _, cards := range &r.located {
		placed |= cards
	}
	for i := range polls {
		p := &r.polls[i]
		if p.disprover == 0 || p.named&r.located[p.disprover] != 0 {
			continue
		}
		if open := p.named &^ placed &^ lacks[p.disprover]; open.Len() == 1 {
			r.located[p.disprover] |= open
			placed |= open
		}
	}
	nowhereElse := r.deal[deduce.CaseFile]
	for _, other := range r.others {
		if r.located[other] != r.deal[other] {
			nowhereElse &= lacks[other]
		}
	}
	for i := range r.models {
		if m := &r.models[i]; m.deduces {
			m.left = narrow(r.deck, m.left&^placed, nowhereElse)
		}
	}
}

func (r *rival) judgeWalk(w walk) {
	hand, caseFile := r.deal[r.seat], r.deal[deduce.CaseFile]
	for i := range r.models {
		m := &r.models[i]
		unexplained := w.shunned & wantedRooms(r.deck, m.left, hand)
		for range (unexplained &^ caseFile).Len() {
			m.likelihood *= m.insight
		}
		if unexplained&caseFile != 0 || solved(m.left) {
			m.likelihood *= m.bluff
		}
		m.left &^= unexplained &^ caseFile
		switch wanted := wantedRooms(r.deck, m.left, hand); {
		case w.goals&wanted != 0:
			m.likelihood *= (1 - m.bluff) / float64(1+(w.tied&wanted).Len())
		case w.goals&hand != 0: // it may have found the room
			m.likelihood *= max(m.bluff, m.insight/4)
		default:
			m.likelihood *= m.bluff
		}
	}
}

func (r *rival) judgePoll(p *poll, rng *rand.Rand) {
	shown, chance := r.guessShown(p, rng)
	for i := range r.models {
		m := &r.models[i]
		m.likelihood *= chance * m.names(p.named, r.deck.Kind(game.Suspect)) * m.names(p.named, r.deck.Kind(game.Weapon))
		if p.unrefuted {
			if m.left = narrow(r.deck, m.left, p.named&^r.deal[r.seat]); solved(m.left) {
				m.likelihood *= m.bluff // or it would have accused
			}
		}
	}
	r.see(p.disprover, shown)
}

// names is the chance of naming the card of one kind that was named, as a
// multiple of blind chance so that long games do not underflow.
func (m *rivalModel) names(named, kind deduce.Cards) float64 {
	if named&kind&m.left == 0 {
		return m.bluff
	}
	return m.bluff + (1-m.bluff)*float64(kind.Len())/float64((kind&m.left).Len())
}

// guessShown draws the card that the rival was shown, leaving out if it can any
// that the rival asked about again. chance makes up for leaving them out.
func (r *rival) guessShown(p *poll, rng *rand.Rand) (shown deduce.Cards, chance float64) {
	if p.shown != 0 || p.disprover == 0 {
		return p.shown, 1
	}
	held := p.named & r.deal[p.disprover]
	choices := held &^ p.namedLater
	if choices == 0 {
		choices = held
	}
	return anyCard(rng, choices), float64(choices.Len()) / float64(held.Len())
}
