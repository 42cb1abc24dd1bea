// Package markdown lays out a lab's Markdown as lines of a given width.
package markdown

import (
	"fmt"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	tables "github.com/yuin/goldmark/extension/ast"
	source "github.com/yuin/goldmark/text"

	"github.com/ckalab/ckalab/tui/internal/text"
)

// minWidth keeps deep nesting from leaving no room.
const minWidth = 8

// Render lays out markdown. HTML is shown as it is written, since <name> is usually a placeholder.
func Render(markdown string, width int) []text.Line {
	d := document(markdown)
	parser := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser()
	return d.blocks(parser.Parse(source.NewReader(d)), width, true)
}

// document is the source that the nodes point into.
type document []byte

func (d document) blocks(parent ast.Node, width int, spaced bool) (lines []text.Line) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		if spaced && len(lines) > 0 {
			lines = append(lines, nil)
		}
		lines = append(lines, d.block(node, max(width, minWidth))...)
	}
	return lines
}

func (d document) block(node ast.Node, width int) (lines []text.Line) {
	switch node := node.(type) {
	case *ast.Heading:
		return d.paragraph(node, text.Heading, width)
	case *ast.FencedCodeBlock, *ast.CodeBlock:
		indent := text.Line{text.Space(2)}
		return text.Indent(d.verbatim(node, text.Code, width-2), indent, indent)
	case *ast.HTMLBlock:
		return d.verbatim(node, text.Plain, width)
	case *ast.Blockquote:
		bar := text.Faint.Line("│ ")
		return text.Indent(d.blocks(node, width-2, true), bar, bar)
	case *ast.ThematicBreak:
		return []text.Line{{text.Faint.Repeat("─", width)}}
	case *ast.List:
		return d.list(node, width)
	case *tables.Table:
		return d.table(node, width)
	}
	return d.paragraph(node, text.Plain, width)
}

func (d document) paragraph(node ast.Node, style text.Style, width int) (lines []text.Line) {
	for _, line := range d.inline(node, style, []text.Line{nil}) {
		lines = append(lines, line.Wrap(width)...)
	}
	return lines
}

func (d document) verbatim(node ast.Node, style text.Style, width int) (lines []text.Line) {
	for i := range node.Lines().Len() {
		segment := node.Lines().At(i)
		line := text.ExpandTabs(strings.TrimRight(string(segment.Value(d)), "\r\n"))
		lines = append(lines, style.Line(line).Break(width)...)
	}
	return lines
}

func (d document) list(list *ast.List, width int) (lines []text.Line) {
	number := list.Start
	for item := list.FirstChild(); item != nil; item = item.NextSibling() {
		marker := text.Accent.Line("• ")
		if list.IsOrdered() {
			marker = text.Accent.Line(fmt.Sprint(number, ". "))
			number++
		}
		if !list.IsTight && len(lines) > 0 {
			lines = append(lines, nil)
		}
		body := d.blocks(item, width-marker.Width(), !list.IsTight)
		lines = append(lines, text.Indent(body, marker, text.Line{text.Space(marker.Width())})...)
	}
	return lines
}
