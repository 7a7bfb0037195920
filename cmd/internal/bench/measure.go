package main

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
)

// outputs are the files that timed commands write. They are removed before each
// run, so that each run writes a new file.
var outputs = []string{"out.png", "out.jpg", "out.bin"}

func run(command ...string) {
	out, err := exec.Command(command[0], command[1:]...).CombinedOutput()
	if err != nil {
		log.Fatalf("%s: %v\n%s", command, err, out)
	}
}

// ours returns a command line of scramble that writes out.png.
func ours(verb, input string) string { return oursTo("out.png", verb, input) }

func oursTo(output, verb, input string) string {
	return commandLine("./scramble", output, verb, input)
}

// commandLine is for any build of scramble.
func commandLine(program, output, verb, input string) string {
	return fmt.Sprintf("%s %s %s -q --seed 42 -o %s", program, verb, input, output)
}

// race returns each command's median time in seconds. The commands take turns,
// round after round, so that a busy spell on the machine slows all alike.
func race(rounds, runsPerRound int, commands ...string) map[string]float64 {
	log.Print(commands[0])
	run("sync") // or writing back earlier files would share the cores
	hyperfine := []string{
		"hyperfine", "-N", "--runs=" + strconv.Itoa(runsPerRound),
		"--prepare=rm -f " + strings.Join(outputs, " "), "--export-json=time.json",
	}

	times := map[string][]float64{}
	for range rounds {
		run(slices.Concat(hyperfine, commands)...)
		var round struct{ Results []struct{ Times []float64 } }
		check(json.Unmarshal(must(os.ReadFile("time.json")), &round))
		for i, command := range commands {
			times[command] = append(times[command], round.Results[i].Times...)
		}
	}

	medians := map[string]float64{}
	for command, seconds := range times {
		medians[command] = median(seconds)
	}
	return medians
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// timeAndPeak runs a command once, and returns its time and the most memory that it held.
func timeAndPeak(command string) (seconds, megabytes float64) {
	for _, name := range outputs {
		_ = os.Remove(name) // it may not exist
	}
	run(append([]string{"time", "-f", "%e %M", "-o", "memory.txt"}, strings.Fields(command)...)...)
	var kibibytes float64
	must(fmt.Sscan(string(must(os.ReadFile("memory.txt"))), &seconds, &kibibytes))
	return seconds, kibibytes * 1024 / 1e6
}

func peakMB(command string) float64 {
	_, megabytes := timeAndPeak(command)
	return megabytes
}

func fileMB(name string) float64 { return float64(must(os.Stat(name)).Size()) / 1e6 }

// printHeadings begins a Markdown table.
func printHeadings(headings ...string) {
	fmt.Println("|", strings.Join(headings, " | "), "|")
	fmt.Println(strings.Repeat("|---", len(headings)) + "|")
}
