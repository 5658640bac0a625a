package letter

import (
	"casefile/internal/letter/draw"
	"casefile/mailer"
)

// attachments is a seat's briefing as a page to print (L5). The body says the
// same, so a page that cannot be made is left out.
func (w *Writer) attachments(p *page) []mailer.Attachment {
	if p.kind() != "seat" || !p.Briefing() || p.View.Over {
		return nil
	}
	briefing := draw.Briefing{Title: "Case " + p.Case.ID, View: p.View, Link: p.Case.Link, Date: p.now}
	if p.Case.League != "" {
		briefing.Title = p.Case.League + ", case " + p.Case.ID
	}
	for _, team := range p.Case.Teams {
		briefing.Teams = append(briefing.Teams, draw.Team(team))
	}
	pdf, err := draw.BriefingPDF(briefing)
	if err != nil {
		w.log.Warn("a briefing goes without its PDF", "game", p.Case.ID, "error", err)
		return nil
	}
	return []mailer.Attachment{{Name: "briefing-" + p.Case.ID + ".pdf", MediaType: "application/pdf", Data: pdf}}
}
