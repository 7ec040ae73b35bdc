package htmlparse

import (
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
	xunicode "golang.org/x/text/encoding/unicode"
)

const (
	guessSampleBytes = 256 << 10
	// Below this share of everyday characters, a reading is taken for chance.
	leastEverydayShare = 0.8
)

// reading is an encoding, with the characters that ordinary text in it is made of.
type reading struct {
	encoding encoding.Encoding
	// everyday is given a character and its bytes.
	everyday func(r rune, raw []byte) bool
}

// guessEncoding picks the encoding of an undeclared page that is not valid
// UTF-8: the one in which most of its other characters are everyday ones.
func guessEncoding(data []byte) encoding.Encoding {
	sample := data[max(firstHighByte(data)-1, 0):]
	sample = sample[:min(len(sample), guessSampleBytes)]
	var best encoding.Encoding = charmap.Windows1252
	bestShare := leastEverydayShare
	for _, candidate := range readings() {
		if share := candidate.everydayShare(sample); share > bestShare {
			best, bestShare = candidate.encoding, share
		}
	}
	return best
}

// readings puts the narrower encodings first, since they win a tie.
func readings() []reading {
	isKana := func(r rune) bool { return 0x3000 <= r && r <= 0x30ff || 0xff01 <= r && r <= 0xff5e }
	leads := func(raw []byte, from, to, leastTrail byte) bool {
		return len(raw) == 2 && from <= raw[0] && raw[0] <= to && raw[1] >= leastTrail
	}
	return []reading{
		{xunicode.UTF8, func(rune, []byte) bool { return true }},
		{japanese.ShiftJIS, func(r rune, raw []byte) bool { return isKana(r) || leads(raw, 0x88, 0x98, 0) }},
		{korean.EUCKR, func(_ rune, raw []byte) bool { return leads(raw, 0xb0, 0xc8, 0xa1) || leads(raw, 0xa1, 0xa1, 0xa1) }},
		{simplifiedchinese.GBK, func(_ rune, raw []byte) bool { return leads(raw, 0xb0, 0xd7, 0xa1) || leads(raw, 0xa1, 0xa3, 0xa1) }},
		{japanese.EUCJP, func(r rune, raw []byte) bool { return isKana(r) || leads(raw, 0xb0, 0xcf, 0xa1) }},
		{traditionalchinese.Big5, func(_ rune, raw []byte) bool { return leads(raw, 0xa1, 0xc6, 0) }},
		{charmap.Windows1251, func(r rune, _ []byte) bool { return unicode.Is(unicode.Cyrillic, r) }},
	}
}

func (c reading) everydayShare(sample []byte) float64 {
	text, encoder := []rune(decodeAs(c.encoding, sample)), c.encoding.NewEncoder()
	everyday, all := 0, 0
	for i, r := range text {
		if r < utf8.RuneSelf {
			continue
		}
		all++
		// The accents and quotes of Western text, misread, give lone characters amid ASCII.
		lone := (i == 0 || text[i-1] < utf8.RuneSelf) && (i+1 == len(text) || text[i+1] < utf8.RuneSelf)
		if r == utf8.RuneError || lone && c.encoding != xunicode.UTF8 {
			continue
		}
		if raw, err := encoder.Bytes([]byte(string(r))); err == nil && c.everyday(r, raw) {
			everyday++
		}
	}
	if c.encoding == xunicode.UTF8 && everyday > 0 && all-everyday <= 1 {
		return 1 // cut off inside its last character
	}
	return float64(everyday) / float64(max(all, 1))
}

func firstHighByte(data []byte) int {
	for i, b := range data {
		if b >= utf8.RuneSelf {
			return i
		}
	}
	return 0
}
