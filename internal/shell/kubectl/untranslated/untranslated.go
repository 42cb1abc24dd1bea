// Package untranslated keeps kubectl in English, as it is in the exam, whatever the locale. That also
// spares every start the unpacking of kubectl's translations. Go initialises it before kubectl's own
// packages, because its path sorts first.
package untranslated

import "k8s.io/kubectl/pkg/util/i18n"

func init() {
	_ = i18n.SetLoadTranslationsFunc(func() error { return nil }) // too late, it only costs time
}
