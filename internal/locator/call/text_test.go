package call

import (
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
)

func TestFilledTextKnowsWhereItIsWritten(t *testing.T) {
	const written = "#row-{id} .css-1x2y3z {other}"
	filled := InField("", written).Fill(map[string]string{"id": "1234567"})
	if want := "#row-1234567 .css-1x2y3z {other}"; filled.Value != want {
		t.Fatalf("got %q, want %q", filled.Value, want)
	}
	for part, want := range map[source.Span]string{
		{Start: 13, End: 24}: ".css-1x2y3z",
		{Start: 0, End: 12}:  "#row-{id}",
		{Start: 6, End: 7}:   "{id}",
		{Start: 32, End: 32}: "",
	} {
		span := filled.Place(part.Start, part.End).Span
		if got := written[span.Start:span.End]; got != want {
			t.Errorf("%v is written as %q, want %q", part, got, want)
		}
	}
}
