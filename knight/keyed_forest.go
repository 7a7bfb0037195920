// Frozen: this file decides which edges between tiles are kept. See "Tiles" in
// docs/format.md.

package knight

// A forest keeps disjoint sets of numbers (union-find). Each set is a tree.
// Entry i is the parent of i, and a root is its own parent.
type forest []int32

// newForest puts each number from 0 to n-1 in a set of its own.
func newForest(n int) forest {
	parent := make(forest, n)
	for i := range parent {
		parent[i] = int32(i)
	}
	return parent
}

// find returns the root of the tree that holds i. On the way it hangs every
// second number from its grandparent (path halving), which keeps the trees flat.
func (f forest) find(i int32) int32 {
	for f[i] != i {
		grandparent := f[f[i]]
		f[i] = grandparent
		i = grandparent
	}
	return i
}

// unite joins the sets of a and b, and reports whether they were two.
func (f forest) unite(a, b int32) bool {
	rootA := f.find(a)
	rootB := f.find(b)
	f[max(rootA, rootB)] = min(rootA, rootB)
	return rootA != rootB
}
