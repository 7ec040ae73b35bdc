package find_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/base/budget"
	"github.com/dgx-lint/dgx-lint/internal/locator/bridge"
	"github.com/dgx-lint/dgx-lint/internal/locator/find"
	"github.com/dgx-lint/dgx-lint/internal/web/style"
	"github.com/dgx-lint/dgx-lint/schema"
	"github.com/dgx-lint/dgx-lint/snapshots"
)

func TestCostlyPagesEnd(t *testing.T) {
	var ring strings.Builder
	for i := range 3000 {
		fmt.Fprintf(&ring, `<div role=button id=a%d aria-owns=a%d>x</div>`, i, (i+1)%3000)
	}
	for name, c := range map[string]struct {
		markup string
		count  int
		err    error
	}{
		"labels that name each other": {`<button id=a aria-labelledby=b>y</button><button id=b aria-labelledby=a>x</button>`, 1, nil},
		"two that own each other":     {`<button id=a aria-owns=b>y</button><button id=b aria-owns=a>x</button>`, 2, nil},
		"a long ring of owners":       {ring.String(), 0, budget.ErrExceeded},
		"rules that multiply":         {"<style>button{" + strings.Repeat("&&{", 60) + "display:none</style><button>x", 0, style.ErrOverworked},
	} {
		page, err := snapshots.Parse(name, []byte(c.markup))
		if err != nil {
			t.Fatal(err)
		}
		found, err := find.All(bridge.Page(page), nil, &schema.Strategy{Type: schema.Role, Query: "button", Name: new("x"), Exact: new(false)})
		if len(found) != c.count || !errors.Is(err, c.err) {
			t.Errorf("%s: got %d matches and %v, want %d and %v", name, len(found), err, c.count, c.err)
		}
	}
}
