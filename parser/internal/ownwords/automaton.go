package ownwords

// symbol stands for a word, whatever its case.
type symbol int32

// state is a place in an automaton. The zero state has matched nothing.
type state int32

// automaton is a suffix automaton: it follows any run of the symbols appended
// to it at one step a symbol, and is built in linear time.
type automaton struct {
	nodes []node
	edges []edge
	next  map[move]state
	last  state
}

type node struct {
	length   int32 // of the longest run that leads here
	end      int32 // index just past the first place where those runs occur
	link     state
	lastEdge int32
}

// edge lists a node's symbols, which a clone must copy.
type edge struct {
	on       symbol
	previous int32
}

type move struct {
	from state
	on   symbol
}

const noState state = -1

func newAutomaton() *automaton {
	return &automaton{nodes: []node{{link: noState}}, edges: []edge{{}}, next: map[move]state{}}
}

func (a *automaton) step(from state, on symbol) (state, bool) {
	to, ok := a.next[move{from, on}]
	return to, ok
}

func (a *automaton) append(s symbol) {
	length := a.nodes[a.last].length + 1
	added := a.addNode(node{length: length, end: length})
	at := a.last
	a.last = added
	for ; at != noState; at = a.nodes[at].link {
		if to, ok := a.step(at, s); ok {
			link := a.split(at, s, to)
			a.nodes[added].link = link
			return
		}
		a.addEdge(at, s, added)
	}
}

// split returns a state for exactly the runs that reach to by way of at.
func (a *automaton) split(at state, s symbol, to state) state {
	length := a.nodes[at].length + 1
	if a.nodes[to].length == length {
		return to
	}
	clone := a.addNode(node{length: length, end: a.nodes[to].end, link: a.nodes[to].link})
	for e := a.nodes[to].lastEdge; e != 0; e = a.edges[e].previous {
		on := a.edges[e].on
		a.addEdge(clone, on, a.next[move{to, on}])
	}
	for ; at != noState && a.next[move{at, s}] == to; at = a.nodes[at].link {
		a.next[move{at, s}] = clone
	}
	a.nodes[to].link = clone
	return clone
}

func (a *automaton) addNode(n node) state {
	a.nodes = append(a.nodes, n)
	return state(len(a.nodes) - 1)
}

func (a *automaton) addEdge(from state, on symbol, to state) {
	a.next[move{from, on}] = to
	a.edges = append(a.edges, edge{on: on, previous: a.nodes[from].lastEdge})
	a.nodes[from].lastEdge = int32(len(a.edges) - 1)
}

// longest returns how many of words match from their start, and the state reached.
func (a *automaton) longest(words []word) (int, state) {
	var at state
	for n, w := range words {
		to, ok := a.step(at, w.symbol)
		if !ok || w.dropped {
			return n, at
		}
		at = to
	}
	return len(words), at
}
