package extract

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

// longProject has "…" for a line that is written for each of many numbers, which stand in the place of its %d.
const longProject = `
-- parts/index.ts --
export * from './shadowed'
…export * from './part%d'
…export { named%d } from './named'
export * from './inner'
export * from './common.cjs'
-- parts/shadowed.ts --
// It only speaks of part7.
export const part8 = '#first'
-- parts/named.ts --
…export const named%d = '#named-%d'
-- parts/inner/index.ts --
export * from './deep'
-- parts/inner/deep.ts --
export const deep = '#deep'
-- parts/common.cjs --
module.exports = { ...require('./spread.cjs') }
-- parts/spread.cjs --
module.exports = { spread: '#spread' }
-- a.spec.ts --
import { part7, part8, named9, deep, spread, absent } from './parts'
const ids = {
…  id%d: '#id-%d',
  ...{ id3: '#over', id4: '#under' },
  id4: '#last',
}
class Form {
…  field%d = '#field-%d'
  constructor(own) { this.own = own }
}
page.locator(part7) // => locator('#part-7') many
page.locator(part8) // => locator('#first') many
page.locator(named9) // => locator('#named-9') many
page.locator(deep) // => locator('#deep') many
page.locator(spread) // => locator('#spread') many
page.locator(absent) // => locator(…) many
page.locator(ids.id2) // => locator('#id-2') many
page.locator(ids.id3) // => locator('#over') many
page.locator(ids.id4) // => locator('#last') many
page.locator(new Form('#own').field5) // => locator('#field-5') many
page.locator(new Form('#own').own) // => locator('#own') many
`

func TestLongListsAreReadAsShortOnesAre(t *testing.T) {
	for _, count := range []int{10, 50} {
		var text strings.Builder
		repeat := func(line string) {
			for i := range count {
				text.WriteString(strings.ReplaceAll(line, "%d", fmt.Sprint(i)))
			}
		}
		for line := range strings.Lines(longProject) {
			if rest, isRepeated := strings.CutPrefix(line, "…"); isRepeated {
				repeat(rest)
			} else {
				text.WriteString(line)
			}
		}
		repeat("-- parts/part%d.ts --\nexport const part%d = '#part-%d'\n")
		for _, file := range Read(unpack(t, txtar.Parse([]byte(text.String()))), nil) {
			compareLines(t, file)
		}
	}
}
