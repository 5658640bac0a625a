package letter

import (
	"casefile/internal/letter/draw"
	"casefile/mailer"
)

// briefingPDF is a seat's briefing as a page to print (L5). The body says the
// same, so a page that cannot be made is left out.
func (w *Writer) briefingPDF(p *page) ([]mailer.Attachment, error) {
	if p.kind() != "seat" || !p.Briefing() || p.View.Over {
		return nil, nil
	}
	var failed error
	words := p.wording.forDrawing(&failed)
	briefing := draw.Briefing{Title: words("pdf/title", p), View: p.View, Teams: p.teamsToDraw(), Link: p.Case.Link, Date: p.now}
	for kind, noun := range p.View.Box.Traits().Nouns {
		briefing.Kinds[kind] = words("pdf/kind", noun)
	}
	pdf, err := w.painter.BriefingPDF(briefing, words)
	if err != nil {
		w.log.Warn("a briefing goes without its PDF", "game", p.Case.ID, "error", err)
		return nil, failed
	}
	return []mailer.Attachment{{Name: "briefing-" + p.Case.ID + ".pdf", MediaType: "application/pdf", Data: pdf}}, failed
}
