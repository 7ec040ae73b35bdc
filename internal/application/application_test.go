package application

import "testing"

func TestProduces(t *testing.T) {
	for _, c := range []struct {
		source   string
		has, not string
	}{
		{`<a data-testid="pay" class="cancel">`, "pay", "cancel"},
		{`<a data-cy=pay-now>`, "pay-now", "pay-later"},
		{`<Button testId={ready ? "pay" : 'wait'} label="stop" />`, "wait", "stop"},
		{"<tr data-testid={`row-${item.id}`}>", "row-7", "cell-7"},
		{"<a data-test={`confirm-${isNew ? 'create' : 'update'}`}>", "confirm-update", "confirm-delete"},
		{`<tr data-testid={'row-' + id}>`, "row-tea", "rows"},
		{`<input data-testid={name} />; <Field name="email" kind="phone" />`, "email", "phone"},
		{`const Ids = { PAY: 'pay' }; <a data-testid={Ids.PAY}>`, "pay", "PAY"},
		{"<b data-testid={`${testId}-clear`} />; <Search testId=\"query\" />", "query-clear", "other-clear"},
		{`<a :data-testid="'tab-' + tab.key">`, "tab-home", "tab"},
		{`<a [attr.data-testid]="'tab-' + key">`, "tab-home", "key"},
		{`<a data-testid="tab-{key}">`, "tab-home", "home"},
		{`<a data-testid="line-{{ line["sku"] }}-remove">`, "line-tea-remove", "line-tea-add"},
		{`<a data-testid="line-<%= line.id %>">`, "line-3", "row-3"},
		{`link_to "Pay", data: { testid: "pay" }`, "pay", "Pay"},
		{`node.setAttribute('data-testid', 'pay')`, "pay", "node"},
		{`draw(button, "pay-now"); find('[data-testid="old-id"]')`, "pay-now", "old"},
		{`<Button dataCy="pay" label="stop" />`, "pay", "stop"},
	} {
		index := NewIndex([]string{c.source})
		if !index.Produces(c.has) || index.Produces(c.not) {
			t.Errorf("%s: %q is %v, and %q is %v", c.source, c.has, index.Produces(c.has), c.not, index.Produces(c.not))
		}
	}
}

func FuzzIndex(f *testing.F) {
	f.Add("<a :data-testid=\"`a-${b ? 'c' : 'd'}`\" testId={x + '-y'}>", "a-c")
	f.Fuzz(func(_ *testing.T, source, id string) {
		if index := NewIndex([]string{source}); id != "" && !index.Produces(id) {
			index.Nearest(id)
		}
	})
}
