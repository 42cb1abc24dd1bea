package cli

import (
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"golang.org/x/term"
)

// A bar appears only once the work has taken barDelay, and only on a terminal.
const barDelay, barInterval, barWidth = 500 * time.Millisecond, 100 * time.Millisecond, 30

type progressBar struct {
	to    io.Writer // nil for no terminal
	next  time.Time
	shown bool
}

func newProgressBar(w io.Writer) *progressBar {
	if file, ok := w.(*os.File); !ok || !term.IsTerminal(int(file.Fd())) {
		w = nil
	}
	return &progressBar{to: w, next: time.Now().Add(barDelay)}
}

func (b *progressBar) show(done, total int) {
	if b.to == nil || total == 0 || time.Now().Before(b.next) {
		return
	}
	filled := barWidth * done / total
	fmt.Fprintf(b.to, "\r%s%s %3d%%", strings.Repeat("█", filled), strings.Repeat("░", barWidth-filled), 100*done/total)
	b.next, b.shown = time.Now().Add(barInterval), true
}

func (b *progressBar) clear() {
	if b.shown {
		fmt.Fprint(b.to, "\r\x1b[K")
	}
}
