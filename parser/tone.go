package parser

import "casefile/game"

// tone is the signs, in some words, that an order near them may not be meant as it stands.
type tone uint

const (
	condition tone = 1 << iota
	hedge
	negation
	otherTime
	unreal    // past, supposed, asked or somebody else's
	reporting // "he said", "for example"
	retraction
	namesThing // a weapon or a place
	namesSuspect
	namesVerb
	firstPerson
	apology

	// governs are the tones under which an order is only being talked about.
	governs = condition | negation | otherTime | unreal | reporting
	ofGame  = namesThing | namesSuspect | namesVerb
)

func (t tone) any(of tone) bool { return t&of != 0 }

var tones = []struct {
	tone    tone
	phrases phrasebook
}{
	{condition, phrases("if|unless|provided|providing|assuming|depending|otherwise|else|whether|suppose|supposing|imagine|when|whenever|once|except|failing",
		"as|so long as", "in case", "should that|it|nobody|anyone|he|she|they", "as soon as", "only after")},
	{hedge, phrases("maybe|perhaps|probably|possibly|either|or|unsure|undecided|dunno|hypothetically|option|options|alternatively|ideally|considering|tempted|leaning",
		"not [so|too|quite] sure|certain|decided", "in theory", "thinking of|about")},
	{negation, phrases("not|dont|doesnt|didnt|wont|cant|cannot|couldnt|wouldnt|shouldnt|mustnt|never|havent|hasnt|isnt|wasnt|arent|aint|neither|nor|without|refuse|avoid",
		"no way|need|point|reason|chance|intention")},
	{otherTime, phrases("tomorrow|yesterday|later|eventually|someday|soon|earlier|previously|ago|tonight|usually|always|sometimes|often|normally",
		"next|last|previous|following|every|each turn|time|round|go|game|week|weekend|month|year|night|summer",
		"on|by|until|this|next|last monday|tuesday|wednesday|thursday|friday|saturday|sunday|weekend",
		"one|some day", "more turn|turns|round|rounds", "in [the] future", "the turn after", "for|on|after [a] holiday|vacation|work|lunch|dinner")},
	{unreal, phrases(`was|were|had|did|been|would|could|should|might|may|can|id|wanted|tried|meant|planned|thought|hoped|
		nearly|almost|went|moved|suggested|accused|showed|passed|you|youll|youd|youre|your|he|she|they|hell|shell|theyll|
		hes|shes|somebody|someone|anyone|nobody|everyone|who|what|why|how|where|which|does|thinks|wants|wonder|wondering|
		wish|hope|hoping|bet|doubt|plan|planning|is`, "shall|do|will|am|are i|we")},
	{reporting, phrases("said|says|told|tells|wrote|writes|shouted|whispered|asked|send|sent|type|typed|write|example|eg|quote|reads", "such as", "like this", "reply|answer with")},
	{retraction, phrases("scratch|scrap|strike|cancel|ignore|disregard|forget|undo|belay|delete|retract|withdraw that|this|it|those|all|everything|above",
		"scratch|scrap|cancel|ignore|disregard|forget|undo|retract|withdraw the|my [last] above|move|order|orders|line|bit|suggestion|accusation", "please ignore|cancel", "never mind", "disregard|nevermind|nvm|jk|kidding|joking|joke|correction|psych|sike|typo",
		"change|changed|changing [of] [my|our] mind|minds|plan|plans|heart", "second thought|thoughts", "i|we mean|meant", "make|change that",
		"make it the", "take that|it back", "no wait", "wait no", "hold|hang on|off", "hold that|fire|it|everything", "scrub|abort|nix|kill|drop|skip|stop|revoke|reverse that", "not so fast",
		"let me rethink|reconsider", "let me think again", "sent|send [that|it] too soon|early", "by mistake|accident", "spoke too soon", "i|we misspoke|mistyped",
		"not really|yet", "or not|rather|maybe|perhaps",
		"dont do|play|send|run|count that|it|this|those", "do not do|play|send|run|count that|it|this|those", "my mistake|bad", "wrong game|room|card|weapon|suspect|one|order|person")},
	{namesVerb, phrases("disprove|disproves|disproved|refute|refutes|refuted|shows|blocked|reach|suggestion|accusation")},
	{firstPerson, phrases("i|im|ill|ive|my|mine|me|we|our|us|heres|here|briefly|decided|decision")},
	{apology, phrases("sorry|apologies|apologise|apologize|thanks|thank", "see you|ya")},
}

func (r *reader) tone(from, to int) tone {
	var t tone
	for _, sign := range tones {
		if sign.phrases.within(r, from, to) {
			t |= sign.tone
		}
	}
	for i := from; i < to; i++ {
		if m := r.nameAt(i); m.length > 0 && !sides.has(r.word(i)) {
			if m.class() == suspect {
				t |= namesSuspect
			} else {
				t |= namesThing
			}
		}
		if h, found := r.verbAt(i); found && (h.firmness == plain || h.verb == game.Pass) {
			t |= namesVerb
		}
	}
	return t
}
