package generated

import (
	"strings"
	"testing"
)

// Each row sets generated tokens beside the names that people write and that resemble them.
func TestTokens(t *testing.T) {
	attribute := func(s string) string {
		name, value, _ := strings.Cut(s, "=")
		return Attribute(name, value)
	}
	for _, row := range []struct {
		judge             func(string) string
		generated, stable string
	}{
		{ID, ":rb: :R3ab:-hint «r12» _r_2k_ radix-:r1:", "user:role:name error_r_code radix-menu"},
		{ID, "ember88 ember301-label mui-7 mat-radio-4-input cdk-drop-list-2", "ember-app december2024 mat-header mui-theme"},
		{ID, "ext-gen77 combobox-1044-inputEl gwt-uid-91 __input4 ui-id-31", "ext-links form-1040 __layout ui-kit"},
		{ID, "j_idt12:name ctl00_Main_txtCity pv_id_8 v-3-1 react-select-2-listbox", "login:name Main_txtCity api-v-2 step-3"},
		{ID, "item-5f1d7c2ab9e04c7712aa90ef toast-1702020202020 0b8e6c1a-22f4-4d0b-9a55-7c3e1f9d2b40", "sha512 report-20240131 deadbeef cafe"},
		{ID, "Xk9fQ2 a8Fj3kLp", "ipv4to6 line1Address2 xAxis myHTML btnOK txtSSN getURLs iOSAppLink banner-728x90 h264Player 3dsecure"},
		{Class, "css-9zk2qa css-qxzvbk svelte-1k2j3h sc-fzXfMB jsx-88123456 jss31", "css-layout css-loader svelte-modal sc-header sc-Button"},
		{Class, "Card_title__x7Yq2 card-module--body___3kF_a _title_9x2kd_4 kDqRzT diVZLK nav-module--item--y0onh e1q5gj80", "card__body nav_bar__items menu_main__level2 col-xl-10 bg-[#1a2b3c] sc-navbar langEN iPhone isOK btnCTA e2etest1"},
		{Class, "_b7qx _9k2v K4qvxd title_3fk9z Menu-Item__link__zq7xkw", "_2col _a11y _wide H1Text B2Bnav box_100vh ratio_16x9 icon_24px step__2of3 logo_x2 nav__b2bx card__level2a"},
		{ID, "_menu_entry_41", "_main_menu menu_entry_4"},
		{attribute, "data-v-1a2b3c4d _ngcontent-abc-c12 for=:r4: class=css-9zk2qa name=ctl00$Body$txtZip", "data-v-step b-tooltip for=email href=/p/5f1d7c2ab9e04c77 name=card[cvc]"},
	} {
		for _, token := range strings.Fields(row.generated) {
			if row.judge(token) == "" {
				t.Errorf("%s is taken as stable", token)
			}
		}
		for _, token := range strings.Fields(row.stable) {
			if origin := row.judge(token); origin != "" {
				t.Errorf("%s is taken as %s", token, origin)
			}
		}
	}
}

func TestEveryPatternCompiles(t *testing.T) {
	for _, list := range [][]*pattern{valuePatterns(), formNamePatterns(), idPatterns(), classPatterns(), namePatterns()} {
		for _, p := range list {
			if p.expression().MatchString("") {
				t.Errorf("%s matches the empty string", p.expression())
			}
		}
	}
}
