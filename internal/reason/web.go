package reason

// ConsoleFault is a click on the console that failed through a fault of ours, whose cause is in the log.
const ConsoleFault Kind = "console-fault"
