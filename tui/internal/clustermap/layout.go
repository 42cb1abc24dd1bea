package clustermap

import (
	"slices"

	"github.com/ckalab/ckalab/internal/i18n"
	"github.com/ckalab/ckalab/tui/internal/scene"
	"github.com/ckalab/ckalab/tui/internal/text"
)

// detail is how much is said of each node. The map uses the most that fits.
type detail int

const (
	namedCards detail = iota
	groupedCards
	rows
	bareRows // with no gauges, and only the labels that have changed
	letters
)

const (
	minCardWidth = 30
	maxCardWidth = 52
	minRowWidth  = 36
	columnGap    = 2
)

var (
	nothingWaits = i18n.Text{EN: "none", KO: "없음"}
	noNodes      = i18n.Text{EN: "The cluster has no nodes.", KO: "클러스터에 노드가 없습니다."}
	systemPods   = i18n.Text{EN: "{0} system pods", KO: "시스템 파드 {0}개"}
)

// drawing is all that a layout depends on.
type drawing struct {
	scene      *scene.Scene
	lang       string
	width      int
	showSystem bool
	owners     owners
	// limit, unless 0, is the height past which no more cards are drawn, since they will not be used.
	limit int
	// chartExtra is how many rows each plot has beyond its first.
	chartExtra int
}

// fit is the fullest layout that is no taller than height, or else the shortest.
func (d drawing) fit(height int) (c canvas) {
	d.limit = height
	for level := namedCards; level <= letters; level++ {
		// Letters say little, so they are for saving more than a page of scrolling.
		if level == letters && len(c.lines) <= 2*height {
			break
		}
		if c = d.layout(level); len(c.lines) <= height {
			if plots := 2 * len(d.scene.Scalers); plots > 0 {
				d.chartExtra = min((height-len(c.lines))/plots, 3)
				c = d.layout(level)
			}
			break
		}
	}
	return c
}

func (d drawing) layout(level detail) (c canvas) {
	d.lane(&c, level)
	for _, runaway := range d.scene.Runaways {
		c.add(text.Bad.Line(runaway).Hang(text.Bad.Line("✗ "), d.width)...)
	}
	for _, scaler := range d.scene.Scalers {
		c.add(chart(scaler, d.lang, min(d.width, maxChartWidth), 1+d.chartExtra)...)
	}
	switch {
	case len(d.scene.Nodes) == 0:
		c.add(text.Faint.Lines(noNodes.In(d.lang), d.width)...)
	case level <= groupedCards:
		d.cards(&c, level)
	case level == rows:
		d.columns(&c, minRowWidth, d.row)
	case level == bareRows:
		d.columns(&c, minRowWidth, d.bareRow)
	default:
		d.lettered(&c)
	}
	return c
}

func (d drawing) lane(c *canvas, level detail) {
	pods, _ := d.shown(d.scene.Waiting)
	title := text.Faint.Line("Pending  ")
	if slices.ContainsFunc(pods, func(p *scene.Pod) bool { return p.Change != scene.Gone }) {
		title = text.Warning.Bolder().Line("Pending  ")
	}
	chips := d.owners.grouped(nil, pods)
	switch {
	case len(pods) == 0:
		chips = []chip{{line: text.Faint.Line(nothingWaits.In(d.lang))}}
	case level == namedCards:
		chips = d.owners.named(nil, pods, d.width-1)
	}
	c.flow(title, chips, 2, 1, d.width)
}

// shown leaves out the system's pods, unless they are asked for or have changed.
func (d drawing) shown(all []scene.Pod) (pods []*scene.Pod, hidden int) {
	for i, pod := range all {
		if pod.System && !d.showSystem && pod.Change == scene.Same {
			hidden++
		} else {
			pods = append(pods, &all[i])
		}
	}
	return pods, hidden
}

func name(node *scene.Node) chip {
	sign, style := changed(node.Change, text.Strong)
	if node.Change == scene.Gone {
		return chip{line: text.Line{sign, style.Of(node.Name)}}
	}
	return chip{line: text.Line{sign, style.Of(node.Name)}, target: Target{Node: node}}
}

func (d drawing) cards(c *canvas, level detail) {
	columns := min(max((d.width+1)/(minCardWidth+1), 1), len(d.scene.Nodes))
	width := min((d.width+1)/columns-1, maxCardWidth)
	for nodes := range slices.Chunk(d.scene.Nodes, columns) {
		cards, height := make([]canvas, len(nodes)), 0
		for i := range nodes {
			cards[i] = d.cardBody(&nodes[i], level, width-text.BoxWidth)
			height = max(height, len(cards[i].lines))
		}
		for i := range nodes {
			title := name(&nodes[i])
			box := text.Box{Title: title.line, Note: text.Accent.Line(nodes[i].Zone)}
			if _, hidden := d.shown(nodes[i].Pods); hidden > 0 {
				box.Foot = text.Faint.Line(systemPods.In(d.lang, hidden))
			}
			card := canvas{lines: box.Around(cards[i].lines, width, height+text.BoxHeight)}
			if title.target.Node != nil {
				card.spots = []spot{{title.target, 3, 0, min(title.line.Width(), width-6)}}
			}
			card.adopt(cards[i].spots, 2, 1)
			cards[i] = card
		}
		if c.row(cards, width+1); d.limit > 0 && len(c.lines) > d.limit {
			return
		}
	}
}

func (d drawing) cardBody(node *scene.Node, level detail, width int) (c canvas) {
	if node.Change != scene.Gone {
		cpu, memory := cores(node.CPU), gibibytes(node.Memory)
		bar := width - 5 - max(len(cpu), len(memory), 9)
		c.add(text.Spread(text.Faint.Line("cpu ").Add(gauge(node.CPU, bar)...), text.Faint.Line(cpu), width))
		c.add(text.Spread(text.Faint.Line("mem ").Add(gauge(node.Memory, bar)...), text.Faint.Line(memory), width))
	}
	c.flow(nil, facts(node, width), 2, 0, width)
	pods, _ := d.shown(node.Pods)
	if level == namedCards {
		c.flow(nil, d.owners.named(node, pods, width), 2, 0, width)
	} else {
		c.flow(nil, d.owners.grouped(node, pods), 2, 0, width)
	}
	return c
}

func facts(node *scene.Node, width int) []chip {
	return slices.Concat(
		tags(node.Troubles, "✗ ", text.Bad.Bolder(), width),
		tags(node.Taints, "⊘ ", text.Warning, width),
		tags(node.Labels, "", text.Code, width),
	)
}

// columns deals the nodes into as many columns as fit, in order down each.
func (d drawing) columns(c *canvas, minWidth int, draw func(node *scene.Node, width int) canvas) {
	count := min(max((d.width+columnGap)/(minWidth+columnGap), 1), len(d.scene.Nodes))
	width := (d.width+columnGap)/count - columnGap
	var columns []canvas
	for nodes := range slices.Chunk(d.scene.Nodes, (len(d.scene.Nodes)+count-1)/count) {
		var column canvas
		for i := range nodes {
			column.stack(draw(&nodes[i], width))
		}
		columns = append(columns, column)
	}
	c.row(columns, width+columnGap)
}

func (d drawing) row(node *scene.Node, width int) (c canvas) {
	title := name(node)
	title.line = title.line.Clip(width)
	c.add(nil)
	c.put(title)
	bar := min(max((width-len("controlplane cpu  mem "))/2, 3), 10)
	bars := slices.Concat(text.Faint.Line("cpu "), gauge(node.CPU, bar), text.Faint.Line(" mem "), gauge(node.Memory, bar))
	if node.Change != scene.Gone && title.line.Width()+bars.Width() < width {
		c.lines[0] = text.Spread(c.lines[0], bars, width)
	}
	chips := facts(node, width-1)
	if node.Zone != "" {
		chips = append(chips, chip{line: text.Accent.Line(node.Zone)})
	}
	pods, _ := d.shown(node.Pods)
	c.flow(text.Line{text.Space(1)}, append(chips, d.owners.grouped(node, pods)...), 2, 1, width)
	return c
}

func (d drawing) bareRow(node *scene.Node, width int) (c canvas) {
	bare := *node
	bare.Labels = slices.DeleteFunc(slices.Clone(node.Labels), func(tag scene.Tag) bool { return tag.Change == scene.Same })
	pods, _ := d.shown(node.Pods)
	c.flow(nil, slices.Concat([]chip{name(node)}, facts(&bare, width-1), d.owners.grouped(node, pods)), 1, 1, width)
	return c
}
