package generated

import "strings"

// isMinifiedClass recognises a hash too short to tell by its look alone, where builds put one:
// after an underscore, as in "_b7qx" and "title_3fk9z", or as a whole class of mixed case, as in "K4qvxd".
func isMinifiedClass(class string) bool {
	cut := strings.LastIndexByte(class, '_')
	hash := class[cut+1:]
	switch {
	case cut == 0:
		return len(hash) >= shortestHash-1 && len(hash) <= shortHash && isScrambled(hash)
	case cut > 0:
		return len(hash) >= shortestHash && len(hash) <= usualHash && isScrambled(hash)
	}
	hasMixedCase := hash != strings.ToLower(hash) && hash != strings.ToUpper(hash)
	return len(hash) >= shortestHash && len(hash) < shortHash && hasMixedCase && isScrambled(hash)
}

// isScrambled holds for letters with a digit among them and no word. It passes over "i18n", "b2bx", "100vh" and "16x9".
func isScrambled(run string) bool {
	if split := parts(run); len(split) != 1 || split[0] != run {
		return false
	}
	s := shapeOf(run)
	inner := strings.Trim(run, "0123456789")
	digit := strings.IndexAny(inner, "0123456789")
	if digit < 0 || s.wordLetters() > 0 || isMeasure(run) {
		return false
	}
	isNumeronym := s.numbers == 1 && (len(run)-s.digits == 2 || s.digits == 1 && inner[digit] == '2')
	return !isNumeronym
}
