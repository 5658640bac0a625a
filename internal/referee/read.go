package referee

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"casefile/internal/conversation"
	"casefile/internal/people"
	"casefile/internal/question"
	"casefile/internal/reason"
	"casefile/internal/role"
	"casefile/internal/table"
	"casefile/mailer"
)

// echoLetters is how many of our latest letters a reply is compared with.
const echoLetters = 20

// prepare finds what the sender typed, less any echo of our letters, and all else that the conversation needs of the mail.
func (in inbound) prepare(s *role.Sender, letter question.Token) (conversation.Mail, error) {
	a := in.mail
	for _, topic := range letter.Topics {
		if topic.IsGame() && letter.Topics[0].Role != question.Digest {
			a.record.Game = cmp.Or(a.record.Game, topic.ID)
		}
	}
	for _, r := range s.Roles {
		if r.Topic().IsGame() {
			a.record.Game = cmp.Or(a.record.Game, r.Topic().ID)
		}
	}
	sent, sentErr := in.Tx.RecentTexts(s.Person.Address, a.record.Game, echoLetters)
	before, err := in.Tx.LatestWords(s.Person.Address)
	words := in.Parser(nil, 0).FindWords(a.Subject, a.Plain, a.HTML, sent)
	a.record.Detail = conversation.Kept(words)
	s.Written = a.written()
	return conversation.Mail{MessageID: a.MessageID, Name: a.From.Name, Words: words, Latest: before, Letter: letter,
		Disowned: a.FailedDMARC, Others: in.others(letter), BadOther: a.BadAddressee}, errors.Join(sentErr, err)
}

// others lists whom else a mail went to. An address is an alias of ours if it has
// the token in it, if the mail was delivered to it, or if no other can have brought the mail here.
func (in inbound) others(letter question.Token) []mailer.Address {
	all := in.mail.Addressees
	others := slices.DeleteFunc(slices.Clone(all), func(who mailer.Address) bool {
		return people.SameMailbox(who.Email, in.Address.Email) || letter.Text != "" && strings.Contains(who.Email, letter.Text) ||
			slices.Contains(in.mail.DeliveredTo, who.Email)
	})
	if len(all) == 1 {
		return nil
	}
	return others
}

// refuseUnread gives the answer to a mail whose words cannot be read or trusted.
func (in inbound) refuseUnread() (answer table.Answer, refused bool) {
	switch {
	case !in.vouchedFor():
		answer.Trouble = table.Unauthenticated
	case in.mail.overRation:
		answer.Trouble, answer.Why = table.Impossible, reason.Reason{Kind: reason.TooManyLetters}
	case errors.Is(in.mail.fault, mailer.ErrEncrypted):
		answer.Trouble = table.Encrypted
	case errors.Is(in.mail.fault, mailer.ErrWinmail):
		answer.Trouble, answer.Why = table.Unreadable, reason.Reason{Kind: reason.Winmail}
	case in.mail.fault != nil:
		answer.Trouble, answer.Why = table.Unreadable, in.mail.fault
	}
	return answer, answer.Refused()
}
