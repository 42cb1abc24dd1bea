//go:build unix

package tui_test

import (
	"flag"
	"fmt"
	"html"
	"image/color"
	"os"
	"strings"
	"testing"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/vt"
)

var capture = flag.Bool("capture", false, "rewrite the README's picture")

// TestCapture plays the scene of the README's picture, and with -capture saves the screen.
func TestCapture(t *testing.T) {
	term := newComputer(t).start(132, 40, "start", "taints").shows(prompt)
	term.run("answer controlplane").run("kubectl taint node node01 team=data:NoSchedule")
	term.press(paste("kubectl apply -f - <<EOF\n"+etl+"EOF\n"), enter).shows("Step 4 of 6")
	term.press(paste(strings.Replace(warehouse, "kubectl apply -f - ", "cat > warehouse.yaml ", 1)), enter).run("clear").lacks("EOF")
	term.run("grep -B1 -A1 tolerations warehouse.yaml").shows("containers:").hasLine(prompt)
	term.run("kubectl apply -f warehouse.yaml").shows("warehouse created").hasLine(prompt)
	term.run("kubectl get pods -o wide").shows("NOMINATED", "✗ ", "node02").hasLine(prompt)
	if !*capture {
		return
	}
	term.mu.Lock()
	defer term.mu.Unlock()
	if err := os.WriteFile("../docs/capture.svg", []byte(svg(term.screen)), 0o644); err != nil {
		t.Fatal(err)
	}
}

const (
	cellWidth, cellHeight, margin = 9, 19, 12
	paper, ink                    = "#17181c", "#dcdfe4"
)

// strokes draws borders as paths, since fonts leave gaps between their glyphs.
var strokes = map[string]string{
	"─": "m0 9.5h9", "━": "m0 9.5h9", "│": "m4.5 0v19", "▎": "m1.5 0v19",
	"╭": "m9 9.5q-4.5 0-4.5 4.5v5", "╮": "m0 9.5q4.5 0 4.5 4.5v5", "╰": "m9 9.5q-4.5 0-4.5-4.5v-5", "╯": "m0 9.5q4.5 0 4.5-4.5v-5",
}

func svg(screen *vt.Emulator) string {
	var b strings.Builder
	width, height := screen.Width()*cellWidth+2*margin, screen.Height()*cellHeight+2*margin
	fmt.Fprintf(&b, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" font-family="Menlo,Consolas,'DejaVu Sans Mono',monospace" font-size="15">`+"\n", width, height)
	fmt.Fprintf(&b, `<rect width="%d" height="%d" rx="8" fill="%s"/>`+"\n", width, height, paper)
	for y := range screen.Height() {
		for x := 0; x < screen.Width(); {
			first, cells := screen.CellAt(x, y), []string(nil)
			for ; x < screen.Width() && alike(first, screen.CellAt(x, y)); x++ {
				cells = append(cells, screen.CellAt(x, y).Content)
			}
			writeRun(&b, first.Style, cells, margin+(x-len(cells))*cellWidth, margin+y*cellHeight)
		}
	}
	return b.String() + "</svg>\n"
}

// alike keeps words apart, each to be placed on its own cells whatever the font.
func alike(a, b *uv.Cell) bool {
	return a.Style.Equal(&b.Style) && (strokes[a.Content] == "") == (strokes[b.Content] == "") && (a.Content == " ") == (b.Content == " ")
}

func writeRun(b *strings.Builder, style uv.Style, cells []string, x, y int) {
	fill, weight, thickness, path := hex(style.Fg), "normal", 1, ""
	if style.Attrs&uv.AttrBold != 0 {
		weight = "bold"
	}
	if cells[0] == "━" || cells[0] == "▎" {
		thickness = 2
	}
	if style.Attrs&uv.AttrReverse != 0 {
		fmt.Fprintf(b, `<rect x="%d" y="%d" width="%d" height="%d" fill="%s"/>`+"\n", x, y, len(cells)*cellWidth, cellHeight, fill)
		fill = paper
	}
	for i, cell := range cells {
		if stroke := strokes[cell]; stroke != "" {
			path += fmt.Sprintf("M%d %d%s", x+i*cellWidth, y, stroke)
		}
	}
	if path != "" {
		fmt.Fprintf(b, `<path d="%s" fill="none" stroke="%s" stroke-width="%d"/>`+"\n", path, fill, thickness)
	} else if word := strings.TrimSpace(strings.Join(cells, "")); word != "" {
		fmt.Fprintf(b, `<text x="%d" y="%d" textLength="%d" fill="%s" font-weight="%s">%s</text>`+"\n", x, y+14, len(cells)*cellWidth, fill, weight, html.EscapeString(word))
	}
}

func hex(c color.Color) string {
	if c == nil {
		return ink
	}
	r, g, b, _ := c.RGBA()
	return fmt.Sprintf("#%02x%02x%02x", r>>8, g>>8, b>>8)
}
