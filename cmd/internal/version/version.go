// Package version says which release of the program this is.
package version

import "runtime/debug"

// released is set by the release script.
var released string

// String returns the version from the release script or from "go install".
func String() string {
	if released != "" {
		return released
	}
	build, ok := debug.ReadBuildInfo()
	if !ok || build.Main.Version == "" || build.Main.Version == "(devel)" {
		return "devel"
	}
	return build.Main.Version
}
