package markdown

import (
	"slices"

	"github.com/yuin/goldmark/ast"

	"github.com/ckalab/ckalab/tui/internal/text"
)

const columnGap = 2

func (d document) table(table ast.Node, width int) (lines []text.Line) {
	var rows [][]text.Line
	for row, style := table.FirstChild(), text.Strong; row != nil; row, style = row.NextSibling(), text.Plain {
		var cells []text.Line
		for cell := row.FirstChild(); cell != nil; cell = cell.NextSibling() {
			cells = append(cells, slices.Concat(d.inline(cell, style, []text.Line{nil})...))
		}
		rows = append(rows, cells)
	}
	widths, total := columnWidths(rows, width)
	for i, cells := range rows {
		var blocks [][]text.Line
		for x, cell := range cells[:min(len(cells), len(widths))] {
			block := cell.Wrap(widths[x])
			if x < len(widths)-1 {
				block[0] = block[0].Fit(widths[x] + columnGap)
			}
			blocks = append(blocks, block)
		}
		if lines = append(lines, text.Beside(blocks...)...); i == 0 {
			lines = append(lines, text.Line{text.Faint.Repeat("─", min(total, width))})
		}
	}
	return lines
}

// columnWidths narrows the widest column until the table fits.
func columnWidths(rows [][]text.Line, room int) (widths []int, total int) {
	widths = make([]int, len(rows[0]))
	total = columnGap * (len(widths) - 1)
	for x := range widths {
		for _, cells := range rows {
			if x < len(cells) {
				widths[x] = max(widths[x], min(cells[x].Width(), room))
			}
		}
		total += widths[x]
	}
	for ; total > room && slices.Max(widths) > 2; total-- {
		widths[slices.Index(widths, slices.Max(widths))]--
	}
	return widths, total
}
