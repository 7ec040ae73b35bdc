// Package heap sets memory up for a short run, in which nearly all that is allocated stays in use. Only the command imports it, for that effect.
package heap

import (
	"os"
	"runtime"
	"runtime/debug"
)

// firstCollection is the memory at which the garbage collector first runs. Earlier, it would waste a quarter of the time.
const firstCollection = 128 << 20

// This is no call of main's, since the libraries allocate before that runs.
func init() {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	usualPercent := debug.SetGCPercent(-1)
	useHugePages(firstCollection * 3 / 4)
	// A limit also holds until the cleanup gets its turn, where a large percentage would let the heap run away.
	usualLimit := debug.SetMemoryLimit(firstCollection)
	runtime.AddCleanup(new([64]byte), func(struct{}) {
		debug.SetGCPercent(usualPercent)
		debug.SetMemoryLimit(usualLimit)
	}, struct{}{})
}
