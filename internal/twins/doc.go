// Package twins tests --link=go against C++. Each fixture in testdata/twins is a
// dialect that is built twice: from mlir-tblgen's C++, and with --link=go.
//
// A fixture's .mlir files are split at "// -----". Both builds must refuse, at the
// same place, the parts that contain "// refused". For any other they must print
// the same text, write the same bytecode and leave the same IR after each pass.
//
// "go test" compares the Go build with what the C++ one answered before, which is
// in twin.txt. "make twins" builds the C++ and asks it again, and with UPDATE=1
// records its answers.
//
// The fixture "transforms" is no dialect, but the twin of packages convert and
// analysis. "make corpus-analysis" compares the analyses on any folder of IR.
package twins

//go:generate go generate ../../testdata/twins/forms
//go:generate go generate ../../testdata/twins/kit
//go:generate go generate ../../testdata/twins/rules
