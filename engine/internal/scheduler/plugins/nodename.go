package plugins

// A pod with a nodeName never reaches a scheduler, so this filter has nothing to turn down.
var nodeName = &Definition{Name: "NodeName", Points: Filter, New: fixed(Hooks{})}
