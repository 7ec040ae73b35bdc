// Package heap sets memory up for a short run, in which nearly all that is allocated stays in use. Only the command imports it, for that effect.
package heap

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// floor is the memory below which the garbage collector does not run. There it would waste a quarter of the time.
const floor = 128 << 20

// This is no call of main's, since the libraries allocate before that runs.
func init() {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	debug.SetGCPercent(-1)
	useHugePages(floor * 3 / 4)
	pace(0)
}

// pace sets when the next collection runs, by the bytes that the last one has left, and has itself called after it.
func pace(live uint64) {
	if live < floor/3 {
		// A limit also holds until the cleanup gets its turn, where a large percentage would let the heap run away.
		debug.SetMemoryLimit(floor)
		debug.SetGCPercent(-1)
	} else {
		debug.SetGCPercent(100)
		debug.SetMemoryLimit(math.MaxInt64)
	}
	runtime.AddCleanup(new([64]byte), func(struct{}) { pace(liveBytes()) }, struct{}{})
}

func liveBytes() uint64 {
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
