// Package lab runs the experiments by which image ciphers are judged.
package lab
