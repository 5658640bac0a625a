package ownwords

import (
	"regexp"
	"slices"
	"strings"

	"casefile/parser/language"
)

// Finder knows a language's lists of the words that mail programs, gateways and signatures use.
type Finder struct {
	orderVerbs, everydayVerbs, orderLeadIns, wishes, otherKeywords, talkVerbs, sloganWords, afterthoughts     wordList
	fromLabels, otherLabels, titles, originalTitles, forwardWords, sentWords, getWords, appWords, deviceWords wordList
	excuses, legalWords, cautions, joiners, signOffs, thanks, nameParticles, greetings, businessWords         wordList
	sentenceWords, doubts, exampleCues, danglingWords, wroteVerbs, chatWords, beforeTimes, firstPerson        wordList
	ownVoice, orderLikeSignOffs, infinitives, pictureWords, tagWords                                          wordList

	disclaimerStarts, bannerPhrases, gluedAttributions, unspacedTaglines, gluedTaglines, subjectLabels []string
	postscripts, longOrders, lowerCaseOrders, pictureStarts, pictureEnds                               []string

	talkOpening, messageOpening *regexp.Regexp
}

// New takes the lists of every language, since a mail program need not speak its owner's.
func New(lang *language.Language) *Finder {
	list := func(title string) (entries []string) {
		for _, each := range lang.All {
			for _, entry := range each.List(title) {
				entries = append(entries, entry, language.WithoutAccents(entry))
			}
		}
		return slices.Compact(slices.Sorted(slices.Values(entries)))
	}
	set := func(title string) wordList {
		words := wordList{}
		for _, entry := range list(title) {
			words[entry] = true
		}
		return words
	}
	opening := func(verbs, then string) *regexp.Regexp {
		return regexp.MustCompile(`(?i)(^\W*|[.,;:!)] +|\b(` + strings.Join(list("order joiners"), "|") + `) +)(` + strings.Join(list(verbs), "|") + `)` + then)
	}
	return &Finder{
		orderVerbs: set("order verbs"), everydayVerbs: set("everyday verbs"), orderLeadIns: set("order lead ins"),
		wishes: set("wishes"), otherKeywords: set("other keywords"), talkVerbs: set("talk verbs"), sloganWords: set("slogan words"),
		afterthoughts: set("afterthought openers"), fromLabels: set("from labels"), otherLabels: set("other labels"),
		titles: set("abbreviations"), originalTitles: set("original titles"), forwardWords: set("forward words"),
		sentWords: set("sent words"), getWords: set("get words"), appWords: set("app words"), deviceWords: set("device words"),
		excuses: set("excuses"), legalWords: set("legal words"), cautions: set("cautions"), joiners: set("joiners"),
		signOffs: set("sign offs"), thanks: set("thanks"), nameParticles: set("name particles"), greetings: set("salutations"),
		businessWords: set("business words"), sentenceWords: set("sentence words"), doubts: set("doubts"),
		exampleCues: set("example cues"), danglingWords: set("dangling words"), wroteVerbs: set("wrote verbs"),
		chatWords: set("chat words"), beforeTimes: set("words before a time"), firstPerson: set("first person"),
		ownVoice: set("own voice"), orderLikeSignOffs: set("sign offs like orders"), infinitives: set("infinitives"),
		pictureWords: set("picture words"), disclaimerStarts: list("disclaimer starts"), bannerPhrases: list("banner phrases"),
		gluedAttributions: list("glued attributions"), unspacedTaglines: list("taglines without spaces"),
		gluedTaglines: list("glued taglines"), subjectLabels: list("subject labels"), postscripts: list("postscripts"),
		longOrders: list("long orders"), lowerCaseOrders: list("lower case orders"), pictureStarts: list("picture starts"),
		pictureEnds: list("picture ends"), tagWords: set("tag words"),
		talkOpening: opening("talk verbs", `\b`), messageOpening: opening("message verbs", `[ :,]`),
	}
}
