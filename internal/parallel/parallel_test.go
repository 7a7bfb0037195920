package parallel

import (
	"errors"
	"slices"
	"testing"
)

func TestRangesCoverEveryNumberOnce(t *testing.T) {
	for jobs := range 6 {
		for n := range 12 {
			visits := make([]int, n)
			Ranges(jobs, n, func(lo, hi int) {
				for i := lo; i < hi; i++ {
					visits[i]++
				}
			})
			if !slices.Equal(visits, slices.Repeat([]int{1}, n)) {
				t.Errorf("%d jobs visit %d numbers %v times", jobs, n, visits)
			}
		}
	}
}

func TestATaskMayWaitForTheOneBeforeIt(t *testing.T) {
	const tasks = 100
	var order []int
	turns := make([]chan struct{}, tasks+1)
	for i := range turns {
		turns[i] = make(chan struct{})
	}
	close(turns[0])
	Each(3, tasks, func(task int) {
		<-turns[task]
		order = append(order, task)
		close(turns[task+1])
	})
	if len(order) != tasks || !slices.IsSorted(order) {
		t.Errorf("the tasks ran as %v", order)
	}
}

func TestAnErrorEndsTheWork(t *testing.T) {
	errThird := errors.New("the third task failed")
	last := 0
	err := Try(1, 100, func(task int) error {
		last = task
		if task == 2 {
			return errThird
		}
		return nil
	})
	if !errors.Is(err, errThird) || last != 2 {
		t.Errorf("got %v after task %d", err, last)
	}
}
