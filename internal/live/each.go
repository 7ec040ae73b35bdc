package live

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"

	"github.com/dgx-lint/dgx-lint/internal/base/parallel"
	"github.com/dgx-lint/dgx-lint/internal/live/browser"
)

// tabs is how many pages are open at once. A visit mostly waits, so this is not tied to the cores.
const tabs = 4

var errInterrupted = errors.New("interrupted")

// Each starts a browser, calls do for the numbers below count, several at once, and closes the browser.
// Until then it takes Ctrl-C, so that nothing is left behind. progress may be nil;
// its last call has done equal to total, whatever happens.
func Each(ctx context.Context, options browser.Options, count int, progress func(done, total int), do func(context.Context, *Session, int)) error {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	if progress == nil {
		progress = func(int, int) {}
	}
	progress(0, count)
	defer progress(count, count)
	session, err := Start(ctx, options)
	if err == nil {
		defer session.Close()
		var done atomic.Int64
		parallel.Each(tabs, count, func(_, i int) {
			if ctx.Err() == nil {
				do(ctx, session, i)
				progress(int(done.Add(1)), count)
			}
		})
	}
	if ctx.Err() != nil {
		return errInterrupted
	}
	return err
}
