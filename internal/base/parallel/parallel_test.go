package parallel

import (
	"slices"
	"testing"
)

func TestEachJobRunsOnce(t *testing.T) {
	for _, count := range []int{0, 2, 1000} {
		var byWorker [4][]int
		Each(len(byWorker), count, func(worker, job int) { byWorker[worker] = append(byWorker[worker], job) })
		jobs := slices.Sorted(slices.Values(slices.Concat(byWorker[:]...)))
		for i, job := range jobs {
			if job != i {
				t.Fatalf("job %d of %d is missing or repeated", i, count)
			}
		}
		if len(jobs) != count {
			t.Errorf("%d of %d jobs ran", len(jobs), count)
		}
	}
}
