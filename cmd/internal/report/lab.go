package report

import (
	"context"
	"math"
	"math/rand/v2"
	"sync"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
	"example.com/scramble/permute/analysis"
	"example.com/scramble/permute/envelope"
)

// A cipher is one of the schemes and baselines that are compared.
type cipher struct {
	name      string
	scheme    permute.Scheme
	indexes   func(permute.Key) []int // for a baseline: out[i] = in[indexes[i]]
	scrambled *imgio.Image
}

// A lab holds the image and the ciphers. Its steps keep their first error and go
// on with the plain image, so that an experiment reads as its description does.
type lab struct {
	ctx           context.Context
	plain         *imgio.Image
	key, nearKey  permute.Key
	ciphers       []*cipher
	base, diffuse *cipher // the default, alone and with diffuse
	critical      analysis.Critical

	mu    sync.Mutex
	first error
}

const alpha = 0.05

func newLab(ctx context.Context, plain *imgio.Image, seed string) (*lab, error) {
	near := []rune(seed)
	if len(near) == 0 {
		near = []rune{0}
	}
	near[len(near)-1] ^= 1
	l := &lab{ctx: ctx, plain: plain, key: permute.NewKey(seed), nearKey: permute.NewKey(string(near))}
	l.critical = analysis.CriticalValues(l.pixels(), 8, alpha)
	for _, c := range [][2]string{{"blocks", "blocks"}, {"board", "board"}, {"default", "default"}, {"default + xor", "default,xor"}, {"default + diffuse", "default,diffuse"}} {
		l.ciphers = append(l.ciphers, &cipher{name: c[0], scheme: l.scheme(c[1])})
	}
	l.base, l.diffuse = l.ciphers[2], l.ciphers[4]
	l.ciphers = append(l.ciphers, &cipher{name: "Arnold's cat map", indexes: l.catMap}, &cipher{name: "uniform shuffle", indexes: l.shuffle})
	for _, c := range l.ciphers {
		c.scrambled = l.encrypt(c, plain, l.key)
	}
	return l, l.err()
}

func (l *lab) pixels() int { return l.plain.Width * l.plain.Height }

func (l *lab) fail(err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.first == nil {
		l.first = err
	}
}

func (l *lab) err() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.first
}

func (l *lab) image(m *imgio.Image, err error) *imgio.Image {
	if err != nil {
		l.fail(err)
		return l.plain
	}
	return m
}

func (l *lab) scheme(text string) permute.Scheme {
	s, err := permute.ParseScheme(text)
	l.fail(err)
	return s
}

const catMapRounds = 10

// catMap is (x, y) → (x + y, x + 2y), written as two shears so that it also
// serves an image that is not square.
func (l *lab) catMap(permute.Key) []int {
	w, h, indexes := l.plain.Width, l.plain.Height, make([]int, l.pixels())
	for i := range indexes {
		x, y := i%w, i/w
		for range catMapRounds {
			x = (x + y) % w
			y = (x + y) % h
		}
		indexes[y*w+x] = i
	}
	return indexes
}

func (l *lab) shuffle(key permute.Key) []int {
	return rand.New(rand.NewChaCha8(key.Subkey("report shuffle"))).Perm(l.pixels())
}

func (l *lab) encrypt(c *cipher, m *imgio.Image, key permute.Key) *imgio.Image {
	if c.indexes == nil {
		return l.image(envelope.Apply(l.ctx, m, key, c.scheme))
	}
	indexes := c.indexes(key)
	return rearranged(m, func(i int) int { return indexes[i] })
}

func (l *lab) decrypt(c *cipher, m *imgio.Image, key permute.Key) *imgio.Image {
	return l.image(envelope.Invert(l.ctx, m, key, c.scheme))
}

func rearranged(m *imgio.Image, source func(int) int) *imgio.Image {
	out, size := m.Clone(), m.PixelSize()
	for i := range m.Width * m.Height {
		copy(out.Pix()[i*size:][:size], m.Pix()[source(i)*size:])
	}
	return out
}

// mean averages a statistic over the channels.
func mean[T any](channels []T, of func(T) analysis.Value) (sum analysis.Value) {
	for _, c := range channels {
		sum += of(c)
	}
	return sum / analysis.Value(len(channels))
}

func (l *lab) compare(a, b *imgio.Image) []analysis.Difference {
	differences, err := analysis.Compare(a, b)
	l.fail(err)
	return differences
}

// psnr is of the mean squared error over all channels.
func (l *lab) psnr(m *imgio.Image) analysis.Value {
	mse := mean(l.compare(l.plain, m), func(d analysis.Difference) analysis.Value { return d.MSE })
	return analysis.Value(10 * math.Log10(255*255/float64(mse)))
}

func (l *lab) ssim(m *imgio.Image) analysis.Value {
	values, err := analysis.SSIM(l.plain, m)
	l.fail(err)
	return mean(values, func(v analysis.Value) analysis.Value { return v })
}

// correlations returns the horizontal, vertical, diagonal and knight's-move
// correlation, and the largest of them in size.
func correlations(channels []analysis.Channel) (list [4]analysis.Value, worst analysis.Value) {
	for i := range list {
		list[i] = mean(channels, func(c analysis.Channel) analysis.Value {
			return [4]analysis.Value{c.Correlation.Horizontal, c.Correlation.Vertical, c.Correlation.Diagonal, c.Correlation.Knight}[i]
		})
		worst = max(worst, list[i], -list[i])
	}
	return list, worst
}
