package plugins

import (
	"fmt"

	utilerrors "k8s.io/apimachinery/pkg/util/errors"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// Errors in a plugin's arguments have paths that start below "args".

func inRange[N int32 | int64](path *field.Path, value, low, high N) field.ErrorList {
	if value < low || value > high {
		return field.ErrorList{field.Invalid(path, value, fmt.Sprintf("not in valid range [%d, %d]", low, high))}
	}
	return nil
}

func flatten(errs ...error) error { return utilerrors.Flatten(utilerrors.NewAggregate(errs)) }
