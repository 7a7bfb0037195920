package imgio

// fromCMYK takes the four channels of inks as cyan, magenta, yellow and black,
// and returns RGB, which overwrites the inks. Each ink takes away its share of the
// light that is left.
func fromCMYK(inks *Image) *Image {
	const black = 3 // the channel
	full := inks.maxSample()
	pix := inks.Pix()
	for i := range inks.Width * inks.Height {
		leftByBlack := full - uint32(inks.sample(pix, 4*i+black))
		for c := range 3 {
			leftByInk := full - uint32(inks.sample(pix, 4*i+c))
			light := (leftByInk*leftByBlack + full/2) / full
			inks.setSample(pix, 3*i+c, uint16(light))
		}
	}
	rgb := *inks
	rgb.Layout = Layout{Color: RGB, Depth: inks.Depth}
	rgb.Frames = []Frame{{Pix: pix[:rgb.Height*rgb.stride()]}}
	return &rgb
}

// dropCMYKProfile removes the profile of an image that was CMYK, which does not
// describe RGB, and says so.
func (d *decoder) dropCMYKProfile(m *Image) {
	m.Meta = m.Meta.without("iCCP")
	d.note(NoteInexact, "converted CMYK to RGB without its colour profile, so the colours may differ from print")
}
