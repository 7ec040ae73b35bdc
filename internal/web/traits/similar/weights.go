package similar

// Every weight of the matcher is here. The unit is roughly one of log-odds that two elements are the same.
// Each began as an estimate of how often the fact outlives a redesign, against how often two strangers share it,
// and was then adjusted on pairs of real pages (docs/heal.md). The benchmark in internal/testkit/drift guards them.

// weight is what one fact counts when it stayed the same and when it changed.
type weight struct{ same, changed float64 }

// What an element says of itself.
var (
	testIDWeight  = weight{same: 6, changed: -3}
	idWeight      = weight{same: 4.5, changed: -1.5}
	nameWeight    = weight{same: 4, changed: -2.5}
	captionWeight = weight{same: 4.5, changed: -2.5}
	linkWeight    = weight{same: 4.5, changed: -1.5}
	imageWeight   = weight{same: 2.5, changed: -0.3}
	choiceWeight  = weight{same: 2, changed: -4}
	kindWeight    = weight{same: 1, changed: -2.5}
)

const (
	// An identifier or a text that only one of the two has costs this share of one that changed.
	lostIdentifierShare = 1.0 / 6
	lostTextShare       = 0.5
	// otherTagShare is the same for a new tag that leaves the kind of element open.
	otherTagShare = 1.0 / 3
	// A link to the same page, or to one of the same last name, earns this share of the same link.
	samePageShare = 0.6
	sameLeafShare = 0.5
	// Siblings' ids and addresses share most of their letters, so a likeness earns this share of what it does in a caption.
	siblingShare = 0.5

	// rewordedControl is for a link or button with wholly other words and nothing else to vouch for it.
	rewordedControl = -3.5
	bothWithoutText = 0.5
	// rareMark is for a class or data attribute that no other element has. It falls with the cube of rarity, as most classes are styling.
	rareMark         = 2
	sameClassWords   = 0.8
	bothWithoutMarks = 0.3
)

// How alike two values are, from 0 to 1.
const (
	// Up to these, likeness is chance.
	identifierChance = 0.4
	captionChance    = 0.25
	linkChance       = 0.3
	// nearlySame is the share of a fact's worth that the slightest change leaves.
	nearlySame      = 0.9
	synonymLikeness = 0.85
	mostLikeness    = 0.95
	// addedWordsShare is how much of the gap to 1 is closed where words were only added.
	addedWordsShare = 0.7
	// rarityFall is how fast a value loses its worth, with the logarithm of the pairs of elements that have it.
	rarityFall = 0.2
)

// Where an element stands.
const (
	sameRoute       = 1.2
	sameNeighbours  = 1.6
	sameRegion      = 1.8
	otherRegion     = -0.3
	otherVisibility = -0.6
	sameGroup       = 0.8
	samePeers       = 2
	// All that tells one Remove button from the next is its row. A link at least says where it leads.
	sharedRow, sameRow       = 1, 3
	otherRow, otherRowOfLink = -7.0, -4.0

	// otherRecord is for the rows of two lists of data whose titles differ. It outweighs all that a template repeats.
	otherRecord       = -12
	leastSharedTitles = 0.5

	// A neighbouring text counts this share where it is nearer or farther now, and where it has changed sides.
	shiftedNeighbour = 0.7
	crossedNeighbour = 0.4
	// noNeighbours is the likeness of two places that have no text around them.
	noNeighbours = 0.5

	// mostFromPlace bounds what these can add, so that a hopeless candidate is dropped before they are looked at.
	mostFromPlace = sameRoute + sameNeighbours + sameRegion + otherRegion + samePeers + sharedRow + sameRow
)

// A recording knows no neighbours, so its path counts for more.
const (
	sameRecordedRoute  = 3
	otherRecordedRoute = -0.6
	unchangedRecord    = 1
	hiddenSinceRecord  = -0.2
)

// The verdict.
const (
	// enoughToMatch is the evidence below which an element counts as gone.
	enoughToMatch = 3.9
	// enoughToVote is the same for a recorded element, of which less is known.
	enoughToVote = 3.5
	// Confidence is a logistic curve of the evidence beyond that, times one of the lead over the runner-up. These are their slopes,
	// set so that 99% of the answers at 0.9 or more are right.
	surplusSlope = 1 / 2.2
	leadSlope    = 1.3
	// MostConfidence is as sure as a likeness can make one.
	MostConfidence = 0.99
)
