package main

import (
	"os"
	"runtime"
	"runtime/debug"
)

const firstCollection = 128 << 20

// delayFirstCollection lets memory reach 128 MB before the garbage collector first runs.
// Nearly all that a short run allocates stays in use, so collecting it is a quarter of the time wasted.
func delayFirstCollection() {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	// A limit also holds until the cleanup gets its turn, where a large percentage would let the heap run away.
	usualLimit := debug.SetMemoryLimit(firstCollection)
	usualPercent := debug.SetGCPercent(-1)
	runtime.AddCleanup(new([64]byte), func(struct{}) {
		debug.SetGCPercent(usualPercent)
		debug.SetMemoryLimit(usualLimit)
	}, struct{}{})
}
