package kubectl

import (
	"fmt"
	"os"
	"runtime/metrics"
	"time"
)

// maxMemory is the heap that one command may use. A small manifest can need any amount, by using a
// large value under many aliases.
const maxMemory = 512 << 20

// guardMemory ends the process when it passes maxMemory.
func (r *run) guardMemory() {
	heap := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	for range time.Tick(20 * time.Millisecond) {
		if metrics.Read(heap); heap[0].Value.Uint64() > maxMemory {
			fmt.Fprintf(r.streams.ErrOut, "error: stopped: the limit on kubectl's memory is %d MiB\n", maxMemory>>20)
			os.Exit(1)
		}
	}
}
