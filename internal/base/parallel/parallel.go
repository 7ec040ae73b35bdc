// Package parallel shares a numbered list of jobs among goroutines.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Cores is how many workers keep the machine busy.
func Cores() int { return runtime.GOMAXPROCS(0) }

// FromBothEnds is Each on all cores, of which half start at the last job. Neighbours often wait for one result, and distant jobs seldom do.
func FromBothEnds(count int, do func(job int)) {
	var fromStart, fromEnd atomic.Int64
	Each(Cores(), count, func(worker, _ int) {
		if worker%2 == 0 {
			do(int(fromStart.Add(1)) - 1)
		} else {
			do(count - int(fromEnd.Add(1)))
		}
	})
}

// Each calls do for every job from 0 up to count, and waits for them all.
// A worker, numbered from 0 up to workers, does one job at a time.
func Each(workers, count int, do func(worker, job int)) {
	var next atomic.Int64
	var running sync.WaitGroup
	for worker := range min(workers, count) {
		running.Go(func() {
			for job := int(next.Add(1)) - 1; job < count; job = int(next.Add(1)) - 1 {
				do(worker, job)
			}
		})
	}
	running.Wait()
}
