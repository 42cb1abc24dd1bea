package tools

// All lists every tool.
func All() []Tool {
	return []Tool{}
}
