package syntax

import "slices"

// IsSkipped reports whether n stands in a test, or a group of tests, that never runs. One that is skipped on a condition may run.
func (n *Node) IsSkipped() bool {
	for ; n != nil; n = n.Parent {
		isSkippedCallback := n.Is(Function) && n.Parent.Is(Call) && namesSkip(n.Parent.X)
		skipsItself := n.Is(Function) && callsSkip(n.X.Item(0))
		if n.Disabled || isSkippedCallback || skipsItself {
			return true
		}
	}
	return false
}

// namesSkip holds for test.skip, xit, describe.skip.each(rows) and their kin.
func namesSkip(callee *Node) bool {
	for ; callee.Is(Member) || callee.Is(Call); callee = callee.X {
		if callee.Text == "skip" || callee.Text == "fixme" {
			return true
		}
	}
	return callee.Is(Name) && slices.Contains([]string{"xit", "xtest", "xdescribe", "xcontext"}, callee.Text)
}

// callsSkip holds for a statement such as test.skip() or t.Skip("flaky"), which has at most a reason.
func callsSkip(statement *Node) bool {
	if !slices.Contains([]string{"skip", "fixme", "skipTest", "Skip", "SkipNow"}, statement.Callee()) {
		return false
	}
	return len(statement.Items) == 0 || statement.Item(0).Is(String)
}
