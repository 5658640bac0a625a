package draw

import (
	"strconv"
	"strings"

	"casefile/game"
)

// landmark is a small drawing that tells a country from its neighbours without colour.
// Its shapes lie in a box 44 wide and 36 high, round the origin.
type landmark []shape

const landmarkWidth = 46

type shape struct {
	tint    tint
	corners []point
}

// shapes reads outlines of "x,y" corners, parted by semicolons. One that starts with
// "=" is the right half of a shape whose left half is its mirror image.
func shapes(t tint, outlines string) (all landmark) {
	for outline := range strings.SplitSeq(outlines, ";") {
		outline, mirrored := strings.CutPrefix(strings.TrimSpace(outline), "=")
		var corners []point
		for corner := range strings.FieldsSeq(outline) {
			left, right, _ := strings.Cut(corner, ",")
			x, _ := strconv.ParseFloat(left, 64)
			y, _ := strconv.ParseFloat(right, 64)
			corners = append(corners, point{x, y})
		}
		for i := len(corners) - 1; mirrored && i >= 0; i-- {
			corners = append(corners, point{-corners[i].x, corners[i].y})
		}
		all = append(all, shape{t, corners})
	}
	return all
}

func inked(dark, light string) landmark {
	if light == "" {
		return shapes(ink, dark)
	}
	return append(shapes(ink, dark), shapes(white, light)...)
}

// landmarkOf is a standard country's own, or else a pavilion for the nth country.
func landmarkOf(country game.Place, nth int) landmark {
	switch country {
	case "Mexico": // a stepped pyramid
		return inked("=5,-16 5,-8 9,-8 9,-2 13,-2 13,4 17,4 17,10 22,10 22,17", "=2,-7 4,17; =2,-13 2,-10")
	case "Norway": // a longship
		return inked("=14,7 18,2 18,-7 22,-9 22,4 18,13 12,17; =1,-18 1,8; =11,-15 13,-6 11,3", "-7,-13 -3,-13 -3,1 -7,1; 3,-13 7,-13 7,1 3,1")
	case "China": // a pagoda
		return inked("=1,-19 4,-13 13,-12 10,-8 5,-8 5,-5 9,-3 17,-3 14,2 8,2 8,5 13,7 22,6 18,11 11,11 11,18", "=3,12 3,18")
	case "Germany": // a castle
		return inked("=3,-3 3,0 8,0 8,-6 6,-6 14,-19 22,-6 20,-6 20,17", "=0,5 4,9 4,17; 12,-3 16,-3 16,3 12,3; -12,-3 -16,-3 -16,3 -12,3")
	case "Italy": // an arena
		return inked("-21,17 -21,-11 -10,-14 2,-14 8,-3 21,-1 21,17",
			"-17,14 -17,7 -14,4 -11,7 -11,14; -8,14 -8,7 -5,4 -2,7 -2,14; 2,14 2,7 5,4 8,7 8,14; 11,14 11,7 14,4 17,7 17,14;"+
				"-17,0 -17,-6 -14,-9 -11,-6 -11,0; -8,0 -8,-7 -5,-10 -2,-7 -2,0")
	case "American Adventure": // a domed hall
		return inked("=1,-19 1,-14 5,-12 8,-8 9,-2 11,-2 11,2 22,2 22,17", "=2,6 2,14; 7,6 10,6 10,14 7,14; 15,6 18,6 18,14 15,14; -7,6 -10,6 -10,14 -7,14; -15,6 -18,6 -18,14 -15,14")
	case "Japan": // a shrine's gate
		return inked("=10,-14 22,-17 19,-9; =17,-4 17,0; =2,-10 2,-3; 8,-10 13,-10 15,18 9,18; -8,-10 -13,-10 -15,18 -9,18", "")
	case "Morocco": // a horseshoe arch
		return inked("=3,-17 3,-13 6,-13 6,-17 11,-17 11,-13 14,-13 14,-17 19,-17 19,17", "=0,-9 6,-6 9,-1 9,3 6,7 6,17")
	case "France": // an iron tower
		return inked("=1,-20 2,-8 4,0 7,0 7,3 6,3 9,9 12,9 12,12 17,18 9,18 6,13 2,11", "=2,4 4,8")
	case "United Kingdom": // a clock tower
		return inked("-10,-20 -3,-11 -2,-11 -2,7 3,7 5,2 7,7 12,7 14,2 16,7 20,7 20,18 -18,18 -18,-11 -17,-11", "-10,-9 -6,-7 -5,-4 -6,-1 -10,1 -14,-1 -15,-4 -14,-7")
	case "Canada": // a maple leaf
		return inked("=0,-19 4,-11 8,-13 6,-2 11,-7 13,-4 19,-5 17,2 20,4 10,10 11,13 1,11 1,19", "")
	}
	roofs := []string{
		"=0,-18 22,-2",                          // a gable
		"=1,-20 1,-16 7,-14 12,-9 14,-2",        // a dome
		"=0,-11 5,-5 12,-19 19,-2",              // spires
		"=4,-13 4,-7 10,-7 10,-13 19,-13 19,-2", // battlements
	}
	fronts := []string{
		"=0,2 4,4 6,8 6,17", // an arch
		"=2,1 2,14; 7,1 11,1 11,14 7,14; -7,1 -11,1 -11,14 -7,14", // columns
		"=0,0 8,7 0,14",            // one great window
		"=12,2 12,5; =12,10 12,13", // two storeys
	}
	// Neighbours differ in both, and no two of sixteen are alike.
	return inked("=17,-3 17,17;"+roofs[nth%4], fronts[(nth+nth/4)%4])
}

func hotelLandmark() landmark {
	return inked("-20,-13 -16,-13 -16,4 20,4 20,14 16,14 16,9 -16,9 -16,14 -20,14; -13,-6 -6,-6 -6,2 -13,2; -3,-6 14,-6 20,-1 20,2 -3,2", "")
}

// ferry is a Friendship.
func ferry() landmark {
	return inked("-19,2 20,0 14,10 -16,10; -14,-8 9,-8 13,2 -14,3; -16,-10 11,-10 11,-7 -16,-7; -5,-15 0,-15 0,-9 -5,-9",
		"-11,-6 -6,-6 -6,0 -11,0; -4,-6 1,-6 1,0 -4,0; 3,-6 7,-6 10,0 3,0")
}

func (c *canvas) landmark(at point, l landmark) {
	at = at.rounded()
	for _, s := range l {
		corners := make([]point, len(s.corners))
		for i, corner := range s.corners {
			corners[i] = corner.plus(at)
		}
		c.polygon(s.tint, corners...)
	}
}
