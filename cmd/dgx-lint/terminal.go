package main

import (
	"fmt"
	"io"
	"os"
	"runtime"
	"sync"
	"time"

	"golang.org/x/term"
)

// takesEscapes reports whether w is a terminal that acts on escape sequences.
func takesEscapes(w io.Writer) bool {
	f, ok := w.(*os.File)
	if !ok || !term.IsTerminal(int(f.Fd())) || os.Getenv("TERM") == "dumb" {
		return false
	}
	// The old Windows console prints them, and sets none of these.
	return runtime.GOOS != "windows" || os.Getenv("WT_SESSION")+os.Getenv("TERM_PROGRAM")+os.Getenv("TERM") != ""
}

func wantsColor(when string, w io.Writer) bool {
	return when == "always" || when == "auto" && os.Getenv("NO_COLOR") == "" && takesEscapes(w)
}

// progress is a line on a terminal that counts the files of a long run.
type progress struct {
	mutex sync.Mutex
	// terminal is nil where there is none.
	terminal io.Writer
	due      time.Time
	shown    bool
}

const progressInterval = 200 * time.Millisecond

func newProgress(w io.Writer) *progress {
	p := &progress{due: time.Now().Add(progressInterval)}
	if takesEscapes(w) {
		p.terminal = w
	}
	return p
}

func (p *progress) show(done, total int) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.terminal != nil && time.Now().After(p.due) {
		fmt.Fprintf(p.terminal, "\r\x1b[Kchecked %d of %d files", done, total)
		p.due, p.shown = time.Now().Add(progressInterval), true
	}
}

func (p *progress) clear() {
	if p.shown {
		fmt.Fprint(p.terminal, "\r\x1b[K")
	}
}
