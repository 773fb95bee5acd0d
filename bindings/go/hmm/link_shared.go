//go:build !hmmstatic

package hmm

// #cgo pkg-config: hmm
import "C"
