//go:build hmmstatic

package hmm

// #cgo pkg-config: hmm-static
import "C"
