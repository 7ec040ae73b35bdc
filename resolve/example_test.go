package resolve_test

import (
	"fmt"
	"log"

	"github.com/dgx-lint/dgx-lint/resolve"
	"github.com/dgx-lint/dgx-lint/schema"
	"github.com/dgx-lint/dgx-lint/snapshots"
)

func Example() {
	selectors, err := schema.LoadMap("testdata/cart.json")
	if err != nil {
		log.Fatal(err)
	}
	page, err := snapshots.Load("testdata/cart.html", snapshots.Options{})
	if err != nil {
		log.Fatal(err)
	}
	result := resolve.New(selectors, page).Key("pay_button", nil)
	fmt.Println(result.Element.Path())
	fmt.Println(result.LogLine())
	// Output:
	// /html[1]/body[1]/form[1]/button[1]
	// [DGX] Resolved key "pay_button" using role with params: {"role":"button","name":"Pay now"}
}

// A root lets one key serve for each of many rows.
func ExampleResolver_Key() {
	selectors, err := schema.LoadMap("testdata/cart.json")
	if err != nil {
		log.Fatal(err)
	}
	page, err := snapshots.Load("testdata/cart.html", snapshots.Options{})
	if err != nil {
		log.Fatal(err)
	}
	rows, err := resolve.Find(page, nil, &schema.Strategy{Type: schema.Role, Query: "listitem"})
	if err != nil {
		log.Fatal(err)
	}
	resolver := resolve.New(selectors, page)
	for _, row := range rows {
		fmt.Println(resolver.Key("price", row).Element)
	}
	// Output:
	// <span class="price">4.50</span>
	// <span class="price">12.00</span>
}
