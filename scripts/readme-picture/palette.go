package main

import (
	"cmp"
	"image"
	"image/color"
	"image/draw"
	"maps"
	"slices"
)

const paletteSize = 128

// inFewColours redraws a picture with a palette, which makes its PNG much smaller.
func inFewColours(picture image.Image) *image.Paletted {
	bounds := picture.Bounds()
	counts := map[color.RGBA]int{}
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			counts[color.RGBAModel.Convert(picture.At(x, y)).(color.RGBA)]++
		}
	}
	redrawn := image.NewPaletted(bounds, choosePalette(counts))
	draw.Draw(redrawn, bounds, picture, bounds.Min, draw.Src)
	return redrawn
}

// choosePalette takes, again and again, the colour whose pixels are worst served so far.
func choosePalette(counts map[color.RGBA]int) color.Palette {
	harm := map[color.RGBA]int{}
	for c, count := range counts {
		harm[c] = count * distance(color.RGBA{}, color.RGBA{R: 255, G: 255, B: 255})
	}
	colours := slices.Collect(maps.Keys(counts))
	var palette color.Palette
	for range min(paletteSize, len(colours)) {
		worst := slices.MaxFunc(colours, func(a, b color.RGBA) int { return cmp.Compare(harm[a], harm[b]) })
		palette = append(palette, worst)
		for c, count := range counts {
			harm[c] = min(harm[c], count*distance(c, worst))
		}
	}
	return palette
}

func distance(a, b color.RGBA) int {
	red, green, blue := int(a.R)-int(b.R), int(a.G)-int(b.G), int(a.B)-int(b.B)
	return red*red + green*green + blue*blue
}
