package attack

import "example.com/scramble/imgio"

// This file makes the likeliest picture from a cipher that encrypts several values alike.

// A preimage is the values that a plain sample may have.
type preimage struct {
	least, most byte
	count       uint16
}

// add takes the values in rising order.
func (p *preimage) add(value byte) {
	if p.count == 0 {
		p.least = value
	}
	p.most = value
	p.count++
}

// nearestTo returns one of the values. Of a range, such as lost low bits leave, that is its middle.
func (p preimage) nearestTo(guess int) byte {
	middle := (int(p.least) + int(p.most) + 1) / 2
	switch {
	case int(p.most-p.least)+1 == int(p.count):
		return byte(middle)
	case guess >= middle:
		return p.most
	}
	return p.least
}

type preimages []preimage

// nearest decides each sample by those of its four neighbours that are certain or already decided.
func (all preimages) nearest(like *imgio.Image) (plain []byte, inDoubt int) {
	if all == nil {
		return nil, 0
	}
	across := like.PixelSize()
	down := across * like.Width
	plain = make([]byte, len(all))
	for i, p := range all {
		if p.count == 1 {
			plain[i] = p.least
			continue
		}
		inDoubt++
		sum, known := 0, 0
		for _, j := range [...]int{i - across, i - down, i + across, i + down} {
			switch {
			case j < 0 || j >= len(all):
			case j < i:
				sum, known = sum+int(plain[j]), known+1
			case all[j].count == 1:
				sum, known = sum+int(all[j].least), known+1
			}
		}
		guess := 0xff // With nothing to go by, it is paper.
		if known > 0 {
			guess = sum / known
		}
		plain[i] = p.nearestTo(guess)
	}
	return plain, inDoubt
}
