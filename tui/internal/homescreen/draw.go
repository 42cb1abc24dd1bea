package homescreen

import (
	"fmt"
	"strings"

	"github.com/ckalab/ckalab/internal/i18n"
	"github.com/ckalab/ckalab/tui/internal/brief"
	"github.com/ckalab/ckalab/tui/internal/text"
	"github.com/ckalab/ckalab/tui/internal/ui"
)

var minutes = i18n.Text{EN: "{0} min", KO: "{0}분"}

// Draw implements ui.Screen. The preview is beside the list, or under it where that would be cramped.
func (s *Screen) Draw(width, height int) text.Frame {
	listWidth, listHeight := width, height-1
	var beside, below []text.Line
	switch {
	case width >= 110:
		listWidth = min(width/2, 84)
		beside = s.preview(width-listWidth, listHeight)
	case height >= 22:
		below = s.preview(width, max(height/4, 6))
		listHeight -= len(below)
	}
	lines := make([]text.Line, len(s.rows))
	for i, r := range s.rows {
		if lines[i] = s.line(r, listWidth-text.BoxWidth); i == s.cursor {
			lines[i] = lines[i].Restyle(text.Selected)
		}
	}
	if len(lines) == 0 {
		lines = text.Faint.Lines(s.App.Say(i18n.Text{EN: "No lab matches.", KO: "일치하는 랩이 없습니다."}), listWidth-text.BoxWidth)
	}
	if s.follow {
		s.follow = false
		s.scroll.Reveal(max(s.cursor-2, 0), s.cursor+1, listHeight-text.BoxHeight)
	}
	frame := text.Frame{Lines: []text.Line{s.header(width)}}
	box := text.Box{Title: text.Heading.Line(s.App.Say(i18n.Text{EN: "Labs", KO: "랩"})), Focused: true, Scroll: &s.scroll}
	if s.searching {
		label := text.Heading.Line(s.App.Say(i18n.Text{EN: "Search: ", KO: "검색: "}))
		box.Title = label.Add(text.Plain.Of(s.query.Text()))
		frame.Cursor = &text.Point{X: min(3+label.Width()+text.Plain.Line(s.query.Text()[:s.query.Cursor()]).Width(), listWidth-3), Y: 1}
	}
	list := box.Around(s.scroll.Window(lines, listHeight-text.BoxHeight), listWidth, listHeight)
	frame.Lines = append(append(frame.Lines, text.Beside(list, beside)...), below...)
	return frame
}

func countDone(items []*item) (done int) {
	for _, it := range items {
		if it.done() {
			done++
		}
	}
	return done
}

func (s *Screen) header(width int) text.Line {
	done := countDone(s.items)
	right := text.Bar(text.Good, float64(done)/float64(max(len(s.items), 1)), min(width/6, 24))
	right = right.Add(text.Faint.Of(" " + s.App.Say(i18n.Text{EN: "{0}/{1} done", KO: "{0}/{1} 완료"}, done, len(s.items)) + " "))
	return ui.Header(s.App.Say(i18n.Text{EN: "Learn Kubernetes scheduling", KO: "쿠버네티스 스케줄링 배우기"}), right, width)
}

func (s *Screen) line(r row, width int) text.Line {
	lang := s.App.Lang()
	switch {
	case r.topic != nil:
		return text.Spread(text.Heading.Line(r.topic[0].heading(lang)), text.Faint.Line(fmt.Sprint(countDone(r.topic), "/", len(r.topic), " ")), width)
	case r.activity != nil:
		return text.Spread(text.Line{text.Accent.Of(" ▸ "), text.Strong.Of(r.activity.Title.In(lang))}, text.Faint.Line(r.activity.Key+" "), width)
	case r.resume:
		verb := i18n.Text{EN: "Start", KO: "시작하기"}
		if r.item.recency > 0 {
			verb = i18n.Text{EN: "Continue", KO: "이어서 하기"}
		}
		return text.Spread(text.Line{text.Accent.Of(" ▸ "), text.Strong.Of(verb.In(lang) + ": "), text.Plain.Of(r.item.lab.Title.In(lang))}, text.Faint.Line("c "), width)
	case r.item == nil:
		return nil
	}
	it, mark, steps := r.item, text.Faint.Of(" ○ "), ""
	switch {
	case it.done():
		mark = text.Good.Bolder().Of(" ✓ ")
	case it.recency > 0 && it.passed() == 0:
		mark = text.Warning.Of(" ◐ ")
	case it.recency > 0:
		mark, steps = text.Warning.Of(" ◐ "), fmt.Sprint(it.passed(), "/", len(it.lab.Steps), "  ")
	}
	length := text.Faint.Line(minutes.In(lang, it.lab.Minutes) + " ")
	left := text.Line{mark, text.Plain.Of(it.lab.Title.In(lang))}
	right := text.Line{text.Warning.Of(steps), text.Space(7 - length.Width())}.Add(length...)
	// The names make a column, as far left as leaves room for the usual ones.
	const nameWidth, rightWidth = 22, 13
	if named := left.Fit(max(left.Width(), min(width-nameWidth-rightWidth-2, 44))).Add(text.Faint.Of("  " + it.Name)); named.Width()+right.Width() < width {
		left = named
	}
	return text.Spread(left, right, width)
}

func (s *Screen) preview(width, height int) []text.Line {
	var box text.Box
	var content ui.Content = func(string, int) []text.Line { return nil }
	switch lang := s.App.Lang(); {
	case s.cursor < 0:
	case s.rows[s.cursor].item != nil:
		it := s.rows[s.cursor].item
		box.Title = text.Strong.Line(it.lab.Title.In(lang))
		box.Foot = text.Faint.Line("ckalab start " + it.Name)
		box.Note = text.Faint.Line(i18n.Text{EN: "steps {0} · {1}", KO: "{0}단계 · {1}"}.In(lang, len(it.lab.Steps), minutes.In(lang, it.lab.Minutes)))
		if content = brief.Prose(it.lab.Lesson); strings.TrimSpace(it.lab.Lesson.In(lang)) == "" && len(it.lab.Steps) > 0 {
			content = brief.Prose(it.lab.Steps[0].Task)
		}
	default:
		activity := s.rows[s.cursor].activity
		box.Title = text.Strong.Line(activity.Title.In(lang))
		content = func(lang string, width int) []text.Line { return text.Plain.Lines(activity.About.In(lang), width) }
	}
	lines := s.about.Of(content, s.App.Lang(), min(width-text.BoxWidth, 100))
	inner := height - text.BoxHeight
	if inner < 10 {
		lines = brief.Tighten(lines)
	}
	if len(lines) > inner {
		lines = append(lines[:inner-1:inner-1], lines[inner-1].Add(text.Faint.Of(" …")))
	}
	return box.Around(lines, width, height)
}
