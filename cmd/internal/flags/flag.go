package flags

import (
	"github.com/urfave/cli/v2"

	"example.com/scramble/cmd/internal/failure"
)

// A Flag is a flag that is being declared.
type Flag struct {
	name, usage string
	aliases     []string
	readFirst   bool

	field    any      // a pointer to the field that it is bound to
	declared cli.Flag // the flag as urfave/cli knows it

	// read fills in the field, if the flag is given. It is nil where urfave/cli does so.
	read func(line *cli.Context) error
}

// Short gives the flag a name of one letter too.
func (f *Flag) Short(letter string) *Flag {
	f.aliases = append(f.aliases, letter)
	return f
}

// ReadFirst is for a flag that sets the limit of another. Otherwise flags are read in
// the order in which they are declared.
func (f *Flag) ReadFirst() *Flag {
	f.readFirst = true
	return f
}

// Toggle binds a flag that takes no value.
func (f *Flag) Toggle(field *bool) {
	f.field = field
	f.declared = &cli.BoolFlag{
		Name:               f.name,
		Aliases:            f.aliases,
		Usage:              f.usage,
		Destination:        field,
		DisableDefaultText: true,
	}
}

// Text binds a flag that takes any text. An empty value is refused, so an empty field
// means that the flag was not given.
func (f *Flag) Text(field *string) {
	bind(f, field, func(text string) (string, error) { return text, nil })
}

// An optionalFlag may end the command line without its value.
type optionalFlag struct{ *cli.StringFlag }

// noValue is the value of an optionalFlag that was given none. No real argument can
// hold a NUL.
const noValue = "\x00"

// OptionalText is like [Flag.Text], but the flag may also be the last argument and
// have no value. That sets bare.
func (f *Flag) OptionalText(field *string, bare *bool) {
	bind(f, field, func(text string) (string, error) {
		if text == noValue {
			*bare = true
			return "", nil
		}
		return text, nil
	})
	f.declared = optionalFlag{f.declared.(*cli.StringFlag)}
}

// Texts binds a flag that may be repeated.
func (f *Flag) Texts(field *[]string) {
	EachParsed(f, field, func(text string) (string, error) { return text, nil })
}

// Parsed binds a flag whose value is read by parse.
func Parsed[T any](f *Flag, field *T, parse func(text string) (T, error)) {
	bind(f, field, func(text string) (T, error) {
		value, err := parse(text)
		if err != nil {
			return value, failure.Usagef("--%s: %v", f.name, err)
		}
		return value, nil
	})
}

// EachParsed binds a flag that may be repeated, and whose values are read by parse.
func EachParsed[T any](f *Flag, field *[]T, parse func(text string) (T, error)) {
	f.field = field
	f.declared = &cli.StringSliceFlag{Name: f.name, Aliases: f.aliases, Usage: f.usage + "; repeatable", KeepSpace: true}
	f.read = func(line *cli.Context) error {
		for _, text := range line.StringSlice(f.name) {
			value, err := parse(text)
			if err != nil {
				return failure.Usagef("--%s: %v", f.name, err)
			}
			*field = append(*field, value)
		}
		return nil
	}
}

// bind ties a flag with a value to its field. To urfave/cli every value is text,
// because its own numbers read 010 as 8 and refuse 5e8.
func bind[T any](f *Flag, field *T, parse func(text string) (T, error)) {
	f.field = field
	f.declared = &cli.StringFlag{Name: f.name, Aliases: f.aliases, Usage: f.usage}
	f.read = func(line *cli.Context) (err error) {
		*field, err = parse(line.String(f.name))
		return err
	}
}
