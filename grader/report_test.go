package grader_test

import (
	"encoding/json"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/ckalab/ckalab/grader"
)

func TestAReportReadsBackAsItWasSaved(t *testing.T) {
	want := grader.Report{Possible: 1, Results: []grader.Result{{
		Check:   "rule",
		Status:  grader.StatusFailed,
		Label:   grader.Message{Text: grader.Text{"en": "It has a rule", "ko": "규칙이 있음"}},
		Message: grader.Message{ID: "scheduled", Args: []string{"pod/web"}},
	}}}
	data, err := json.Marshal(want)
	if err != nil {
		t.Fatal(err)
	}
	var got grader.Report
	if err := json.Unmarshal(data, &got); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
