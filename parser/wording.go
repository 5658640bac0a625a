package parser

// The small words round an order. All are folded, so "we'll" is "well" and "I'd" is "id".
var (
	// connectors chain one order to the next.
	connectors = wordSet("and then plus n")
	// conjunctions start a new clause without chaining it.
	conjunctions = wordSet("but so because since or if unless although though")

	// courtesies change nothing, wherever they stand.
	courtesies = phrases(
		`please|pls|plz|kindly|ok|okay|right|righto|alright|well|so|now|first|firstly|second|secondly|next|finally|
			lastly|also|just|simply|anyway|anyhow|actually|again|instead|afterwards|hereby|formally|officially|quickly|
			boldly|sadly|alas|unfortunately|obviously|naturally|reluctantly|happily|therefore|definitely|
			um|umm|uh|er|erm|hm|hmm|hmmm|oh|ah|aha|ha|haha|lol|ooh|ugh|argh|phew|wow|yay|oops|whoops|damn|drat|
			fine|cool|great|easy|sure|sorry|apologies|ps|btw|x|xx|xxx`,
		"all right", "of course", "very well", "after that", "in that case", "once there|inside", "from there",
		"while [im|were] there|here", "for now", "by the way", "go on", "here goes [nothing]", "here we go",
		"good luck [all|everyone|everybody]", "if you please", "if [that] thats|is ok|okay|alright", "as well",
		"sorry|apologies for|about [the|my] [late|slow] delay|wait|reply",
		"this turn|time|round|go", "for|on my|our|this turn|go|move|round",
		"my|our turn|go|order|orders|answer|reply", "order|orders", "heres my|our turn|go|order|orders",
		"here is|are my|our turn|go|order|orders|move|moves", "after much|some|careful thought|deliberation|consideration",
		"on reflection", "im afraid", "step 1|2|3|4", "there|here",
		"with my|our|a|an|that|this [roll] [of] 2|3|4|5|6|7|8|9|10|11|12", "with my|our|that|this roll",
		"nothing else|more|further")
	// assents are courtesies from a role that is never asked for a yes or a no: "Yes, keep the Foxes".
	assents = wordSet("yes yep yeah yup no nope agreed")
	// greetings may be followed by somebody's name.
	greetings = phrases("hi|hello|hey|hiya|dear|morning|afternoon|evening|greetings [there|all|everyone|everybody|folks|again]",
		"good morning|afternoon|evening [all|everyone|everybody|folks]", "thanks|thx|ta|cheers|regards [all|everyone|again]",
		"thanks a lot", "thank you [very|so] [much]", "thanks very|so much", "many thanks", "kind|best regards|wishes")
	// subjects make the verb that follows the sender's own deed.
	subjects = phrases("i|we|ill|well|im|lets|will|shall|gonna", "i|we will|shall|am|are|must|do", "were", "let me|us",
		"id|wed like|love|prefer to", "i|we would like|love|prefer to", "would like to", "id|wed better|best|rather",
		"i|we want|wish|choose|elect|decide|have|need|opt to", "i|we wanna", "ill|well have to", "i|we will have to",
		"ive|weve decided|chosen to", "i|we have decided|chosen to", "im|were going|ready to", "i|we am|are going|ready to",
		"think|guess|reckon|suppose ill|well", "think|guess|reckon|suppose i|we will", "i|we think|guess|reckon|suppose ill|well",
		"i|we think|guess|reckon|suppose i|we will", "i|we guess|suppose i|we have to",
		"i|we guess|suppose i|we must", "time to", "its time to", "go ahead and", "can|could|would|will you")
	// adjectives are the courtesies that can make a noun of a verb: "Great move".
	adjectives = wordSet("great fine cool easy")
	ordinals   = wordSet("first second next right")
	hedges     = phrases("maybe|perhaps|probably|possibly|presumably|hopefully|tentatively|either|ideally")

	// danglers cannot end a sentence, so a line that ends with one goes on.
	danglers = wordSet(`the a an to with of and or but if unless not dont never cant wont cannot didnt shouldnt wouldnt
		i we ill id will shall should would could might may must my our your his their maybe perhaps probably
		into toward towards using whether lets just until`)
	// continuers, in lower case, carry on the line before.
	continuers = wordSet("with in using of or if unless but to toward towards")
	// reporters, before a colon, introduce somebody else's words or an example.
	reporters = wordSet("send sends says said wrote writes write type example examples eg announces announced asks asked")

	alwaysAbbreviated = wordSet("mr mrs ms mx dr st")
	titles            = wordSet("mr mrs ms mx miss mister missus dr doctor sir lady lord madam madame dame rev")
	// plainWords never stand for a name that they are part of.
	plainWords = wordSet("the a an of and in on to with at de la le el von van room")

	// notNames are what follows a verb in chat: "show me", "move on", "keep up".
	notNames = wordSet(`me us you your yours yourself yourselves it its itself him his her them their they we i a an this
		that these those some any no not none nothing something anything everything everyone everybody someone somebody
		anyone nobody on off up down out over along around about away aside back forward ahead in at for by with what
		who how why when where is was are time times all more one soon later again fast faster slowly quickly already
		going calm trying playing quiet safe well if or of house`)
)
