package bot

// UntypedTurn lets tests make views of their own.
var UntypedTurn = turn
