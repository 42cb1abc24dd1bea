package terminal

import "os"

// Windows has no such signal: Bubble Tea reads a new size with the keys.
var resizeSignals []os.Signal
